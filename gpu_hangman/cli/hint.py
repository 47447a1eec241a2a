"""`gpu-hangman hint`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from gpu_hangman.api.requests import HintRequest
from gpu_hangman.cli.console import notice, print_json, say
from gpu_hangman.cli.flags import Json, with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.games.percent import hit_text
from gpu_hangman.wording import counted, some_of

if TYPE_CHECKING:
    from gpu_hangman.games.advice import Hint
    from gpu_hangman.words.word_list import WordList

_WORDS_SHOWN = 30


@with_flags
def hint(request: HintRequest, source: WordOptions, as_json: Json = False) -> None:
    """Help in a real game: the letter to guess, and the words that fit."""
    from gpu_hangman.api.hint import run_hint

    words = source.load()
    result = run_hint(words, request)
    if as_json:
        print_json(asdict(result))
        return
    show_hint(words, result)
    if len(result.candidates) > len(result.parts):
        suggest_known_words(words)


def show_hint(words: "WordList", result: "Hint") -> None:
    from gpu_hangman.language.usage import likely_first

    letter = result.recommended_letter
    say(f"Guess {letter}. {result.reason}" if letter else result.reason, "bold")
    for note in result.notes:
        say(note, "yellow")
    for part in result.parts:
        name = f"{part.pattern}: " * (len(result.parts) > 1)
        if part.misfit:
            say(f"{name}{'No word fits. ' * bool(letter)}{part.misfit}")
        elif "_" in part.pattern:
            shown = some_of(likely_first(words, part.candidates), _WORDS_SHOWN)
            say(f"{name}{counted(len(part.candidates), 'candidate')}: {shown}")
    if result.chances:
        chances = (f"{letter}:{hit_text(chance)}" for letter, chance in result.chances.items())
        say(f"Most likely letters: {'  '.join(chances)}")
    if result.safest_letter and result.lives_needed and len(result.candidates) > len(result.parts):
        needs = counted(result.lives_needed, "life", "lives")
        say(f"If the setter cheats, {result.safest_letter} is safest, and you need {needs}.")
        if not result.proved:
            say("The search ran out of time, so fewer lives may do. Raise --timeout to be sure.")


def suggest_known_words(words: "WordList") -> None:
    """A friend seldom sets `baff`, but a plain dictionary makes it as likely as `back`."""
    from gpu_hangman.language.english import language_of

    if words.weights is None and (language := language_of(words)):
        code = "" if language == "en" else f" --language {language}"
        notice(
            f"Every word of {words.name} counts as equally likely. For a word that a person set, "
            f"try --words known --weights familiarity{code}"
        )
