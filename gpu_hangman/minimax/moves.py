"""Either side's best move against a setter who cheats."""

from gpu_hangman.solvers.worst_case.moves import Answer, Guess, best_answer, safest_guess

__all__ = ["Answer", "Guess", "best_answer", "safest_guess"]
