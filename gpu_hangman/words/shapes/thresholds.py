"""Every number on which a guess about a list's shape turns."""

# Shares of a file's lines, or of a column's cells.
SOME = 0.2  # more than stray ones
MANY = 0.3  # a glossary may leave the rest of its words undefined
MOST = 0.5
THE_BULK = 0.75  # all but titles and faults
NEARLY_ALL = 0.95

NEAR_TIE = 0.5  # of the best score; a column or a file that reaches it could as well be meant

FEW = 3  # strings, lines or cells; fewer make no list and show no pattern
IN_ORDER = 8  # words, which are then not in alphabetical order by chance
TITLE_ROWS = 30  # above a header, or above the first line that has the file's layout
HEADER_ROWS = 10  # in which one is looked for, even below rows that could be data
PREAMBLE_LINES = 100  # of prose, where a blank line or a rule sets it off from the list
RECORD_FIELDS = 24  # an object with more keys is a mapping from words
CATEGORIES = 100  # more records, each with a list, are words with their synonyms
COLUMNS = 200  # wider rows are runs of words

# A sample is the first lines, and others spread over the file, since lists are usually sorted.
SAMPLE_HEAD = 100
SAMPLE_SPREAD = 1009  # a prime, so as not to fall in step with a file that repeats a pattern
