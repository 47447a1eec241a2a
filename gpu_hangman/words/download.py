"""The published lists, which are fetched on first use, verified and kept."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from gpu_hangman.checks import with_home
from gpu_hangman.errors import HangmanError
from gpu_hangman.files import try_writing_in
from gpu_hangman.wording import in_brief

log = logging.getLogger(__name__)

CACHE_VARIABLE = "GPU_HANGMAN_CACHE"
_RETRIES = 3
_CAUSE_LENGTH = 500  # characters; that of a failed connection comes after its address


@dataclass(frozen=True)
class Published:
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


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get(CACHE_VARIABLE)
    return with_home(Path(chosen)) if chosen else user_cache_path("gpu-hangman", appauthor=False)


def published_path(name: str) -> Path:
    """The verified file in the cache. Only a missing or altered one is downloaded."""
    import pooch  # type: ignore[import-untyped]

    published = PUBLISHED[name]
    path = cache_folder() / published.file_name
    pooch.get_logger().setLevel(logging.WARNING)
    registry, addresses = {path.name: published.sha256}, {path.name: published.address}
    try:
        if not path.exists():
            log.info("Downloading %s to %s", name, path)
            path.parent.mkdir(parents=True, exist_ok=True)
            try_writing_in(path.parent)
        pooch.Pooch(path.parent, "", registry, addresses, retry_if_failed=_RETRIES).fetch(path.name)
    except (OSError, ValueError) as error:  # the network or the folder, and a wrong hash
        raise HangmanError(
            f"Could not download {name}. {in_brief(error, _CAUSE_LENGTH)}\n"
            f"Fetch {published.address} by hand and save it as {path}, "
            f"or in a folder that you name in {CACHE_VARIABLE}."
        ) from error
    return path
