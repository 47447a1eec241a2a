"""What wordfreq gives: the commonest words of a language, and weights from how often each is used.

wordfreq folds letters: it files Straße under "strasse", and Serbian in Latin letters. Here a word
keeps its own letters, and is folded only to be looked up.
"""

import re
from dataclasses import replace
from itertools import chain

import numpy as np
import polars as pl

from gpu_hangman.core.bits import Array
from gpu_hangman.errors import InputError
from gpu_hangman.wording import option
from gpu_hangman.words.bundled import FREQUENT, FROM_WORDFREQ, KNOWN, bundled_path
from gpu_hangman.words.reading import Reading, Unreadable, quote
from gpu_hangman.words.spelling import Spelling, replaced, text_series

DEFAULT_LANGUAGE = "en"
FREQUENCY, FAMILIARITY = "frequency", "familiarity"  # values of --weights

_FILED_UNDER = {"bs": "sh", "hr": "sh", "sr-Latn": "sh", "no": "nb", "tl": "fil"}
_PER = 10**9  # words of running text
_ROOT_SCALE = 100  # so that rounding is finer than wordfreq's own steps
_COMMONEST = 50_000  # entries of wordfreq, before those with other letters are left out

# Each language's letters, as the inside of a [class]. Running text holds many borrowed words and
# names, and each stray letter of theirs would be one more for the guesser to waste a life on.
# Chinese, Japanese, Korean and Vietnamese are absent, since each has more than 64.
ALPHABETS = {
    **dict.fromkeys(("en", "id", "ms"), "a-z"),
    **dict.fromkeys(("da", "nb"), "a-zæøå"),
    **dict.fromkeys(("fi", "sv"), "a-zåäö"),
    **dict.fromkeys(("sh", "sr"), "a-pr-vzčćđšž"),
    "ar": r"\x{621}-\x{63A}\x{641}-\x{64A}",
    "bg": "а-ъьюя",
    "bn": r"\x{981}-\x{98B}\x{98F}-\x{9BC}\x{9BE}-\x{9C3}\x{9C7}-\x{9CE}",
    "ca": "a-zàçèéíïòóúü",
    "cs": "a-záčďéěíňóřšťúůýž",
    "de": "a-zäöü",
    "el": "α-ωάέήίόύώϊϋΐΰ",
    "es": "a-záéíñóúü",
    "fa": r"آئءاب\x{62A}-\x{63A}فقل-وپچژکگی",
    "fil": "a-zñ",
    "fr": "a-zàâçèéêëîïôùûüœ",
    "he": "א-ת",
    "hi": r"\x{901}-\x{90B}एऐऑओ-नप-रलव-ह\x{93C}\x{93E}-\x{943}\x{947}-\x{949}\x{94B}-\x{94D}",
    "hu": "a-záéíóöőúüű",
    "is": "abd-pr-vxyáæðéíóöúýþ",
    "it": "a-zàèéìòù",
    "lt": "a-pr-vyząčęėįšūųž",
    "lv": "a-pr-vzāčēģīķļņšūž",
    "mk": "а-ик-шѓѕјљњќџ",
    "nl": "a-zéèëïöü",
    "pl": "a-pr-uwyząćęłńóśźż",
    "pt": "a-záàâãçéêíóôõú",
    "ro": "a-zăâîșț",
    "ru": "а-яё",
    "sk": "a-záäčďéíĺľňóôŕšťúýž",
    "sl": "a-pr-vzčšž",
    "ta": r"\x{B83}-\x{BCD}",
    "tr": "a-pr-vyzçğıöşü",
    "uk": "а-щьюяґєії",
    "ur": r"آئءؤاب\x{62A}-\x{63A}فقلمنوپٹچڈڑژکگںھہیے",
}
# Letters that `known` has in another form. Keyboards mix up Romanian's commas and Turkish cedillas.
_FOLDED = {"de": "ß", "ro": "şţ", "tr": "ș", "sh": "абвгдђежзијклљмнњопрстћуфхцчџш"}


def language_code(language: str) -> str:
    """It is "pt" for "pt-BR" and for "por"."""
    code, *details = re.split("[-_]", language.lower())
    if not re.fullmatch("[a-z]{2,3}", code):
        wanted = "a code such as en or es"
        raise InputError(f"{option('language')} must be {wanted}, not {quote(language)}.")
    if len(code) == 3:
        from langcodes import standardize_tag

        code = standardize_tag(code, macro=True)
    return _FILED_UNDER.get("sr-Latn" if code == "sr" and "latn" in details else code, code)


def wordfreq_code(language: str) -> str:
    """For a language that it lacks, wordfreq would answer with the nearest, often English."""
    import wordfreq

    codes = sorted(wordfreq.available_languages())
    if (code := "sh" if language == "sr" else language) not in codes:
        raise Unreadable(f"wordfreq has no language {quote(language)}. It has {', '.join(codes)}.")
    return code


