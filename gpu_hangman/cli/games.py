"""The screens of a person's own game: `hint`, `review`, `pick` and `play`."""

import sys
from dataclasses import asdict
from typing import Annotated

from gpu_hangman.api import options, playing
from gpu_hangman.api.options import LIVES, SEEDS
from gpu_hangman.checks import Option
from gpu_hangman.cli.command import KNOWN_WORDS, Asked, Json, command, load_list
from gpu_hangman.cli.console import bold, notice, print_json, say, show_table
from gpu_hangman.cli.guessers import WORDS_SHOWN, guess_cell
from gpu_hangman.cli.solvers import say_value
from gpu_hangman.errors import InputError
from gpu_hangman.games.advice import Hint, likely_first
from gpu_hangman.games.chances import chance_text, hit_text, points
from gpu_hangman.games.play import Round, evil_round, honest_round
from gpu_hangman.games.review import Review, ReviewedTurn
from gpu_hangman.language.lists import language_of
from gpu_hangman.language.offensive import OffensiveFilter
from gpu_hangman.wording import counted, some_of
from gpu_hangman.words.frequency import DEFAULT_LANGUAGE, language_code
from gpu_hangman.words.load import load_words
from gpu_hangman.words.word_list import WordList


@command(playing.hint)
def hint(result: Hint, asked: Asked, json: Json = False) -> None:
    if json:
        print_json(asdict(result))
        return
    show_hint(asked.words, result)
    if len(result.candidates) > len(result.parts):
        suggest_known_words(asked.words)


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
            say(f"{name}{counted(len(part.candidates), 'candidate')}: {shown}")
    if result.chances:
        chances = (f"{letter}:{hit_text(chance)}" for letter, chance in result.chances.items())
        say(f"Most likely letters: {'  '.join(chances)}")
    if result.safest_letter and result.lives_needed and len(result.candidates) > len(result.parts):
        needs = counted(result.lives_needed, "life", "lives")
        say(f"If the setter cheats, {result.safest_letter} is safest, and you need {needs}.")
        if not result.proved:
            say("The search ran out of time, so fewer lives may do. Raise --timeout to be sure.")


def suggest_known_words(words: WordList) -> None:
    """A friend seldom sets `baff`, but a plain dictionary makes it as likely as `back`."""
    if words.weights is None and (language := language_of(words)):
        code = "" if language == "en" else f" --language {language}"
        notice(
            f"Every word of {words.name} counts as equally likely. For a word that a person set, "
            f"try --words known --weights familiarity{code}"
        )


@command(playing.review)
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
        _show_turns(game)
    for sentence in game.verdict:
        say(sentence, "bold")
    suggest_known_words(asked.words)


def _show_turns(game: Review) -> None:
    rows = []
    for number, turn in enumerate(game.turns, 1):
        fit = f"{turn.candidates:,}" if turn.candidates < 10**9 else f"{turn.candidates:.0e}"
        pattern = bold(turn.pattern) if number == game.turning_point else turn.pattern
        guess = guess_cell(turn.guess, turn.hit)
        rows.append((str(number), pattern, str(turn.lives), fit, guess, *_figures(turn)))
    figures = "<best", "before", "after", "cost", "luck"
    show_table(["", "<pattern", "lives", "fit", "<guess", *figures], rows)
    say("Before and after are your chance to win with best play. Cost and luck are points of it.")
    if any(turn.best_letter and not turn.proved for turn in game.turns):
        say(
            "Not proved in time: >= is a lower bound and ~ an estimate. Raise --timeout to be sure."
        )


def _figures(turn: ReviewedTurn) -> list[str]:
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
        mix = f"a mix of {counted(len(found.setter), 'word')} of {asked.words.name}"
        say(f"It had a chance of {100 * drawn.chance:.2g}%, in {mix}.")
        if drawn.choices < len(found.setter):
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
        f"Finding it takes it {drawn.person_mistakes:.1f} mistakes on average."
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
            game = _take_turn(game)
    except EOFError:
        say("")
    ending = "You win!" if game.won else "You lose." if game.over else "You gave up."
    word = game.word(OffensiveFilter.for_list(words, show_offensive))
    told = f"The word was {word}." if word else "Only offensive words fit the setter's answers."
    say(f"{ending} {told}", "bold")
    if not game.perfect:
        say("The setter ran out of thinking time, so it may not have played perfectly.")


def _take_turn(game: Round) -> Round:
    position = game.position
    wrong = f"   wrong: {' '.join(position.wrong)}" if position.wrong else ""
    say(f"\n{' '.join(position.pattern)}   lives: {game.lives_left}{wrong}", "bold")
    typed = input("Your guess: ").strip()
    if typed == "?":
        words, wrong = position.words, ",".join(position.wrong)
        show_hint(words, playing.hint(words, position.pattern, wrong))
        return game
    try:
        after = game.guess(typed)
    except InputError as error:
        say(str(error), "yellow")
        return game
    hit = after.lives_left == game.lives_left
    say("Hit." if hit else "Miss.", "green" if hit else "red")
    return after
