"""Worst-case hangman: the search, its bounds, its proofs, and a checker that stands apart.

Throughout, m(S) is the number of misses that the setter can force with the candidates S:
0 for one word, and otherwise the least, over the letters that split S, of the greatest m(K) over
the letter's classes K, plus 1 for the class that lacks the letter. The guesser needs m(S) + 1
lives. m is monotone: a strategy that wins on S also wins on every subset of S.
"""
