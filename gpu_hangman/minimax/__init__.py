"""The public address of the best-move functions. The code is in solvers/worst_case."""
