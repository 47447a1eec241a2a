"""The screens of a person's own game: `hint`, `review`, `pick`, `play` and `serve`."""

import importlib.util
import os
import socket
import sys
from dataclasses import asdict
from typing import Annotated

from gpu_hangman.api import options, playing
from gpu_hangman.api.options import LIVES, SEEDS
from gpu_hangman.checks import Option, between
from gpu_hangman.cli.command import KNOWN_WORDS, Asked, Json, command, load_list
from gpu_hangman.cli.console import bold, print_json, say, show_table
from gpu_hangman.cli.guessers import WORDS_SHOWN, guess_cell
from gpu_hangman.cli.solvers import say_value
from gpu_hangman.errors import HangmanError, InputError
from gpu_hangman.games.advice import Hint, hit_text, likely_first
from gpu_hangman.games.play import Round, evil_round, honest_round
from gpu_hangman.games.position import advisers_words
from gpu_hangman.games.review import Review, ReviewedTurn
from gpu_hangman.language.offensive import OffensiveFilter, left_out
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, language_code
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList

HOST = "127.0.0.1"

_LIKELY = KNOWN_WORDS._replace(shown_default="the words that people set, and then scowl")


def _load_to_advise(asked: Asked) -> WordList:
    """Against the cheat, it is the list that the cheat holds."""
    load = load_words if getattr(asked, "evil", False) else advisers_words
    return load(asked.source, **asked.list_options)


@command(playing.hint, load=_load_to_advise, words_flag=_LIKELY)
def hint(result: Hint, asked: Asked, json: Json = False) -> None:
    if json:
        print_json(asdict(result))
    else:
        show_hint(asked.words, result)


def show_hint(words: WordList, result: Hint) -> None:
    letter = result.recommended_letter
    say(f"Guess {letter}. {result.reason}" if letter else result.reason, "bold")
    for note in result.notes:
        say(note, "yellow")
    for part in result.parts:
        name = f"{part.pattern}: " * (len(result.parts) > 1)
        if part.misfit:
            say(f"{name}{'No word fits. ' * bool(letter)}{part.misfit}")
        elif "_" in part.pattern:
            shown = some_of(likely_first(words, part.candidates), WORDS_SHOWN)
            fit = counted(len(part.candidates) + part.hidden, "candidate")
            say(f"{name}{fit}: {shown}" if shown else f"{name}{fit}.")
    if hidden := sum(part.hidden for part in result.parts):
        say(left_out(hidden))
    if result.chances:
        chances = (f"{letter}:{hit_text(chance)}" for letter, chance in result.chances.items())
        say(f"Most likely letters: {'  '.join(chances)}")
    if result.safest_letter and result.lives_needed and min(result.chances.values()) < 1:
        needs = counted(result.lives_needed, "life", "lives")
        say(f"If the setter cheats, {result.safest_letter} is safest, and you need {needs}.")
        if not result.proved:
            say("The search ran out of time, so fewer lives may do. Raise --timeout to be sure.")


@command(playing.review, load=_load_to_advise, words_flag=_LIKELY)
def review(game: Review, asked: Asked, json: Json = False) -> None:
    if json:
        print_json(asdict(game))
        return
    say(
        f"{game.secret}, with {counted(game.lives, 'life', 'lives')}, on {asked.words.name}", "bold"
    )
    for note in game.notes:
        say(note, "yellow")
    if game.turns:
        _show_turns(game, asked.evil)
    for sentence in game.verdict:
        say(sentence, "bold")


def _show_turns(game: Review, evil: bool) -> None:
    rows = []
    for number, turn in enumerate(game.turns, 1):
        fit = f"{turn.candidates:,}" if turn.candidates < 10**9 else f"{turn.candidates:.0e}"
        pattern = bold(turn.pattern) if number == game.turning_point else turn.pattern
        guess = guess_cell(turn.guess, turn.hit)
        figures = _lives_needed(turn) if evil else _chances(turn)
        rows.append((str(number), pattern, str(turn.lives), fit, guess, *figures))
    headings = ("needed", "<safe") if evil else ("<best", "before", "after", "cost", "luck")
    show_table(["", "<pattern", "lives", "fit", "<guess", *headings], rows)
    if evil:
        say("Needed is the fewest lives that are sure to win. A safe letter keeps the win sure.")
    else:
        say("Before and after are your chance to win with best play, if the word is on the list.")
        say("Cost and luck are points of that chance.")
    if any((turn.best_letter or evil) and not turn.proved for turn in game.turns):
        say("Not proved: >= and <= are bounds, and * an estimate. A longer --timeout may help.")


def _lives_needed(turn: ReviewedTurn) -> list[str]:
    return [f"{'' if turn.proved else '<='}{turn.lives_needed}", turn.best_letter or "none"]


def _chances(turn: ReviewedTurn) -> list[str]:
    if (shown := turn.shown()) is None:
        return []
    best = f"{'' if turn.before_proved else '~'}{turn.best_letter}"
    return [best, *(figure.replace("at least ", ">=") for figure in shown.values())]


def _familiar_by_default(asked: Asked) -> WordList:
    """In another language the default is `known`."""
    is_english = language_code(asked.language) == DEFAULT_LANGUAGE
    return load_words(asked.source or ("familiar" if is_english else None), **asked.list_options)


