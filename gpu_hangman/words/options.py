"""What was asked of the reader."""

from dataclasses import dataclass

from gpu_hangman.words.spelling import PHRASE, WORD

ALL = "all"  # --column all
WHOLE_LINES = "0"  # --column 0
FREQUENCY, FAMILIARITY = "frequency", "familiarity"  # --weights, from wordfreq


@dataclass(frozen=True)
class Options:
    column: str | None = None
    encoding: str | None = None
    weight_column: str | None = None
    by_use: str | None = None  # FREQUENCY or FAMILIARITY
    same_letters: tuple[str, ...] = ()
    strip_accents: bool = False
    drop_capitalised: bool = False
    drop_rare_letters: bool = False
    split_phrases: bool = False  # each gives its words
    phrases: bool = False  # an entry may hold spaces, digits and signs
    has_weights: bool = False  # from anywhere, once they have been applied
    language: str | None = None  # if the user named one
    # The option was given for another file, and applies only where this one needs it.
    borrowed_column: bool = False
    borrowed_encoding: bool = False

    @property
    def own_column(self) -> str | None:
        return None if self.borrowed_column else self.column

    @property
    def entry(self) -> str:
        """The pattern of a line or a cell that looks as if it could be played."""
        return PHRASE if self.phrases else WORD
