"""The best guesser: the fewest mean mistakes, or the least chance to lose, against known weights.

Her *loss* on a set S of candidates is a total over its words, each counted by its weight.

    mistakes   f(S) = 0 for one word. Otherwise it is the least, over the letters that split S, of
               the miss class's weight plus f of every class.
    L lives    g(S, 0) is S's weight, and g(S, L) = 0 for one word. Otherwise it is the least of
               g(miss class, L - 1) plus g(K, L) of every hit class K.
"""
