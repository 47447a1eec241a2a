"""JSON and NDJSON to Python values."""

import json
import re
from typing import Any

from gpu_hangman.words.limits import check_json
from gpu_hangman.words.reading import Reading, Shape, Unreadable

_OPENING = re.compile(r"\s*+[\[{]")
_SURELY_JSON = re.compile(r'\s*+[\[{]\s*+["\[\]{}]')
_NOT_SPACE = re.compile(r"[^\s\x1a]")


def parse_json(text: str, reading: Reading) -> Any:
    """None if the text is something else, such as a list as a program writes it."""
    if not (_OPENING if "json" in reading.suffix else _SURELY_JSON).match(text):
        return None
    check_json(text)
    decoder, values, position = json.JSONDecoder(), [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        # A comment, a single quote, a bare key or a last comma is at home in source code.
        if re.match(r"""['/#(;`\]}]|\w+\s*[:=]|(?:None|True|False)\b""", text[error.pos :][:99]):
            return None
        raise Unreadable(
            f"it is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.lower().removesuffix(' at')}. Mend it, or give one word a line."
        ) from None
    except ValueError:
        raise Unreadable("it holds a number with thousands of digits. Take that out.") from None
    reading.shape = Shape.NDJSON if len(values) > 1 else Shape.JSON
    return values if len(values) > 1 else values[0]
