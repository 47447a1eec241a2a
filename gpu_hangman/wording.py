"""Pieces of the sentences that users read."""

from collections.abc import Callable
from contextvars import ContextVar


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def some_of(names: list[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def escaped(text: str) -> str:
    """Spell out control characters, so that text cannot carry terminal escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def in_brief(error: Exception, most: int = 200) -> str:
    """Another library's error, on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:most]}"


def as_keyword(name: str, value: object) -> str:
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


def as_flag(name: str, value: object) -> str:
    flag = f"--{name.replace('_', '-')}"
    if value is None or value is True:
        return flag
    return f'{flag} "{value}"' if " " in str(value) else f"{flag} {value}"


# How an option is spelled to whoever is asking. The command and the page each set their own.
naming: ContextVar[Callable[[str, object], str]] = ContextVar("naming", default=as_keyword)


def option(name: str, value: object = None) -> str:
    """For a message: the option with this keyword, and perhaps a value to give it."""
    return naming.get()(name, value)
