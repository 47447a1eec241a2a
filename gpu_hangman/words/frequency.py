"""Weights from how often words are used, through wordfreq."""

import re
from collections.abc import Callable
from itertools import chain

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.spelling import Spelling, text_series

FREQUENCY = "frequency"  # --weights frequency
DEFAULT_LANGUAGE = "en"

_FILED_UNDER = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_PER = 10**9  # words of running text


def known_language(language: str) -> str:
    """wordfreq's code for a language: "pt" for "pt-BR"."""
    import wordfreq

    known = sorted(wordfreq.available_languages())
    code = re.split("[-_]", language.lower())[0]
    if (code := _FILED_UNDER.get(code, code)) not in known:
        raise InputError(
            f"wordfreq has no language {quote(language)}. "
            f"Give --language one of {', '.join(known)}."
        )
    return code


def frequency_weights(
    words: pl.Series, language: str, spelling: Spelling, reading: Reading
) -> Array:
    """Uses per billion words, and 0 for a word that wordfreq lacks."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    # wordfreq files Straße under "strasse", and Serbian in Latin letters.
    script = Language.get("sr" if language == "sh" else language)

    def folded(accented: pl.Series) -> pl.Series:
        return spelling.of_entries(text_series([preprocess_text(w, script) for w in accented]))

    keys = _beyond_ascii(words, folded).to_frame("word")
    uses = keys.join(_uses(language, spelling), "word", "left", maintain_order="left")["uses"]
    lacking = words.filter(uses.is_null())
    if len(lacking) == len(words):
        raise Unreadable(
            f"wordfreq has none of its words in the language {language}. Give the right --language."
        )
    if len(lacking):
        reading.notes.append(
            f"wordfreq ({language}) lacks {len(lacking):,} of the {len(words):,} words, such as "
            f"{quote(lacking[len(lacking) // 2])}; each counts as a thousandth of the rarest other."
        )
    return uses.fill_null(0).to_numpy()


def _uses(language: str, spelling: Spelling) -> pl.DataFrame:
    """wordfreq's words, spelled as the list's are: without accents, "cote" is also "côté"."""
    import wordfreq

    bands = wordfreq.get_frequency_list(language)  # a list of words for each step down
    uses = [round(wordfreq.cB_to_freq(-step) * _PER) for step in range(len(bands))]
    words = _beyond_ascii(text_series(list(chain.from_iterable(bands))), spelling.of_entries)
    table = pl.DataFrame({"word": words, "uses": np.repeat(uses, list(map(len, bands)))})
    return table.group_by("word").sum()


def _beyond_ascii(words: pl.Series, respell: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Respell only those that need it, which in English are few."""
    places = (words.str.len_bytes() != words.str.len_chars()).arg_true()
    return words.clone().scatter(places, respell(words.gather(places)))
