"""`gpu-hangman explain` and `hint`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.text import Text

from gpu_hangman.api.requests import ExplainRequest, HintRequest
from gpu_hangman.cli.console import new_table, out, print_json, say
from gpu_hangman.cli.flags import Json, with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.wording import counted, some_of

if TYPE_CHECKING:
    from gpu_hangman.api.explain import Explanation
    from gpu_hangman.games.advice import Hint


@with_flags
def explain(request: ExplainRequest, source: WordOptions, as_json: Json = False) -> None:
    """Show one game against a word or a phrase, turn by turn."""
    from gpu_hangman.api.explain import run_explanation

    result = run_explanation(source.load(), request)
    if as_json:
        print_json(asdict(result))
    else:
        _show_explanation(result)


def _show_explanation(result: "Explanation") -> None:
    say(
        f"{result.word}: game {result.game} of seed {result.seed}, "
        f"{result.strategy} strategy, {result.deduction} deduction",
        "bold",
    )
    table = new_table()
    table.add_column("pattern", overflow="fold")
    table.add_column("candidates", justify="right")
    table.add_column("leading letters")
    table.add_column("guess", no_wrap=True)
    table.add_column("mistakes", justify="right")
    for turn in result.turns:
        table.add_row(
            turn.pattern,
            f"{turn.candidates:,}",
            "  ".join(f"{letter}:{count}" for letter, count in turn.letter_counts.items()),
            Text(f"{turn.guess} {'hit' if turn.hit else 'miss'}", "green" if turn.hit else "red"),
            str(turn.mistakes),
        )
    if result.turns:
        out.print(table)
        ending = "Only {} is left" if result.listed else "She has found {}"
        say(f"{ending.format(result.word)}, after {counted(result.mistakes, 'mistake')}.")
    else:
        say("It is the only word of its length, so it takes 0 mistakes.")
    if family := result.family:
        members = some_of(list(family.words), 30)
        say(f"Its largest family is {family.pattern}, with {len(family.words)} words: {members}.")
    elif result.listed:
        say("It has no siblings: no word is like it but for one letter.")


@with_flags
def hint(request: HintRequest, source: WordOptions, as_json: Json = False) -> None:
    """Help in a real game: the words that fit, and the letter to guess."""
    from gpu_hangman.api.hint import run_hint

    result = run_hint(source.load(), request)
    if as_json:
        print_json(asdict(result))
    else:
        show_hint(result, request.lives)


def show_hint(result: "Hint", lives: int | None = None) -> None:
    for part in result.parts:
        name = f"{part.pattern}: " * (len(result.parts) > 1)
        found = f"{counted(len(part.candidates), 'candidate')}: {some_of(part.candidates, 30)}"
        if "_" in part.pattern or len(result.parts) == 1:
            say(name + (f"No word fits. {part.misfit}" if part.misfit else found))
    if "_" not in result.pattern:
        say("The word is complete.")
    elif result.chances:
        chances = (f"{letter}:{_percent(chance)}" for letter, chance in result.chances.items())
        say(f"Chance to hit: {'  '.join(chances)}")
        say(f"Most likely letter: {result.best_letter}", "bold")
    elif result.best_letter:
        say(f"Try {result.best_letter}, the commonest letter of the list that is left.", "bold")
    if result.safest_letter and result.lives_needed:
        needs = counted(result.lives_needed, "life", "lives")
        say(
            f"Safest against a cheating setter: {result.safest_letter}, which needs {needs}", "bold"
        )
        if not result.proved:
            say("The search ran out of time, so fewer lives may do. Raise --timeout to be sure.")
    if lives and result.winning_letter and result.win_chance is not None:
        chance = "certain" if result.win_chance == 1 else f"{min(result.win_chance, 0.999):.1%}"
        left = counted(lives, "life", "lives")
        say(f"Best chance to win with {left}: {result.winning_letter}, {chance}", "bold")
        if not result.win_proved:
            say(
                "That is not proved best: another letter may do better. Raise --timeout to be sure."
            )
    elif lives and "_" in result.pattern:
        say("A chance to win is worked out only when one word is unfinished and some word fits it.")


def _percent(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility would be 0%."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
