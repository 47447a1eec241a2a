"""Saying in words how the records of two runs differ."""

from collections.abc import Mapping
from typing import Any

_UNPRINTABLE = {"words_sha256": "another word list", "secrets_sha256": "other secrets"}


def describe_differences(found: Mapping[str, Any], expected: Mapping[str, Any]) -> str:
    """Such as "seed 1, not 0; another word list". Empty if they agree."""
    differing = [key for key in {**expected, **found} if found.get(key) != expected.get(key)]
    if "words_sha256" in differing:  # the secrets then differ as a matter of course
        differing = [key for key in differing if not key.startswith("secrets")]
    return "; ".join(
        _UNPRINTABLE.get(key) or f"{key} {_shown(found.get(key))}, not {_shown(expected.get(key))}"
        for key in differing
    )


def _shown(value: Any) -> str:
    return "none" if value is None else str(value)
