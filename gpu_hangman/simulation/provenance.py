"""Whether the records of two runs stand for the same games, and if not, how they differ."""

from collections.abc import Mapping
from typing import Any

from gpu_hangman.strategies.registry import BUILT_IN, built_in

_UNPRINTABLE = {
    "words_sha256": "another word list",
    "secrets_sha256": "other secrets",
    "weights_sha256": "other weights",
    "strategy_sha256": "another strategy file",
}
# Every release plays the same games, and these only change what is made of them.
_INCIDENTAL = {"version", "lives", "sort", "refine"}


def describe_differences(found: Mapping[str, Any], expected: Mapping[str, Any]) -> str:
    """Such as "seed 1, not 0; another word list". Empty if the games are the same."""
    ignored = set(_INCIDENTAL)
    if found.get("words_sha256") != expected.get("words_sha256"):
        ignored |= {"secrets", "secrets_sha256"}  # they then differ as a matter of course
    if found.get("strategy_sha256") and expected.get("strategy_sha256"):
        ignored.add("strategy")  # a file may be renamed
    if (name := expected.get("strategy")) in BUILT_IN and not built_in(name).lucky:
        ignored.add("seed")
    return "; ".join(
        _UNPRINTABLE.get(key) or f"{key} {_shown(found.get(key))}, not {_shown(expected.get(key))}"
        for key in {**expected, **found}
        if found.get(key) != expected.get(key) and key not in ignored
    )


def _shown(value: Any) -> str:
    return "none" if value is None else str(value)
