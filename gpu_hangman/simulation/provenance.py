"""Whether the records of two runs stand for the same games, and if not, how they differ."""

from collections.abc import Mapping
from typing import Any

from gpu_hangman.strategies.registry import BUILT_IN, built_in

_UNPRINTABLE = {
    "words_sha256": "another word list",
    "secrets_sha256": "other secrets",
    "weights_sha256": "other weights",
    "strategy_sha256": "another strategy file, or other fitted numbers",
}
# Runs that were stored before a strategy's fitted numbers were recorded had these.
_UNRECORDED = {"human": "1ccfa9e4571e5585bc3b6a6f572f66b55ae1799c58b5b6a2f12924e79231e401"}
# These only change what is made of the games.
_INCIDENTAL = {"version", "lives", "sort", "refine", "draws_version"}


def describe_differences(found: Mapping[str, Any], expected: Mapping[str, Any]) -> str:
    """Such as "seed 1, not 0; another word list". Empty if the games are the same."""
    found, expected, ignored = _completed(found), _completed(expected), set(_INCIDENTAL)
    if found.get("words_sha256") != expected.get("words_sha256"):
        ignored |= {"secrets", "secrets_sha256"}  # they then differ as a matter of course
    if found.get("strategy") != expected.get("strategy"):
        are_files = all(_is_from_a_file(record) for record in (found, expected))
        ignored.add("strategy" if are_files else "strategy_sha256")  # a file may be renamed
    if (name := expected.get("strategy")) in BUILT_IN and not built_in(name).is_random:
        ignored.add("seed")
    if found.get("strategy") == name and not same_chances(found, expected):
        return f"another version of the guesser {name}, whose games cannot be mixed with these"
    return "; ".join(
        _UNPRINTABLE.get(key) or f"{key} {_shown(found.get(key))}, not {_shown(expected.get(key))}"
        for key in {**expected, **found}
        if found.get(key) != expected.get(key) and key not in ignored
    )


def same_chances(*records: Mapping[str, Any]) -> bool:
    """Do these runs of one strategy sample one distribution, whichever draws they made?"""
    versions, name = {record.get("draws_version", 1) for record in records}, records[0]["strategy"]
    if len(versions) == 1 or name not in BUILT_IN:
        return len(versions) == 1
    strategy = built_in(name)
    return versions <= set(range(strategy.same_chances_since, strategy.draws_version + 1))


def _completed(record: Mapping[str, Any]) -> Mapping[str, Any]:
    digest = _UNRECORDED.get(str(record.get("strategy")))
    return {"strategy_sha256": digest, **record} if digest else record


def _is_from_a_file(record: Mapping[str, Any]) -> bool:
    return bool(record.get("strategy_sha256")) and str(record.get("strategy")) not in BUILT_IN


def _shown(value: Any) -> str:
    return "none" if value is None else str(value)
