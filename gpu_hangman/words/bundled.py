"""The lists that are asked for by name: those in the package, and those that are downloaded."""

import logging
import os
from pathlib import Path
from typing import NamedTuple

from gpu_hangman.checks import with_home
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.files import try_writing_in
from gpu_hangman.wording import in_brief

log = logging.getLogger(__name__)

CACHE_VARIABLE = "GPU_HANGMAN_CACHE"
# A wheel holds the lists beside this file; a checkout holds them in data/lists.
_HERE = Path(__file__).resolve().parent
_LISTS = _HERE / "lists" if (_HERE / "lists").is_dir() else _HERE.parents[1] / "data" / "lists"
_CAUSE_LENGTH = 500  # characters; that of a failed connection comes after its address


class Published(NamedTuple):
    file_name: str
    address: str
    sha256: str


PUBLISHED = {
    "enable": Published(
        "enable1.txt",
        "https://raw.githubusercontent.com/dolph/dictionary/"
        "c65f04b0b5b27a981f437b940cf62fe71320d5ec/enable1.txt",
        "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89",
    ),
    "moby": Published(
        "moby-single.txt",
        "https://raw.githubusercontent.com/dwyl/english-words/"
        "65362d2b916a4a7466e79c2935e1dba3d1dfbe37/words.txt",
        "8da134e06e1df413c50c6b1b5bd6ece1d22aa06b3868df88cf703d04412625d0",
    ),
}
DEFAULT = "scowl"
KNOWN = "known"  # wordfreq's commonest words, in its spelling
FREQUENT = "frequent"  # the same in their own, which differs in German and Serbian
FROM_WORDFREQ = (KNOWN, FREQUENT)
THEMES = "themes"  # all of them, each as a category
THEME = "theme:"  # before the name of one
BUNDLED = ("scowl", "common", "familiar", "offensive", "everyday", "children")
NAMES = (*BUNDLED, *FROM_WORDFREQ, THEMES, f"{THEME}NAME", *PUBLISHED)


def is_named(source: object) -> bool:
    """A list's name always means the list. A file of that name is written `./known`."""
    return isinstance(source, str) and (source in NAMES or source.startswith(THEME))


def bundled_path(name: str, language: str = "en") -> Path:
    if language != "en" and name.startswith(("everyday", "theme")):  # a word, a tab, its theme
        return _LISTS / "everyday" / f"{language}.tsv"
    return _LISTS / (f"{name}.txt" if language == "en" else f"{name}/{language}.txt")


def theme_names() -> list[str]:
    return sorted(path.stem for path in bundled_path(THEMES).with_suffix("").glob("*.txt"))


def files_of(name: str, language: str) -> dict[str | None, Path]:
    """A named list's one file, or that of each of its themes."""
    if name in BUNDLED or name in PUBLISHED:
        return {None: bundled_path(name, language) if name in BUNDLED else _published_path(name)}
    if themes := [theme for theme in theme_names() if name.lower() in (THEMES, THEME + theme)]:
        return {theme: bundled_path(f"{THEMES}/{theme}", language) for theme in themes}
    raise InputError(f"There is no list {name!r}. The themes are {', '.join(theme_names())}.")


def _published_path(name: str) -> Path:
    """The verified file in the cache. Only a missing or altered one is downloaded."""
    import pooch  # type: ignore[import-untyped]
    from platformdirs import user_cache_path

    published, chosen = PUBLISHED[name], os.environ.get(CACHE_VARIABLE)
    cache = with_home(Path(chosen)) if chosen else user_cache_path("gpu-hangman", appauthor=False)
    path = cache / published.file_name
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        if not path.exists():
            log.info("Downloading %s to %s", name, path)
            cache.mkdir(parents=True, exist_ok=True)
            try_writing_in(cache)
        pooch.retrieve(published.address, published.sha256, path.name, cache)
    except (OSError, ValueError) as error:  # the network or the folder, and a wrong hash
        raise HangmanError(
            f"Could not download {name}. {in_brief(error, _CAUSE_LENGTH)}\n"
            f"Try again, or fetch {published.address} by hand and save it as {path}, "
            f"or in a folder that you name in {CACHE_VARIABLE}."
        ) from error
    return path
