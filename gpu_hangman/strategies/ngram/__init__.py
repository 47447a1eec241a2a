"""`ngram`: the likeliest letter under a letter model of the list. It looks at no candidates."""