_FAMILIAR = KNOWN_WORDS._replace(shown_default="familiar")


@command(playing.pick, label="Finding the mix", load=_familiar_by_default, words_flag=_FAMILIAR)
def pick(drawn: playing.Pick, asked: Asked) -> None:
    say(drawn.word, "bold")
    say(_how_hard(drawn, counted(asked.lives, "life", "lives")))
    found, choices = drawn.equilibrium, counted(drawn.choices, "word")
    if drawn.from_mix:
        size = len(found.setter) + found.hidden
        mix = f"a mix of {counted(size, 'word')} of {asked.words.name}"
        say(f"It had a chance of {100 * drawn.chance:.2g}%, in {mix}.")
        if drawn.choices < size:
            say(f"The draw was among {choices} of those, and the bounds are for the whole mix.")
    else:
        say(f"It was drawn from the {choices} on offer that a person finds hardest.")
        if found.upper:
            say("The bounds are for the best mix of all the words, which it was not drawn from.")
    say_value(found)


def _how_hard(drawn: playing.Pick, lives: str) -> str:
    """No finer than tenths, since `person` is only a model."""
    tenths = round(10 * drawn.person_loss)
    verdict = "Hard" if tenths > 5 else "Fairly hard" if tenths > 2 else "Not very hard"
    how_often = {0: "seldom", 10: "nearly every time"}.get(tenths, f"about {tenths} in 10 times")
    return (
        f"{verdict}: with {lives}, our model of a person loses {how_often}. "
        f"Finding it takes {drawn.person_mistakes:.1f} mistakes on average."
    )


def _load_to_play(asked: Asked) -> WordList:
    if sys.stdin is None or sys.stdout is None:
        raise InputError("`play` needs standard input and output, and one of them is closed.")
    if asked.source == "-":
        raise InputError("Your guesses come from standard input, so give --words a file.")
    if asked.evil and (asked.commonest or asked.base_forms):
        raise InputError("With --evil no word is chosen. Drop --commonest and --base-forms.")
    return load_list(asked)


@command(load=_load_to_play)
def play(
    words: WordList,
    asked: Asked,
    evil: Annotated[bool, Option("Play the perfect cheating setter.")] = False,
    length: Annotated[int | None, Option("Letters.", shown_default="4 to 8")] = None,
    lives: Annotated[
        int | None, Option("Lives.", LIVES, shown_default="8; with --evil, what perfect play needs")
    ] = None,
    seed: Annotated[int | None, Option("Repeat the same choice of word.", SEEDS)] = None,
    show_offensive: options.ShowOffensive = False,
    commonest: options.Commonest = None,
    base_forms: options.BaseForms = False,
) -> None:
    if evil:
        game = evil_round(words, length, lives, seed)
    else:
        game = honest_round(words, length, lives, seed, show_offensive, commonest, base_forms)
    if not game.lives_proved:
        enough = counted(game.lives, "life is", "lives are")
        say(f"{enough} enough. The search ran out of time, so fewer may do.")
    if evil:
        say("The setter has chosen no word, and will give whichever answer hurts most.")
    say("Guess one letter at a time. Type ? for a hint.")
    try:
        while not game.over:
            game = _take_turn(game, asked)
    except EOFError:
        say("")
    ending = "You win!" if game.won else "You lose." if game.over else "You gave up."
    word = game.word(OffensiveFilter.for_list(words, show_offensive))
    hidden = f"Only offensive words fit the setter's answers. {left_out(len(game.position.rows))}"
    told = f"The word was {word}." if word else hidden
    say(f"{ending} {told}", "bold")
    if not game.perfect:
        say("The setter ran out of thinking time, so it may not have played perfectly.")


def _take_turn(game: Round, asked: Asked) -> Round:
    position = game.position
    wrong = f"   wrong: {' '.join(position.wrong)}" if position.wrong else ""
    say(f"\n{' '.join(position.pattern)}   lives: {game.lives_left}{wrong}", "bold")
    typed = input("Your guess: ").strip()
    if typed == "?":
        words = position.words if asked.evil or asked.source else _load_to_advise(asked)
        at, lives = (position.pattern, list(position.wrong)), game.lives_left
        show_hint(words, playing.hint(words, *at, lives=lives, show_offensive=asked.show_offensive))
        return game
    try:
        after = game.guess(typed)
    except InputError as error:
        say(str(error), "yellow")
        return game
    hit = after.lives_left == game.lives_left
    say("Hit." if hit else "Miss.", "green" if hit else "red")
    return after


@command()
def serve(
    words: WordList,
    asked: Asked,
    port: Annotated[int, Option("0 takes any free port.", between(0, 65535))] = 8000,
) -> None:
    if not all(map(importlib.util.find_spec, ("fastapi", "uvicorn"))):
        raise HangmanError('serve needs FastAPI and uvicorn. In a clone: pip install -e ".[web]"')
    from gpu_hangman.web import Server, create_app
    from gpu_hangman.web.served import Served

    app = create_app(Served(words, asked.source, asked.list_options))
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"Cannot listen on port {port}: {reason}. Try another --port.") from error
    say(f"Open http://{HOST}:{listener.getsockname()[1]}/ in your browser. Ctrl-C stops.")
    Server(app).run([listener])
