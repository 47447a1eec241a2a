"""`gpu-hangman review`."""

from dataclasses import asdict

from rich.text import Text

from gpu_hangman.api.requests import ReviewRequest
from gpu_hangman.cli.console import new_table, out, print_json, say
from gpu_hangman.cli.flags import Json, with_flags
from gpu_hangman.cli.hint import suggest_known_words
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.games.percent import chance_text, points
from gpu_hangman.games.verdict import Review, Turn
from gpu_hangman.wording import counted, escaped


@with_flags
def review(request: ReviewRequest, source: WordOptions, as_json: Json = False) -> None:
    """Judge each guess of a game for skill and luck, and find where it was won or lost."""
    from gpu_hangman.api.review import run_review

    words = source.load()
    game = run_review(words, request)
    if as_json:
        print_json(asdict(game))
        return
    say(f"{game.secret}, with {counted(game.lives, 'life', 'lives')}, on {words.name}", "bold")
    for note in game.notes:
        say(note, "yellow")
    if game.turns:
        _show_turns(game)
    for sentence in game.verdict:
        say(sentence, "bold")
    suggest_known_words(words)


def _show_turns(game: Review) -> None:
    table = new_table()
    table.add_column("", justify="right")
    table.add_column("pattern", overflow="fold")
    for heading in ("lives", "fit"):
        table.add_column(heading, justify="right", overflow="fold")
    for heading in ("guess", "best"):
        table.add_column(heading, no_wrap=True)
    for heading in ("before", "after", "cost", "luck"):
        table.add_column(heading, justify="right", no_wrap=True)
    for number, turn in enumerate(game.turns, 1):
        table.add_row(
            str(number),
            escaped(turn.pattern),
            str(turn.lives),
            f"{turn.candidates:,}" if turn.candidates < 10**9 else f"{turn.candidates:.0e}",
            Text(f"{turn.guess} {'hit' if turn.hit else 'miss'}", "green" if turn.hit else "red"),
            *_figures(turn),
            style="bold" if number == game.turning_point else None,
        )
    out.print(table)
    say("Before and after are your chance to win with best play. Cost and luck are points of it.")
    if any(turn.best_letter and not turn.proved for turn in game.turns):
        say(
            "Not proved in time: >= is a lower bound and ~ an estimate. Raise --timeout to be sure."
        )


def _figures(turn: Turn) -> list[str]:
    before, after, cost, luck = turn.chance_before, turn.chance_after, turn.cost, turn.luck
    if before is None or after is None or cost is None or luck is None:
        return []
    return [
        f"{'' if turn.before_proved else '~'}{turn.best_letter}",
        chance_text(before, turn.before_proved).replace("at least ", ">="),
        chance_text(after, turn.after_proved).replace("at least ", ">="),
        points(cost, turn.proved),
        points(luck, turn.proved, "+"),
    ]
