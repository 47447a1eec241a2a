"""`gpu-hangman explain` and `hint`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from gpu_hangman.cli import options
from gpu_hangman.cli.console import new_table, out, say
from gpu_hangman.cli.word_options import WordOptions, with_word_options
from gpu_hangman.wording import counted, some_of

if TYPE_CHECKING:
    from gpu_hangman.games.explain import Explanation
    from gpu_hangman.games.hint import Hint

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@with_word_options
def explain(
    source: WordOptions,
    word: Annotated[str, typer.Argument(metavar="WORD")],
    strategy: options.Strategy = "shuffled",
    deduction: options.Deduction = "full",
    seed: options.Seed = 0,
    game: Annotated[int, typer.Option(help="Which of simulate's games, counted from 0.")] = 0,
    add: Annotated[
        bool, typer.Option("--add", help="Add the word to the list for this run.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show one game against a word, turn by turn."""
    import gpu_hangman as gh

    result = gh.explain(
        source.load(), word, strategy=strategy, deduction=deduction, seed=seed, game=game, add=add
    )
    if as_json:
        _print_json(result)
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
        say(f"Only {result.word} is left, after {counted(result.mistakes, 'mistake')}.")
    else:
        say("It is the only word of its length, so it takes 0 mistakes.")
    if family := result.family:
        members = some_of(list(family.words), 30)
        say(f"Its largest family is {family.pattern}, with {len(family.words)} words: {members}.")
    else:
        say("It has no siblings: no word is like it but for one letter.")


@with_word_options
def hint(
    source: WordOptions,
    pattern: Annotated[str, typer.Argument(metavar="PATTERN", help="_ . or ? for each blank.")],
    wrong: Annotated[str, typer.Option(metavar="LETTERS", help="The guesses that missed.")] = "",
    timeout: Annotated[float, typer.Option(help="Seconds to search for the safest letter.")] = 10,
    as_json: Json = False,
) -> None:
    """Help in a real game: the words that fit, and the letter to guess."""
    import gpu_hangman as gh

    result = gh.hint(source.load(), pattern, wrong, timeout=timeout)
    if as_json:
        _print_json(result)
    else:
        show_hint(result)


def show_hint(result: "Hint") -> None:
    say(f"{counted(len(result.candidates), 'candidate')}: {some_of(result.candidates, 30)}")
    if result.best_letter is None:
        say("The word is complete.")
        return
    chances = (f"{letter}:{_percent(chance)}" for letter, chance in result.chances.items())
    say(f"Chance to hit: {'  '.join(chances)}")
    say(f"Most likely letter: {result.best_letter}", "bold")
    lives = counted(result.lives_needed, "life", "lives")
    say(f"Safest against a cheating setter: {result.safest_letter}, which needs {lives}", "bold")
    if not result.proved:
        say("The search ran out of time, so fewer lives may do. Raise --timeout to be sure.")


def _percent(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility would be 0%."""
    return "<1%" if chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _print_json(result: Any) -> None:
    print(json.dumps(asdict(result)))
