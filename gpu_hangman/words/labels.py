"""The names that people give to columns, keys and variables, and the cells that are no words."""

import re

# Names for the column of words, the surest first.
_WORDS = """
    word words wordlist wordform ortho wort wörter woerter mot mots palabra palabras parola parole
    palavra palavras woord woorden ord słowo słowa slovo slova szó sana sanat kelime sözcük cuvânt
    kata слово слова дума λέξη λέξεις"""
_TERMS = """
    headword lemma lemme lema term terms token entry answer solution vocabulary vocab spelling
    keyword begriff stichwort vokabel terme término wyraz hasło лемма термин"""
_TITLES = "phrase phrases title titles name names secret secrets puzzle puzzles film movie"
# What games and dictionaries keep beside their words. Each may take an s.
_ASIDES = """
    hint clue definition meaning description question synonym antonym example tag note remark pos
    speech id rank count frequency freq score length level difficulty message msg prompt instruction
    error keyboard alphabet vowel consonant font guessed used stop stopword banned bedeutung
    häufigkeit définition fréquence definición significado frecuencia definizione definição значение
    определение частота hinweis indice pista dica podpowiedź подсказка"""
_CATEGORIES = r"[ck]at[eé]g\w+|катег\w+|κατηγ\w+|(topic|th[eè]me|th?emat?|genre|group|kind|type)s?"
# These head a column that may as well hold the words.
_LANGUAGES = "english french german spanish translation übersetzung traduction traducción перевод"
_HOLDERS = ("word", "words", "list", "array", "data", "text", "letters", "name", "names")
_TOTALS = "total totals totale totaal sum summe gesamt somme suma razem итого всего"

# Patterns for cells.
NUMBER = r"[-+(]?\.?\d[\d.,\s]*(?:[eE][-+]?\d+)?[%)]?"
NUMBER_OR_GAP = rf"(?i)^({NUMBER}|n/?a|nan|null|none|-?inf(inity)?|[-?]|#.*)$"
TWO_LETTERS = r"\p{L}\p{M}*\p{L}"  # which a keyboard's keys and a drawing of the gallows lack
PART_OF_SPEECH = (
    r"(?i)^([nvarsjmfy]|adj|adv|prep|pron|conj|det|art|num|int|interj|noun|verb|adjective|adverb"
    r"|pronoun|preposition|conjunction|article|determiner|nns?|vb|jj|rb|true|false|yes|no)\.?$"
)
LEVEL = (
    r"(?i:(very )?(easy|medium|normal|hard|difficult)|beginner|intermediate|advanced|expert"
    r"|leicht|mittel|schwer|facile|moyen|difficile|fácil|medio|difícil|łatwy|średni|trudny"
    r"|(level|tier|week|set|unit|year|grade|round) ?\d+|[\w ]+:)"
)


def _parts(name: str) -> list[str]:
    """Both "easyWords2" and "EASY_WORDS" as ["easy", "words"]."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower())


def _subject(name: str) -> str:
    """It is "hints" for `wordHints` and for `hints_list`."""
    return next((part for part in reversed(_parts(name)) if part not in _HOLDERS), "")


def word_rank(name: str) -> int:
    """3 for a name such as `word`, 2 for `lemma`, 1 for `title`, and 0 for any other."""
    label, tiers = "".join(_parts(name)), {3: _WORDS, 2: _TERMS, 1: _TITLES}
    return next((rank for rank, names in tiers.items() if label in names.split()), 0)


def mentions_words(name: str) -> bool:
    return any(word_rank(part) == 3 or part in ("spelling", "vocabulary") for part in _parts(name))


def is_aside(name: str) -> bool:
    return not {_subject(name), _subject(name).removesuffix("s")}.isdisjoint(_ASIDES.split())


def is_category(name: str) -> bool:
    return bool(re.fullmatch(_CATEGORIES, _subject(name)))


def is_total(cell: str) -> bool:
    """`total` is a word too, so only a capital sets it apart."""
    return cell[:1].isupper() and _subject(cell) in _TOTALS.split()


def is_label(cell: str) -> bool:
    """Is it a name that some column might have?"""
    is_known = word_rank(cell) or (len(_parts(cell)) < 3 and (is_aside(cell) or is_category(cell)))
    return bool(is_known or cell.lower() in _LANGUAGES.split())
