"""Finding the entries in a file, whatever its format.

a format -> tables of cells -> trim -> choose -> entries
"""
