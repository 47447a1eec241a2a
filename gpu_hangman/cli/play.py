"""`gpu-hangman play`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from gpu_hangman.api.options import FilterOptions, OffensiveOption
from gpu_hangman.cli.console import say
from gpu_hangman.cli.flags import with_flags
from gpu_hangman.cli.hint import show_hint
from gpu_hangman.cli.word_options import WordOptions
from gpu_hangman.errors import InputError
from gpu_hangman.wording import counted

if TYPE_CHECKING:
    from gpu_hangman.games.play import Round


@with_flags
def play(
    source: WordOptions,
    shown: OffensiveOption,
    filters: FilterOptions,
    evil: Annotated[bool, typer.Option("--evil", help="Play the perfect cheating setter.")] = False,
    length: Annotated[int | None, typer.Option(help="Letters.", show_default="4 to 8")] = None,
    lives: Annotated[
        int | None,
        typer.Option(help="Lives.", show_default="8; with --evil, what perfect play needs"),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeat the same choice of word.")] = None,
) -> None:
    """Play hangman against a hard, everyday word, or against a setter who cheats."""
    from gpu_hangman.games.play import evil_round, honest_round
    from gpu_hangman.language.offensive import OffensiveFilter

    if sys.stdin is None or sys.stdout is None:
        raise InputError("`play` needs standard input and output, and one of them is closed.")
    if source.words == "-":
        raise InputError("Your guesses come from standard input, so give --words a file.")
    if evil and filters != FilterOptions():
        raise InputError("With --evil no word is chosen. Drop --commonest and --base-forms.")
    words = source.load()
    if evil:
        game = evil_round(words, length, lives, seed)
    else:
        game = honest_round(words, length, lives, seed, shown.show_offensive, **asdict(filters))
    if not game.lives_proved:
        enough = counted(game.lives, "life is", "lives are")
        say(f"{enough} enough. The search ran out of time, so fewer may do.")
    if evil:
        say("The setter has chosen no word, and will give whichever answer hurts most.")
    say("Guess one letter at a time. Type ? for a hint.")
    try:
        while not game.over:
            game = _take_turn(game)
    except EOFError:
        say("")
    ending = "You win!" if game.won else "You lose." if game.over else "You gave up."
    word = game.word(OffensiveFilter.for_list(words, shown.show_offensive))
    told = f"The word was {word}." if word else "Only offensive words fit the setter's answers."
    say(f"{ending} {told}", "bold")
    if not game.perfect:
        say("The setter ran out of thinking time, so it may not have played perfectly.")


def _take_turn(game: "Round") -> "Round":
    import gpu_hangman as gh

    position = game.position
    wrong = f"   wrong: {' '.join(position.wrong)}" if position.wrong else ""
    say(f"\n{' '.join(position.pattern)}   lives: {game.lives_left}{wrong}", "bold")
    typed = input("Your guess: ").strip()
    if typed == "?":
        words, wrong = position.words, ",".join(position.wrong)
        show_hint(words, gh.hint(words, position.pattern, wrong))
        return game
    try:
        after = game.guess(typed)
    except InputError as error:
        say(str(error), "yellow")
        return game
    hit = after.lives_left == game.lives_left
    say("Hit." if hit else "Miss.", "green" if hit else "red")
    return after
