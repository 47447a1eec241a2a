"""JSON and NDJSON to Python values."""

import json
import re
from typing import Any

from gpu_hangman.words.limits import check_json
from gpu_hangman.words.reading import Unreadable

_OPENING = re.compile(r"\s*+[\[{]")
_SURELY_JSON = re.compile(r'\s*+[\[{]\s*+["\[\]{}]')
# A comment, a single quote, a bare key or a last comma is at home in source code. Python's error
# points at that comma from 3.13, and at the bracket after it before.
_AS_IN_CODE = re.compile(r"""['/#(;`]|,?\s*+[\]}]|\w+\s*[:=]|(?:None|True|False)\b""")
_NOT_SPACE = re.compile(r"[^\s\x1a]")


def parse_json(text: str, suffix: str) -> list[Any]:
    """Its one value, or those of its lines. None at all if it is something else, such as code."""
    if not (_OPENING if "json" in suffix else _SURELY_JSON).match(text):
        return []
    check_json(text)
    decoder, values, position = json.JSONDecoder(), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        if _AS_IN_CODE.match(text, error.pos):
            return []
        raise Unreadable(
            f"it is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.lower().removesuffix(' at')}. Mend it, or give one word a line."
        ) from None
    except ValueError:
        raise Unreadable("it holds a number with thousands of digits. Take that out.") from None
    return values
