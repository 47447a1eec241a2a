"""Words that headers and tag columns are made of, in the commoner languages."""

import re

# Names for the column of words. A name in the first set wins over one in the second.
_WORD = """
    word words wort wörter woerter mot mots palabra palabras parola parole palavra palavras woord
    woorden ord słowo słowa slovo slova szó sana sanat kelime sözcük cuvânt kata слово слова дума
    λέξη λέξεις wordlist wordform ortho"""
_WORD_OTHERWISE = """
    headword lemma lemme lema term terms token entry answer solution vocabulary vocab spelling
    keyword begriff stichwort vokabel terme término wyraz hasło лемма термин"""
# Names for the columns that stand beside it.
_BESIDE = """
    definition definitions meaning hint clue translation description example category difficulty
    frequency freq count rank score length level pos partofspeech notes id bedeutung übersetzung
    häufigkeit définition traduction fréquence definición significado traducción frecuencia
    definizione definição значение определение перевод частота english french german spanish"""
# Names for a column of phrases, where those are wanted.
_PHRASE = "phrase phrases title titles name names secret secrets puzzle puzzles film movie"
# Parts of the names that games give to what they keep beside their words.
_ASIDE = """
    hint clue definition meaning description question synonym antonym example tag message msg
    prompt instruction error keyboard alphabet vowel consonant font guessed used stop stopword
    banned bad"""
_HOLDERS = "word words list array data text letters"
_THEME = """
    category topic theme genre group kind type kategorie thema catégorie thème categoría categoria
    tema категория"""
_CATEGORY = "category categories topic topics theme themes difficulty difficulties levels modes"
_TAGS = """
    n v a r s j adj adv prep pron conj det art num int interj noun verb adjective adverb pronoun
    preposition conjunction article determiner nn nns vb jj rb m f y true false yes no easy medium
    hard"""
_TYPES = "text string str char int integer number numeric float double"
_TOTALS = "total totals totale totaal sum summe gesamt somme suma razem итого всего"

WORD_LABELS = (frozenset(_WORD.split()), frozenset(_WORD_OTHERWISE.split()))
PHRASE_LABELS = frozenset(_PHRASE.split())
ASIDE_LABELS = frozenset(name + ending for name in _ASIDE.split() for ending in ("", "s"))
OTHER_LABELS = frozenset(_BESIDE.split())
TAGS = frozenset(_TAGS.split())
TOTAL_LABELS = frozenset(_TOTALS.split())


def label(text: str) -> str:
    """ "Word_List:" as "wordlist"."""
    return re.sub(r"[\W_]+", "", text.lower())


def name_parts(name: str) -> list[str]:
    """ "easyWords2" and "EASY_WORDS" as ["easy", "words"]."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_heading(text: str) -> bool:
    """Is it a name that any column might have?"""
    return names_words(text) or label(text) in OTHER_LABELS | PHRASE_LABELS


def names_words(text: str) -> bool:
    return any(label(text) in labels for labels in WORD_LABELS)


def mentions_words(name: str) -> bool:
    return any(part in WORD_LABELS[0] or part.startswith("word") for part in name_parts(name))


def names_theme(name: str) -> bool:
    """Is it the name of a column that gives each entry's category?"""
    return label(name).removesuffix("name") in _THEME.split()


def names_categories(name: str) -> bool:
    """Is it the name of a list from which a player picks a category or a level?"""
    return any(part in _CATEGORY.split() for part in name_parts(name)[-1:])


def are_units(row: tuple[str, ...]) -> bool:
    """Does a row under a header only describe the columns, as "text,int" does?"""
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and all(is_heading(c) or label(c) in _TYPES.split() for c in cells)


def is_aside(name: str) -> bool:
    """Is it the name of something that a game keeps beside its words, such as `wordHints`?"""
    parts = [part for part in name_parts(name) if part not in _HOLDERS.split()]
    return bool(parts) and parts[-1] in ASIDE_LABELS
