"""Branch and bound: what is a set's least loss, if that is below a ceiling?

If it is not, the answer is a lower bound that reaches the ceiling. A letter's classes are settled
one by one, each with a ceiling of whatever the others leave of the best loss so far.

Several threads may ask the same question. They share the table, and put off a class or a letter
that another is working on, so they spread over the tree without any other talk.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, ONE, Array
from gpu_hangman.core.jit import Record, helper, highest_bit, kernel, lowest_bit, signed
from gpu_hangman.solvers.optimal.problem import (
    COUNT_BITS,
    COUNT_MASK,
    EVERY_LETTER,
    NO_LIMIT,
    UNBOUNDED,
    Problem,
)
from gpu_hangman.solvers.optimal.stack import Stack
from gpu_hangman.solvers.optimal.table import (
    BOUND,
    Table,
    is_busy,
    locate,
    mark_busy,
    retrieve,
    store,
)
from gpu_hangman.solvers.partition import ANY_LETTER

STOPPED = -2

_SHARED_SIZE = 24  # a smaller set is quicker to solve twice than to put off
_NOT_ASKED, _ASKED = -1, -2
_LETTER_BITS = np.uint64(6)


class Search(NamedTuple):
    problem: Problem
    table: Table
    stack: Stack
    width: int  # how many of the heaviest letters she may choose from
    stop: Array
    answered: Array  # set once another thread has the answer
    until: int  # the work at which to stop


@kernel
def solve(search: Search, rows: Array, lives: int, ceiling: int) -> tuple[int, int]:
    """The loss and the best letter; or a lower bound and BOUND; or STOPPED as the letter."""
    stack = search.stack
    place = check = packed = np.uint64(0)
    for i in range(len(rows)):
        word, stack.rows[i] = search.problem.words[rows[i]], rows[i]
        place, check, packed = place + word.place, check + word.check, packed + word.packed
    root = stack.classes[0]
    _describe(search.table, root, place, check, packed, lives)
    _look_up(search.table, root)
    if root.letter == BOUND and root.low < ceiling:
        _pose(stack.frames[0], signed(0), signed(0), ceiling, signed(1))
        if not _descend(search):
            return root.low, STOPPED
    return root.low, root.letter


@helper
def _descend(search: Search) -> bool:
    """Answer frame 0. False if the search was stopped."""
    stack, depth, is_new = search.stack, signed(0), True
    while not (search.stop[0] or search.answered[0]) and stack.work[0] <= search.until:
        frame = stack.frames[depth]
        own = stack.classes[frame.own]
        if is_new:
            _expand(search, frame, own, stack.order[depth])
        is_new = _advance(search, frame, own, stack.order[depth], stack.frames[depth + 1])
        if is_new:
            depth += 1
            continue
        before = own.low
        own.letter = frame.chosen
        own.low = (
            frame.ceiling
            if frame.chosen != BOUND
            else max(frame.floor, frame.lowest if frame.tried == frame.letters else 0)
        )
        store(
            search.table,
            own.bucket,
            own.key,
            own.low,
            own.letter,
            stack.work[0] - frame.work_before,
        )
        if _size(own) >= _SHARED_SIZE:
            mark_busy(search.table, own.key, False)
        if depth == 0:
            return True
        depth -= 1
        stack.frames[depth].total += own.low - before
    for frame in stack.frames[: depth + 1]:
        mark_busy(search.table, stack.classes[frame.own].key, False)
    return False


@helper
def _expand(search: Search, frame: Record, own: Record, order: Array) -> None:
    """List the letters worth trying, heaviest first, and find a floor that needs no search."""
    problem, stack, tally = search.problem, search.stack, search.stack.tally
    rows, weight = stack.rows[frame.start : frame.start + _size(own)], _weight(own.packed)
    frame.work_before, frame.floor = stack.work[0], own.low
    stack.work[0] += 1
    if len(rows) >= _SHARED_SIZE:
        mark_busy(search.table, own.key, True)
    for letter in range(len(tally)):
        tally[letter] = 0
    for row in rows:
        packed, held = problem.words[row].packed, problem.held[row]
        for i in range(len(held)):
            tally[held[i]] += packed

    count, in_two = 0, np.uint64(0)
    for letter in range(len(tally) - 1):
        if tally[letter] == own.packed and _splits(problem, rows, letter):
            # A letter that cannot miss is played at once. It costs nothing, and knowing its answer
            # cannot hurt, since she could ignore it.
            order[0], frame.letters, frame.fresh = (
                tally[letter] >> COUNT_BITS << _LETTER_BITS | np.uint64(63 - letter),
                1,
                1,
            )
            return
        useful = (tally[letter] != 0) & (tally[letter] != own.packed)
        order[np.uint64(count)] = tally[letter] >> COUNT_BITS << _LETTER_BITS | np.uint64(
            63 - letter
        )
        in_two |= np.uint64(useful) * (tally[letter] & COUNT_MASK) >> np.uint64(1)
        count += useful
    _sort_down(order, count)

    if not in_two:
        # Each letter tests one word, as in a family, so the heaviest words are tested first.
        frame.ceiling = frame.floor = _one_by_one(
            problem, rows, own.lives, stack.rows[frame.start + len(rows) :]
        )
        frame.chosen = _letter(order[0])
        return
    frame.floor = max(frame.floor, _if_first(order, count, signed(0), own))
    # A letter so rare that its miss costs more than its holders ever could is never best: she would
    # do better to play as if they were not there, and deal with one when it shows itself.
    frame.known, most_misses = count, min(count, len(rows)) - 1
    while own.lives == NO_LIMIT and count > 1:
        held = signed(order[count - 1] >> _LETTER_BITS)
        if weight - held <= held * most_misses:
            break
        count -= 1
    frame.letters = frame.fresh = min(count, search.width)


@helper
def _advance(search: Search, frame: Record, own: Record, order: Array, child: Record) -> bool:
    """Go on through the letters. True if `child` has to be answered first."""
    while frame.floor < frame.ceiling and frame.tried < frame.letters:
        letter, held = (
            _letter(_current(frame, order)),
            signed(_current(frame, order) >> _LETTER_BITS),
        )
        if frame.cursor < 0:
            if 0 < frame.tried < frame.fresh:
                if _ask_with_a_life_fewer(search, frame, own, held, child):
                    return True
                least = max(frame.fewer - held, _if_first(order, frame.known, frame.tried, own))
                if least >= frame.ceiling:  # both bounds only rise for the lighter letters after it
                    frame.lowest, frame.tried = min(frame.lowest, least), frame.fresh
                    continue
            _partition(search, frame, own, letter, held)
        if _next_class(search, frame, own, order, child):
            return True
        if frame.cursor >= 0:
            _conclude(search, frame, own, letter)
        frame.tried, frame.cursor = frame.tried + 1, -1
    return False


@helper
def _current(frame: Record, order: Array) -> np.uint64:
    """Letters that were put off stand after all the others."""
    ordered: np.uint64 = order[
        frame.tried + (frame.known - frame.fresh) * (frame.tried >= frame.fresh)
    ]
    return ordered


@helper
def _ask_with_a_life_fewer(
    search: Search, frame: Record, own: Record, held: int, child: Record
) -> bool:
    """Set frame.fewer to a lower bound on g(S, L - 1), which rules out many letters at once.

    After a miss she has L - 1 lives for S less the letter's holders. Her best play there is also a
    way to play S, that at worst loses all the holders too. So the miss class alone loses at least
    g(S, L - 1) less their weight. That says nothing of a letter far heavier than the ceiling, so
    the question waits for a lighter one.
    """
    whole = search.stack.classes[frame.first_class]
    worth_asking = own.lives > 1 and search.width == EVERY_LETTER and held // 8 <= frame.ceiling
    if frame.fewer == _NOT_ASKED and worth_asking:
        _describe(search.table, whole, own.place, own.check, own.packed, own.lives - 1)
        _look_up(search.table, whole)
        frame.fewer = _ASKED
        if whole.letter == BOUND and whole.low < frame.ceiling + held:
            _pose(
                child, frame.first_class, frame.start, frame.ceiling + held, frame.first_class + 1
            )
            return True
    if frame.fewer == _ASKED:
        frame.fewer = whole.low
    return False


@helper
def _next_class(search: Search, frame: Record, own: Record, order: Array, child: Record) -> bool:
    """Pose the next question about the letter's classes. False once it needs no more.

    In the first pass each class is asked only for its share, and one that another thread is working
    on is passed over. In the second, each is asked for all that is still lacking.
    """
    classes, count = search.stack.classes, frame.end_class - frame.first_class
    while frame.total < frame.ceiling and frame.cursor < 2 * count:
        again = frame.cursor >= count
        at = frame.first_class + frame.cursor - count * again
        part = classes[at]
        frame.cursor += 1
        if _size(part) >= _SHARED_SIZE:
            frame.total -= part.low
            _look_up(search.table, part)  # another thread may have been here since
            frame.total += part.low
        if part.letter != BOUND or frame.total >= frame.ceiling:
            continue
        if not again and _size(part) >= _SHARED_SIZE and is_busy(search.table, part.key):
            if at + 1 == frame.end_class and 0 < frame.tried < frame.fresh:
                order[frame.known + frame.letters - frame.fresh] = order[frame.tried]  # put it off
                frame.letters, frame.cursor = frame.letters + 1, -1
                return False
            continue
        ceiling = frame.ceiling - frame.total + part.low
        if not again and own.lives == NO_LIMIT and ceiling < UNBOUNDED >> 1:
            ceiling = min(
                ceiling, _share(classes[at : frame.end_class], frame.ceiling - frame.total)
            )
        if ceiling > part.low:
            _gather(search, frame, own, _letter(_current(frame, order)), part.answer)
            _pose(child, at, frame.start + _size(own), ceiling, frame.end_class)
            return True
    return False


@helper
def _share(parts: Array, lacking: int) -> int:
    """A little more than the first class's part of a total that would rule the letter out.

    A bound somewhat below a loss is far cheaper to prove than the loss itself, so a poor letter is
    refuted soonest by spreading the proof over its classes. This only orders the work.
    """
    shares, total = 0.0, float(lacking)
    for part in parts:
        shares += part.share * (part.letter == BOUND)
        total += part.low * (part.letter == BOUND)
    return signed(1.3 * total * parts[0].share / shares) + 1


@helper
def _conclude(search: Search, frame: Record, own: Record, letter: int) -> None:
    """The letter's total is now its loss, or else a bound that rules it out."""
    frame.lowest = min(frame.lowest, frame.total)
    if frame.total < frame.ceiling:
        frame.ceiling, frame.chosen = frame.total, letter
    if search.width < EVERY_LETTER:
        return
    # Being told a letter's answer for nothing cannot hurt, so its classes add up to a floor. With
    # lives, the miss class is known for one life fewer than she would then have, and is left out.
    informed = 0
    for part in search.stack.classes[frame.first_class : frame.end_class]:
        informed += part.low if part.lives == own.lives else 0
    frame.floor = max(frame.floor, informed)


