"""The list `known`: the words that a speaker of a language has met, from wordfreq."""

import polars as pl

from gpu_hangman.errors import InputError
from gpu_hangman.words.spelling import text_series

COMMONEST = 50_000  # entries of wordfreq, before those with other letters are left out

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


def known_entries(language: str) -> pl.Series:
    """The commonest first. `language` is one of wordfreq's codes."""
    import wordfreq

    if language not in _ALPHABETS:
        cause = _UNSUITED.get(language, f"the alphabet of {language} is not on record")
        raise InputError(f"There is no list `known` for hangman in {language}: {cause}.")
    entries = text_series(wordfreq.top_n_list(language, COMMONEST)).str.normalize("NFC")
    entries = entries.str.replace("(.)σ$", "${1}ς")  # wordfreq has one sigma for both
    return entries.filter(entries.str.contains(f"^[{_ALPHABETS[language]}]+$"))
