"""The lists that ship with the package."""

from pathlib import Path

DEFAULT = "scowl"
BUNDLED = ("scowl", "common", "familiar", "offensive")


def bundled_path(name: str) -> Path:
    """A wheel holds the lists beside this file; a checkout holds them in data/lists."""
    here = Path(__file__).resolve().parent
    folder = here / "lists" if (here / "lists").is_dir() else here.parents[1] / "data" / "lists"
    return folder / f"{name}.txt"