@helper
def _partition(search: Search, frame: Record, own: Record, letter: int, held: int) -> None:
    """List the letter's classes that can cost anything, smallest first.

    The small ones are cheap to settle, and leave the largest the tightest ceiling.
    """
    problem, stack = search.problem, search.stack
    rows, answers = stack.rows[frame.start : frame.start + _size(own)], problem.answer[letter]
    met, place, check, packed = (
        0,
        own.place,
        own.check,
        own.packed,
    )  # the miss class is what is left
    for first in range(0, len(rows), 64):
        holders = ~_answering(rows, first, answers, 0) & ALL >> np.uint64(
            max(first + 64 - len(rows), 0)
        )
        while holders:
            row = rows[np.uint64(first + lowest_bit(holders))]
            holders &= holders - ONE
            word, sums = problem.words[row], stack.sums[answers[row]]
            stack.met[np.uint64(met)] = answers[row]
            met += sums.packed == 0
            sums.packed, sums.place, sums.check = (
                sums.packed + word.packed,
                sums.place + word.place,
                sums.check + word.check,
            )
            packed, place, check = packed - word.packed, place - word.place, check - word.check
    if packed:
        sums, stack.met[met] = stack.sums[0], 0
        sums.packed, sums.place, sums.check, met = packed, place, check, met + 1
    for i in range(1, met):
        answer, at = stack.met[i], i
        size = stack.sums[answer].packed & COUNT_MASK
        while at and stack.sums[stack.met[at - 1]].packed & COUNT_MASK > size:
            stack.met[at], at = stack.met[at - 1], at - 1
        stack.met[at] = answer

    frame.end_class, frame.cursor = frame.first_class, 0
    frame.total = _weight(own.packed) - held if own.lives == NO_LIMIT else 0
    for answer in stack.met[:met]:
        sums, part = stack.sums[answer], stack.classes[frame.end_class]
        lives = own.lives - (answer == 0 and own.lives != NO_LIMIT)
        if not _is_safe(signed(sums.packed & COUNT_MASK), lives):
            _describe(search.table, part, sums.place, sums.check, sums.packed, lives)
            part.answer, part.share = answer, _weight(part.packed) * _roughly_log2(_size(part))
            if answer == 0 and part.letter == BOUND:
                part.low = max(0, frame.fewer - held)
            frame.end_class += 1
        sums.packed = sums.place = sums.check = 0
    for part in stack.classes[frame.first_class : frame.end_class]:
        _look_up(search.table, part)
        frame.total += part.low


