"""The calls whose results 0.2.0/ holds. They use only what that release documented."""

import hashlib
from functools import cache
from pathlib import Path

import polars as pl

import gpu_hangman as gh

STORED = Path(__file__).with_name("0.2.0")
WORDS = STORED / "words.tsv"  # with a weight in column 2
SEED = 20261226

PHRASES = [
    *("star wars", "spider-man", "don't", "guinea pig", "the cat in the hat", "a b c", "jazz"),
    *("mother-in-law", "rock 'n' roll", "quidditch", "zzyzx", "café", "straße", "дом", "go go"),
    *("pneumonoultramicroscopicsilicovolcanoconiosis", "jazz jazz", "fizzy quux", "water"),
]
STRATEGIES = ["shuffled", "alphabetical", "random"]  # the others' draws have changed since

CHECKPOINTS = {
    "checkpoint-human": {"strategy": "human", "games": 3000, "seed": SEED},
    "checkpoint-phrases": {"strategy": "human", "games": 40, "only": PHRASES, "unlisted": "play"},
    "checkpoint-ngram": {"strategy": "ngram", "only": PHRASES, "unlisted": "play"},
    "checkpoint-rounds": {"strategy": "proportional", "games": 5, "refine": 50, "sort": "loss_6"},
    "checkpoint-saved": {"strategy": str(STORED / "equilibrium.json"), "games": 30},
}


def stored_list():
    return gh.load_words(WORDS, weights=2, quiet=True)


@cache
def familiar(weighted):
    """The weights span nine orders of magnitude, as counts of real words do."""
    words = gh.load_words("familiar")
    if not weighted:
        return words
    return gh.load_words(words, weights={w: 3 ** (_first_byte(w) % 19) for w in words}, quiet=True)


def _first_byte(word):
    return hashlib.sha256(word.encode()).digest()[0]


def _listed(strategy, deduction, weighted):
    words = familiar(weighted)
    options = {"strategy": strategy, "deduction": deduction, "seed": SEED}
    return gh.simulate(words, secrets=list(words)[::7], games=12, **options)


def _unlisted(strategy, deduction, weighted):
    options = {"strategy": strategy, "deduction": deduction, "seed": SEED}
    return gh.simulate(familiar(weighted), only=PHRASES, unlisted="play", games=60, **options)


def _held_out():
    secrets = [word for word in list(gh.load_words("scowl"))[::400] if word not in familiar(False)]
    return gh.simulate(familiar(False), secrets=secrets, unlisted="play", strategy="ngram")


TABLES = {
    f"{kind.__name__[1:]} {strategy} {deduction}{' weighted' * weighted}": (
        lambda kind=kind, rules=(strategy, deduction, weighted): kind(*rules)
    )
    for kind in (_listed, _unlisted)
    for strategy in STRATEGIES
    for deduction in ("full", "loose")
    for weighted in (False, True)
} | {
    "unlisted ngram": lambda: _unlisted("ngram", "full", False),
    "unlisted order": lambda: _unlisted("order:etaoinß", "full", False),
    "held-out ngram": _held_out,
    "optimal": lambda: gh.optimal(stored_list(), lives=3).drop("first_letter"),
}


def digest(table, columns):
    """Of the released columns, since a later release may add others."""
    table = table.select(columns)
    return hashlib.sha256(repr((list(map(str, table.dtypes)), table.rows())).encode()).hexdigest()


def _on_stored(function, *arguments, **options):
    return lambda: function(stored_list(), *arguments, **options)


def _benchmark():
    return gh.benchmark(["ab", "ac"], games=1, seconds=0.01, backends="python")


# Only the names of their fields or columns are held, since a search may find another good answer.
RECORDS = {
    "explain": _on_stored(gh.explain, "jazz"),
    "explain turn": lambda: gh.explain(stored_list(), "bill").turns[0],
    "explain family": lambda: gh.explain(stored_list(), "bill").family,
    "hint": _on_stored(gh.hint, "_ill"),
    "hint part": lambda: gh.hint(stored_list(), "_ill").parts[0],
    "equilibrium": lambda: gh.equilibrium(["ab", "ac"], lives=1),
    "equilibrium table": lambda: gh.equilibrium(["ab", "ac"], lives=1).table,
    "pick": lambda: gh.pick(["ab", "ac"], lives=1),
    "optimal": _on_stored(gh.optimal, length=4),
    "worst_case": _on_stored(gh.worst_case, length=4),
    "compare": _on_stored(gh.compare, ["shuffled", "order:e"], games=2),
    "verify": lambda: gh.verify(["ab", "ac"], games=1)[0],
    "benchmark": _benchmark,
}


def field_names(record):
    if isinstance(record, pl.DataFrame):
        return record.columns
    return list(record._asdict() if isinstance(record, tuple) else vars(record))
