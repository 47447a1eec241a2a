short = ["awl", "hoe", "mop", "peg", "saw"]

longer = ["bucket", "candle", "funnel", "goblet", "kettle"]
