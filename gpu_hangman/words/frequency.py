"""What wordfreq gives: weights from how often words are used, and the list `known`."""

import re
from collections.abc import Callable
from itertools import chain

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.spelling import Spelling, text_series

DEFAULT_LANGUAGE = "en"
FREQUENCY, FAMILIARITY = "frequency", "familiarity"  # values of --weights

_FILED_UNDER = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
_PER = 10**9  # words of running text
_ROOT_SCALE = 100  # so that rounding is finer than wordfreq's own steps
_COMMONEST = 50_000  # entries of wordfreq, before those with other letters are left out

# Each language's letters, as the inside of a [class]. Running text holds many borrowed words and
# names, and each stray letter of theirs would be one more for the guesser to waste a life on.
_ALPHABETS = {
    "ar": r"\x{621}-\x{63A}\x{641}-\x{64A}",
    "bg": "а-ъьюя",
    "bn": r"\x{981}-\x{98B}\x{98F}-\x{9BC}\x{9BE}-\x{9C3}\x{9C7}-\x{9CE}",
    "ca": "a-zàçèéíïòóúü",
    "cs": "a-záčďéěíňóřšťúůýž",
    "da": "a-zæøå",
    "de": "a-zäöü",
    "el": "α-ωάέήίόύώϊϋΐΰ",
    "en": "a-z",
    "es": "a-záéíñóúü",
    "fa": r"آئءاب\x{62A}-\x{63A}فقل-وپچژکگی",
    "fi": "a-zåäö",
    "fil": "a-zñ",
    "fr": "a-zàâçèéêëîïôùûüœ",
    "he": "א-ת",
    "hi": r"\x{901}-\x{90B}एऐऑओ-नप-रलव-ह\x{93C}\x{93E}-\x{943}\x{947}-\x{949}\x{94B}-\x{94D}",
    "hu": "a-záéíóöőúüű",
    "id": "a-z",
    "is": "abd-pr-vxyáæðéíóöúýþ",
    "it": "a-zàèéìòù",
    "lt": "a-pr-vyząčęėįšūųž",
    "lv": "a-pr-vzāčēģīķļņšūž",
    "mk": "а-ик-шѓѕјљњќџ",
    "ms": "a-z",
    "nb": "a-zæøå",
    "nl": "a-zéèëïöü",
    "pl": "a-pr-uwyząćęłńóśźż",
    "pt": "a-záàâãçéêíóôõú",
    "ro": "a-zăâîșț",
    "ru": "а-яё",
    "sh": "a-pr-vzčćđšž",
    "sk": "a-záäčďéíĺľňóôŕšťúýž",
    "sl": "a-pr-vzčšž",
    "sv": "a-zåäö",
    "ta": r"\x{B83}-\x{BCD}",
    "tr": "a-pr-vyzçğıöşü",
    "uk": "а-щьюяґєії",
    "ur": r"آئءؤاب\x{62A}-\x{63A}فقلمنوپٹچڈڑژکگںھہیے",
}
_UNSUITED = {
    "ja": "Japanese is written in characters for syllables and words",
    "ko": "Korean is written in blocks for syllables",
    "vi": "Vietnamese has, with its tones, more than 64 letters",
    "zh": "Chinese is written in characters for words",
}
# wordfreq keeps no ß, so secrets and guesses must be spelled without it too.
RESPELLED = {"de": {"ß": "ss"}}


def language_code(language: str) -> str:
    """As wordfreq has it: "pt" for "pt-BR"."""
    code = re.split("[-_]", language.lower())[0]
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(
            f"{option('language')} must be a code such as en or es, not {quote(language)}."
        )
    return _FILED_UNDER.get(code, code)


def known_language(language: str) -> str:
    """Its code, if wordfreq has it."""
    import wordfreq

    known = sorted(wordfreq.available_languages())
    if (code := language_code(language)) not in known:
        raise InputError(
            f"wordfreq has no language {quote(language)}. "
            f"Give {option('language')} one of {', '.join(known)}."
        )
    return code


def known_entries(language: str) -> pl.Series:
    """The commonest first. `language` is one of wordfreq's codes."""
    import wordfreq

    if language not in _ALPHABETS:
        cause = _UNSUITED.get(language, f"the alphabet of {language} is not on record")
        raise InputError(f"There is no list `known` for hangman in {language}: {cause}.")
    entries = text_series(wordfreq.top_n_list(language, _COMMONEST)).str.normalize("NFC")
    entries = entries.str.replace("(.)σ$", "${1}ς")  # wordfreq has one sigma for both
    return entries.filter(entries.str.contains(f"^[{_ALPHABETS[language]}]+$"))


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
            f"wordfreq has none of its words in the language {language}. Give the right "
            f"{option('language')}."
        )
    if len(lacking):
        reading.notes.append(
            f"wordfreq ({language}) lacks {len(lacking):,} of the {len(words):,} words, such as "
            f"{quote(lacking[len(lacking) // 2])}; each counts as a thousandth of the rarest other."
        )
    return uses.fill_null(0).to_numpy()


def familiarity(uses: Array) -> Array:
    """The square root of frequency: a word that is used 100 times as often is not that much
    likelier to come to mind, or to be set."""
    weights: Array = np.rint(_ROOT_SCALE * np.sqrt(uses)).astype(np.int64)
    return weights


def _uses(language: str, spelling: Spelling) -> pl.DataFrame:
    """wordfreq's words, spelled as the list's are: without accents, "cote" is also "côté"."""
    import wordfreq

    bands = wordfreq.get_frequency_list(language)  # a list of words for each step down
    uses = [round(wordfreq.cB_to_freq(-step) * _PER) for step in range(len(bands))]
    words = text_series(list(chain.from_iterable(bands)))
    if spelling.same_letters:
        words = words.str.replace_many(dict(spelling.same_letters))
    words = _beyond_ascii(words, spelling.of_entries)
    table = pl.DataFrame({"word": words, "uses": np.repeat(uses, list(map(len, bands)))})
    return table.group_by("word").sum()


def _beyond_ascii(words: pl.Series, respell: Callable[[pl.Series], pl.Series]) -> pl.Series:
    """Respell only those that need it, which in English are few."""
    places = (words.str.len_bytes() != words.str.len_chars()).arg_true()
    return words.clone().scatter(places, respell(words.gather(places)))
