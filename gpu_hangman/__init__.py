"""Which hangman word is hardest?

import gpu_hangman as gh
table = gh.simulate(gh.load_words(), games=10)
"""

import lazy_loader

__version__ = "0.4.0"

# The public names are in __init__.pyi. They load on first use, so that `--help` imports none of
# Numba, Polars and CuPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__ = [*__all__, "__version__"]
__all__.remove("HangmanEnv")  # `import *` must work without Gymnasium
