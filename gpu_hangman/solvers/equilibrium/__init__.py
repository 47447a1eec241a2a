"""Hangman when both sides may randomise: the setter's best mix of words, and the game's value.

It is a double oracle. The guesser's moves so far form a graph, regret matching solves the game on
that graph, and her best response to the setter's mix there adds its moves to it.
"""
