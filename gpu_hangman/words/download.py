"""The published lists, which are fetched on first use, verified and kept."""

import hashlib
import logging
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_hangman.errors import HangmanError

if TYPE_CHECKING:
    from requests import RequestException

log = logging.getLogger(__name__)

CACHE_VARIABLE = "GPU_HANGMAN_CACHE"
_TIMEOUT_SECONDS = 20
_RETRIES = 3
_BACKOFF_SECONDS = 1.0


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
    return Path(chosen).expanduser() if chosen else user_cache_path("gpu-hangman", appauthor=False)


def published_path(name: str) -> Path:
    """The verified file in the cache. Only a missing or altered one is downloaded."""
    published = PUBLISHED[name]
    path = cache_folder() / published.file_name
    cached = _sha256(path)
    if cached == published.sha256:
        return path

    import pooch  # type: ignore[import-untyped]
    import requests

    log.info("Downloading %s to %s", name, path)
    pooch.get_logger().setLevel(logging.WARNING)
    try:
        known_hash = f"sha256:{published.sha256}"
        pooch.retrieve(published.address, known_hash, path.name, path.parent, downloader=_fetch)
    except requests.RequestException as error:
        cause = _cause(error)
    except ValueError:
        cause = "the file that arrived has the wrong SHA-256"
    except OSError as error:
        raise HangmanError(
            f"Cannot keep {name} in {path.parent}: {error.strerror or 'it is not writable'}. "
            f"Set {CACHE_VARIABLE} to a folder that you can write to."
        ) from error
    else:
        return path
    altered = ", and the copy in the cache has the wrong SHA-256" if cached else ""
    raise HangmanError(
        f"Could not download {name}: {cause}{altered}.\n"
        f"Fetch {published.address} by hand and save it as {path}"
    )


def _fetch(address: str, scratch: str, cache: object) -> None:
    """A Pooch downloader that asks again when the server is busy."""
    from requests import Session
    from requests.adapters import HTTPAdapter
    from urllib3.util import Retry

    retry = Retry(
        total=_RETRIES,
        connect=0,
        read=False,
        other=0,
        status_forcelist=(429, 500, 502, 503, 504),
        backoff_factor=_BACKOFF_SECONDS,
        respect_retry_after_header=False,  # which may ask for hours
        raise_on_status=False,
    )
    with Session() as session:
        session.mount(address, HTTPAdapter(max_retries=retry))
        response = session.get(address, timeout=_TIMEOUT_SECONDS)
    response.raise_for_status()
    Path(scratch).write_bytes(response.content)


def _cause(error: "RequestException") -> str:
    """What went wrong, in our words and then in those of the deepest layer."""
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    kinds = {
        exceptions.SSLError: "the secure (TLS) connection failed",
        exceptions.ProxyError: "the proxy failed",
        exceptions.Timeout: f"the server did not answer within {_TIMEOUT_SECONDS} seconds",
        exceptions.ChunkedEncodingError: "the download was cut off",
    }
    kind = next((kinds[k] for k in kinds if isinstance(error, k)), "the connection failed")
    deepest: BaseException = error
    while deeper := deepest.__cause__ or deepest.__context__:
        deepest = deeper
    return f"{kind} ({getattr(deepest, 'strerror', None) or deepest})"


def _sha256(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
