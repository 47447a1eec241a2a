"""Which one-byte encoding is this?

Any bytes decode as something, so a guess must pass two tests. The letters that it gives must be
those of one language. If several encodings manage that, chardet's letter statistics decide; when
they cannot, the user must.
"""

import re
from collections import Counter

from gpu_hangman.words.reading import Unreadable, quote

_WESTERN = "Windows-1252"  # Latin-1, with a few more letters

# Each language's letters beyond a-z.
_WEST = (
    "àâæçéèêëîïôœùûüÿ",  # French
    "äöüßé",  # German
    "áéíóúüñ",  # Spanish
    "àçèéíïòóúü",  # Catalan
    "áàâãçéêíóôõúü",  # Portuguese
    "àèéìíîòóùú",  # Italian
    "áäéèêëíïóöúü",  # Dutch
    "åäöé",  # Swedish and Finnish
    "æøåéèêóòô",  # Danish and Norwegian
    "áðéíóúýþæö",  # Icelandic
    "äöõüšž",  # Estonian
)
_CENTRAL = (
    "ąćęłńóśźż",  # Polish
    "áčďéěíňóřšťúůýž",  # Czech
    "áäčďéíĺľňóôŕšťúýž",  # Slovak
    "áéíóöőúüű",  # Hungarian
    "čćđšž",  # Croatian and Slovene
    "ăâîşţ",  # Romanian
)
_BALTIC = ("ąčęėįšųūž", "āčēģīķļņšūž")
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_CYRILLIC = (_RUSSIAN + "ґєіїў", _RUSSIAN + "ђјљњћџѓѕќ")
_GREEK = ("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ",)
_LATIN_SCRIPT = {
    _WESTERN: _WEST,
    "ISO-8859-15": _WEST,
    "Windows-1250": _CENTRAL,
    "ISO-8859-2": _CENTRAL,
    "Windows-1254": ("çğıöşüâîûi\u0307",),
    "Windows-1257": _BALTIC,
    "Mac-Roman": _WEST,
    "CP850": _WEST,
}
_OTHER_SCRIPTS = {
    "Windows-1251": _CYRILLIC,
    "KOI8-R": _CYRILLIC,
    "KOI8-U": _CYRILLIC,
    "CP866": _CYRILLIC,
    "ISO-8859-5": _CYRILLIC,
    "ISO-8859-7": _GREEK,
    "Windows-1253": _GREEK,
    "Windows-1255": ("אבגדהוזחטיךכלםמןנסעףפץצקרשת",),
    "Windows-1256": ("ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژگک",),
}
_PUNCTUATION = "‘’“”„«»–—…•·°©®™€£§\xa0\xad"
_SAMPLE_WORDS = 3000
_PIECE = 2**13  # bytes
_FIT = 0.98  # the share of letters that must be the language's own, which allows for loan words
_ENOUGH_WORDS = 30  # for statistics alone to overrule a Western reading


def guess_encoding(data: bytes) -> tuple[str, str]:
    """The encoding's name, and a few words as it reads them."""
    words = _words(data, rb"[\x80-\xff]")
    sample = b"\n".join(words)
    fitting: dict[str, str] = {}  # text -> the likeliest encoding that gives it
    for encoding in (*_LATIN_SCRIPT, *_OTHER_SCRIPTS):
        if _spells_one_language(sample, encoding):
            fitting.setdefault(sample.decode(encoding), encoding)
    if list(fitting.values()) == [_WESTERN] or (not fitting and _is_western_mixture(sample)):
        chosen: str | None = _WESTERN
    else:
        # Where accents are rare, the plain words around them tell the language.
        context = b"\n".join(w for w in _words(data, rb"[A-Za-z]")[::2] if w.isascii())
        chosen = _ask_statistics(sample, context, fitting, enough=len(words) >= _ENOUGH_WORDS)
    if chosen:
        return chosen, ", ".join(quote(word.decode(chosen)) for word in words[:2])
    rivals = list(fitting.values())[:3] or [_WESTERN, "Windows-1250", "Windows-1251"]
    telling = max(words, key=lambda word: len({word.decode(e, "replace") for e in rivals}))
    readings = ", ".join(f"{quote(telling.decode(e, 'replace'))} in {e.lower()}" for e in rivals)
    raise Unreadable(
        f"it is not UTF-8, and its encoding is unclear: one word is {readings}. "
        "Name the right one with --encoding."
    )


def _ask_statistics(
    sample: bytes, context: bytes, fitting: dict[str, str], *, enough: bool
) -> str | None:
    import chardet

    detected = chardet.detect(sample + b"\n" + context)["encoding"]
    favourite = sample.decode(detected or "ascii", "replace")
    western = sample.decode(_WESTERN, "replace")
    if favourite in fitting:
        is_western = favourite == western and _is_western_mixture(sample)
        contested = western in fitting and not is_western
        return fitting[favourite] if enough or not contested else None
    # The statistics point at no one language. For a few words they count for little anyway.
    if _is_western_mixture(sample) and (
        favourite == western or (western in fitting and not enough)
    ):
        return _WESTERN
    only_fit = next(iter(fitting.values())) if len(fitting) == 1 else None
    return only_fit if only_fit in _LATIN_SCRIPT else None


def _words(data: bytes, holding: bytes) -> list[bytes]:
    """Distinct words that hold a certain kind of byte, from all over the file."""
    wanted, step = re.compile(holding), max(len(data) // 200, _PIECE)
    words: dict[bytes, None] = {}
    for start in range(0, len(data), step):
        if first := wanted.search(data, start, start + step):
            piece = data[max(first.start() - 64, 0) : first.start() + _PIECE]
            found = [w for w in re.findall(rb"[A-Za-z\x80-\xff]{1,99}", piece) if wanted.search(w)]
            words |= dict.fromkeys(found[: _SAMPLE_WORDS * step // len(data)])
    return list(words)


def _spells_one_language(sample: bytes, encoding: str) -> bool:
    text = sample.decode(encoding, "replace")
    if "\ufffd" in text or _is_latin_script(text) != (encoding in _LATIN_SCRIPT):
        return False
    # Punctuation is no evidence at the edge of a word, nor is an apostrophe inside one.
    text = "".join(word.strip(_PUNCTUATION).replace("’", "") for word in text.split("\n"))
    counts = Counter(c for c in text.lower() if not c.isascii())
    languages = _LATIN_SCRIPT.get(encoding) or _OTHER_SCRIPTS[encoding]
    best = max(sum(counts[letter] for letter in language) for language in languages)
    return best >= _FIT * counts.total()


def _is_latin_script(text: str) -> bool:
    """Accented Latin words also hold plain letters. Cyrillic or Greek ones hold none."""
    words = text.split("\n")
    return 2 * sum(any(c.isascii() for c in word) or len(word) < 2 for word in words) > len(words)


def _is_western_mixture(sample: bytes) -> bool:
    """English borrows its accents from every Western language."""
    text = sample.decode(_WESTERN, "replace")
    known = {*"".join(_WEST), *_PUNCTUATION} - {*"ðþýìõ"}  # how other languages' letters show up
    accents = [c for c in text.lower() if not c.isascii()]
    return _is_latin_script(text) and sum(c in known for c in accents) >= _FIT * len(accents)
