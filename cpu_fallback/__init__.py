"""The CPU back ends: arrays in, arrays out. Nothing here imports gpu_hangman."""
