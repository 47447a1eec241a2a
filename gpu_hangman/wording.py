"""Pieces of the sentences that users read."""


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