def folded(words: pl.Series, language: str) -> pl.Series:
    """As wordfreq files them."""
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    code = Language.get("sr" if language == "sh" else language)  # under which Cyrillic is folded
    return text_series([w if w.isascii() else preprocess_text(w, code) for w in words.to_list()])


def wordfreq_list(language: str) -> str:
    """The one to use by default. `known` cannot change, since stored runs name it by its hash."""
    return FREQUENT if bundled_path("spellings", language).is_file() else KNOWN


def known_entries(language: str, name: str = KNOWN) -> pl.Series:
    """Those of `known` or `frequent`, the commonest first."""
    import wordfreq

    entries = text_series(wordfreq.top_n_list(wordfreq_code(language), _COMMONEST))
    entries = entries.str.normalize("NFC").str.replace("(.)σ$", "${1}ς")  # it has one sigma
    entries = entries.filter(entries.str.contains(f"^[{ALPHABETS[language]}]+$"))
    if name == KNOWN or wordfreq_list(language) == KNOWN:
        return entries
    # "masse" is both Masse and Maße, so each entry is spelled by the first choices and by the last.
    both = [replaced("^" + entries + "$", _unfolding(language, choice)) for choice in (0, -1)]
    return pl.concat(both).str.strip_chars("^$").unique(maintain_order=True)


def _unfolding(language: str, choice: int = 0) -> dict[str, str]:
    """Parts of words, from wordfreq's spelling to their own. The longest are tried first."""
    lines = bundled_path("spellings", language).read_text("utf-8").splitlines()
    parts = [line.split()[choice] for line in lines]
    pairs = zip(folded(pl.Series(parts), language), parts, strict=True)
    return dict(sorted(pairs, key=lambda pair: -len(pair[0])))


def respellings(language: str, name: str) -> tuple[tuple[str, str], ...]:
    """How `known` or `frequent` takes a typed letter that it has only in another form."""
    if name == FREQUENT == wordfreq_list(language):  # Serbian is typed in either script
        return tuple(_unfolding(language).items()) if language == "sr" else ()
    letters = _FOLDED.get(wordfreq_code(language), "") if name in FROM_WORDFREQ else ""
    return tuple((letter, folded(pl.Series([letter]), language).item()) for letter in letters)


def frequency_weights(
    words: pl.Series,
    language: str,
    spelling: Spelling,
    reading: Reading,
    spellings: pl.DataFrame | None = None,
) -> Array:
    """Uses per billion words, and 0 for a word that wordfreq lacks.

    `spellings` has each `word` as it is really `spelled`, where letters were joined.
    """
    table = pl.DataFrame({"word": words, "spelled": words}) if spellings is None else spellings
    keys = table.select("word", key=_joined(folded(table["spelled"], language), spelling)).unique()
    found = keys.join(_uses(language, spelling), "key").group_by("word").agg(pl.sum("uses"))
    uses = words.to_frame("word").join(found, "word", "left", maintain_order="left")["uses"]
    lacking = words.filter(uses.is_null())
    if len(lacking) == len(words):
        remedy = f"Give the right {option('language')}."
        raise Unreadable(f"wordfreq has none of its words in the language {language}. {remedy}")
    if len(lacking):
        reading.notes.append(
            f"wordfreq ({language}) lacks {len(lacking):,} of the {len(words):,} words, such as "
            f"{quote(lacking[len(lacking) // 2])}; each counts as a thousandth of the rarest other."
        )
    return uses.fill_null(0).to_numpy()


def familiarity(uses: Array) -> Array:
    """The square root of frequency: a word that is used 100 times as often is not that much
    likelier to come to mind, or to be set."""
    return np.asarray(np.rint(_ROOT_SCALE * np.sqrt(uses)), dtype=np.int64)


def _uses(language: str, spelling: Spelling) -> pl.DataFrame:
    """wordfreq's words, spelled as the list's are: without accents, "cote" is also "côté"."""
    import wordfreq

    bands = wordfreq.get_frequency_list(wordfreq_code(language))  # the words at each step down
    uses = [round(wordfreq.cB_to_freq(-step) * _PER) for step in range(len(bands))]
    keys = _joined(text_series(list(chain.from_iterable(bands))), spelling)
    table = pl.DataFrame({"key": keys, "uses": np.repeat(uses, list(map(len, bands)))})
    return table.group_by("key").sum()


def _joined(keys: pl.Series, spelling: Spelling) -> pl.Series:
    """Only those that need it are respelled, which in English are few."""
    spelling = replace(spelling, respellings=())  # they are folded already
    places = spelling.may_change(keys).arg_true()
    return keys.clone().scatter(places, spelling.of_entries(keys.gather(places)))
