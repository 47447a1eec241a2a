"""The lists that ship with the package, and the names by which lists are asked for."""

from pathlib import Path

from gpu_hangman.words.download import PUBLISHED

DEFAULT = "scowl"
KNOWN = "known"  # built from wordfreq
THEMES = "themes"  # all of them, each as a category
THEME = "theme:"  # before the name of one

_FIRST_BUNDLED = ("scowl", "common", "familiar", "offensive")
BUNDLED = (*_FIRST_BUNDLED, "everyday", "children")
NAMES = (*BUNDLED, KNOWN, THEMES, f"{THEME}NAME", *PUBLISHED)


def is_named(source: object) -> bool:
    """A name that was added after the first release gives way to a user's file of that name."""
    if not isinstance(source, str):
        return False
    if source in (*_FIRST_BUNDLED, *PUBLISHED):
        return True
    return (source in NAMES or source.startswith(THEME)) and not Path(source).is_file()


def bundled_path(name: str) -> Path:
    """A wheel holds the lists beside this file; a checkout holds them in data/lists."""
    here = Path(__file__).resolve().parent
    folder = here / "lists" if (here / "lists").is_dir() else here.parents[1] / "data" / "lists"
    return folder / f"{name}.txt"


def theme_names() -> list[str]:
    return sorted(path.stem for path in bundled_path(THEMES).with_suffix("").glob("*.txt"))
