"""The rules of the game, on arrays. Nothing here knows of files, screens or back ends."""

import tempfile

# On Windows, `tempfile` takes a folder's refusal for a name that is in use, and tries two billion
# others (CPython issue 66305). Numba, CuPy and Pooch all test their caches so, after this import.
tempfile.TMP_MAX = min(tempfile.TMP_MAX, 100)  # type: ignore[misc]
