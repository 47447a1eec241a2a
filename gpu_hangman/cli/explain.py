"""`gpu-hangman explain`."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from rich.text import Text

from gpu_hangman.api.requests import ExplainRequest
from gpu_hangman.cli.console import new_table, out, print_json, say
from gpu_hangman.cli.flags import Json, with_flags
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.wording import counted, some_of

if TYPE_CHECKING:
    from gpu_hangman.api.explain import Explanation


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
