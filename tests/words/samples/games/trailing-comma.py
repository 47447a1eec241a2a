secret_words = [
    "anvil",
    "bucket",
    "candle",
    "easel",
]
