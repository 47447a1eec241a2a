"""The lists that are asked for by name. They are clean, so nothing about them is guessed."""

from pathlib import Path

import polars as pl

from gpu_hangman.words.bundled import BUNDLED, KNOWN, THEME, THEMES, bundled_path, theme_names
from gpu_hangman.words.decode import decode
from gpu_hangman.words.download import PUBLISHED, published_path
from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, known_language
from gpu_hangman.words.known import known_entries
from gpu_hangman.words.options import Options
from gpu_hangman.words.reading import Reading, Unreadable
from gpu_hangman.words.shapes.lines import split_lines
from gpu_hangman.words.unpack import read_file


def named_entries(name: str, options: Options, reading: Reading) -> pl.DataFrame:
    """Each one's `text`, and for themes its `category`."""
    if name == KNOWN:
        return known_entries(known_language(options.language or DEFAULT_LANGUAGE)).to_frame("text")
    if name in BUNDLED or name in PUBLISHED:
        return _lines(bundled_path(name) if name in BUNDLED else published_path(name), reading)
    if not (themes := [one for one in theme_names() if name.lower() in (THEMES, THEME + one)]):
        raise Unreadable(f"there is no such theme. The themes are {', '.join(theme_names())}.")
    return pl.concat(
        _lines(bundled_path(f"{THEMES}/{theme}"), reading).with_columns(category=pl.lit(theme))
        for theme in themes
    )


def _lines(path: Path, reading: Reading) -> pl.DataFrame:
    content = read_file(path)
    text, reading.found_encoding, _ = decode(content.data, Options())
    reading.files += content.files
    return split_lines(text).to_frame("text")