@helper
def _describe(
    table: Table, part: Record, place: np.uint64, check: np.uint64, packed: np.uint64, lives: int
) -> None:
    part.place, part.check, part.packed = place, check, packed
    part.lives, part.low, part.letter = lives, 0, BOUND
    if lives == 0:
        part.low, part.letter = _weight(packed), ANY_LETTER
    elif _is_safe(_size(part), lives):
        part.letter = ANY_LETTER
    else:
        part.bucket, part.key = locate(table, place, check, lives)


@helper
def _is_safe(size: int, lives: int) -> bool:
    """Each miss rules out a word, so no more words than lives cannot lose."""
    return size <= (1 if lives == NO_LIMIT else lives)


@helper
def _look_up(table: Table, part: Record) -> None:
    if part.letter == BOUND:
        value, part.letter = retrieve(table, part.bucket, part.key)
        part.low = max(part.low, value)


@helper
def _gather(search: Search, frame: Record, own: Record, letter: int, answer: int) -> None:
    """Copy one class's rows to just after the frame's own."""
    everyone, end = search.stack.rows, frame.start + _size(own)
    rows, answers = everyone[frame.start : end], search.problem.answer[letter]
    for first in range(0, len(rows), 64):
        members = _answering(rows, first, answers, answer)
        while members:
            everyone[np.uint64(end)] = rows[np.uint64(first + lowest_bit(members))]
            members &= members - ONE
            end += 1


