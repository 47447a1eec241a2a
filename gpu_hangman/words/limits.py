"""How large a list may be. The limits on letters belong to the board that words are played on."""

from gpu_hangman.words.reading import Unreadable

MAX_WORDS = 5_000_000
MAX_BYTES = 256 * 2**20


def check_entries(count: int) -> None:
    if count > MAX_WORDS:
        raise Unreadable(
            f"it has more than {MAX_WORDS:,} entries, which is the limit. Give a shorter list."
        )


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            f"it holds more than {MAX_BYTES // 2**20} MB once unpacked, which is the limit. "
            "Give a shorter list, or only its words."
        )