@helper
def _answering(rows: Array, first: int, answers: Array, answer: int) -> np.uint64:
    """Which of the next 64 rows give this answer."""
    members = np.uint64(0)
    for i in range(min(first + 64, len(rows)) - 1, first - 1, -1):
        members += members + np.uint64(answers[rows[np.uint64(i)]] == answer)
    return members


@helper
def _pose(frame: Record, own: int, start: int, ceiling: int, first_class: int) -> None:
    frame.own, frame.start, frame.ceiling, frame.first_class = own, start, ceiling, first_class
    frame.chosen, frame.lowest, frame.letters, frame.tried, frame.cursor = (
        BOUND,
        UNBOUNDED,
        0,
        0,
        -1,
    )
    frame.fewer = _NOT_ASKED


@helper
def _if_first(order: Array, count: int, first: int, own: Record) -> int:
    """A floor, if this letter is guessed first.

    Even if the heaviest letters followed and no word held two of them, this much would miss them.
    """
    missing = total = max(0, _weight(own.packed) - signed(order[first] >> _LETTER_BITS))
    for i in range(count - 1 if own.lives == NO_LIMIT else min(count, own.lives) - 1):
        missing = max(0, missing - signed(order[i + (i >= first)] >> _LETTER_BITS))
        total += missing
    return total if own.lives == NO_LIMIT else missing


@helper
def _one_by_one(problem: Problem, rows: Array, lives: int, spare: Array) -> int:
    for i in range(len(rows)):
        at = i
        while at and problem.words[spare[at - 1]].packed < problem.words[rows[i]].packed:
            spare[at], at = spare[at - 1], at - 1
        spare[at] = rows[i]
    total = 0
    for misses in range(len(rows)):
        total += _weight(problem.words[spare[misses]].packed) * (
            misses if lives == NO_LIMIT else signed(misses >= lives)
        )
    return total


@helper
def _splits(problem: Problem, rows: Array, letter: int) -> bool:
    answers, i = problem.answer[letter], 1
    while i < len(rows) and answers[rows[i]] == answers[rows[0]]:
        i += 1
    return i < len(rows)


@helper
def _sort_down(values: Array, count: int) -> None:
    """By counting, with the upper half as working space, since that needs no branch."""
    copy = values[len(values) // 2 :]
    for i in range(count):
        copy[i] = values[i]
    for i in range(count):
        place = 0
        for other in range(count):
            place += signed(copy[other]) > signed(copy[i])
        values[np.uint64(place)] = copy[i]


@helper
def _roughly_log2(number: int) -> float:
    top = highest_bit(np.uint64(number))
    return top - 1 + number / (1 << top)


@helper
def _letter(ordered: np.uint64) -> int:
    return 63 - signed(ordered & np.uint64(63))


@helper
def _size(part: Record) -> int:
    return signed(part.packed & COUNT_MASK)


@helper
def _weight(packed: np.uint64) -> int:
    return signed(packed >> COUNT_BITS)
