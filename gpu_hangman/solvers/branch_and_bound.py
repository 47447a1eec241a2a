"""The search for the best guesser: the fewest mean mistakes, or the least chance to lose.

The guesser's *loss* on a set S of candidates is a total over its words, each counted by its weight.

    mistakes   f(S) = 0 for one word. Otherwise it is the least, over the letters that split S, of
               the miss class's weight plus f of every class.
    L lives    g(S, 0) is S's weight, and g(S, L) = 0 for one word. Otherwise it is the least of
               g(miss class, L - 1) plus g(K, L) of every hit class K.

`solve` asks for a set's least loss, if that is below a ceiling. If it is not, the answer is a lower
bound that reaches the ceiling. A letter's classes are settled one by one, each with a ceiling of
whatever the others leave of the best loss so far.

Several threads may ask the same question. They share the table, and put off a class or a letter
that another is working on, so they spread over the tree without any other talk.
"""

from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import ALL, MAX_ALPHABET, ONE, Array
from gpu_hangman.core.board import Board
from gpu_hangman.core.jit import Record, helper, highest_bit, kernel, lowest_bit, prefetch, signed
from gpu_hangman.solvers.partition import ANY_LETTER

NO_LIMIT = -1  # in place of a number of lives, where the loss is the mistakes
UNBOUNDED = 1 << 60
EVERY_LETTER = MAX_ALPHABET  # as a width
BOUND = -1  # in place of a letter: the loss is at least the value, and may be more
STOPPED = -2  # likewise: the search gave up

_SHARED_SIZE = 24  # a smaller set is quicker to solve twice than to put off
_NOT_ASKED, _ASKED = -1, -2
_LETTER_BITS = np.uint64(6)

# A *packed* weight has a number of words in its low bits, so that one addition sums both.
COUNT_BITS = np.uint64(23)
COUNT_MASK = np.uint64((1 << 23) - 1)

# A set of words is known by the sum of its words' 128 random bits.
WORD = np.dtype([("packed", "u8"), ("place", "u8"), ("check", "u8")])


class Problem(NamedTuple):
    """The words of one length. Read only, so that any number of searches can share one."""

    words: Array  # WORD [words]
    held: Array  # uint8 [words, length]: each word's distinct letters, then the alphabet's size
    answer: Array  # uint32 [alphabet, words]: the answer's number among that letter's; 0 is a miss
    answers: int  # the most that any letter has, the miss included


def new_problem(board: Board, seed: int = 0) -> Problem:
    """Boards that share a table need different seeds, or it would confuse their sets of rows."""
    answer = np.empty((board.alphabet_size, board.size), dtype=np.uint32)
    for letter, column in enumerate(board.positions.T):
        answer[letter] = np.unique(np.r_[np.uint64(0), column], return_inverse=True)[1][1:]
    words = np.zeros(board.size, dtype=WORD)
    random = np.random.default_rng(seed).integers(2**64, size=(2, board.size), dtype=np.uint64)
    words["place"], words["check"] = random
    held = np.sort(np.minimum(board.first_copies, board.alphabet_size), axis=1)
    return weighted(Problem(words, held, answer, int(answer.max()) + 1), board.weight)


def weighted(problem: Problem, weights: Array) -> Problem:
    words = problem.words.copy()
    words["packed"] = weights.astype(np.uint64) << COUNT_BITS | np.uint64(1)
    return problem._replace(words=words)


_BUCKET = 8  # cells: four entries, in one cache line
_AGES = 31
_BYTES_A_WORD = 1 << 18
_BUSY_CELLS = 1 << 14
# An entry's data: value, letter + 1 (7 bits), age (5), effort (5)
_VALUE, _LETTER, _AGE = np.uint64(17), np.uint64(10), np.uint64(5)


class Memo(NamedTuple):
    """The transposition table: what is known of each set, in fixed memory and without a lock.

    64 bits of a set's hash choose its bucket and another 64 recognise it, so a thousand million
    look-ups confuse two sets with a chance below 10**-9. An entry holds its data, and the data XOR
    those 64 bits. One that two threads wrote at once is therefore recognised by neither.
    """

    cells: Array  # uint64 [buckets * 8]
    busy: Array  # uint64: the sets that some thread is working on, as far as there is room
    generation: int  # entries of another are for other weights or another width, and never match


def table_for(words: int, most_bytes: int) -> Memo:
    """Few words get a small table, since every page that is touched has first to be cleared."""
    count = max(min(words * _BYTES_A_WORD, most_bytes) // 64, 1) * _BUCKET
    cells = np.zeros(count + _BUCKET, dtype=np.uint64)
    aligned = -cells.ctypes.data % 64 // 8
    return Memo(cells[aligned : aligned + count], np.zeros(_BUSY_CELLS, dtype=np.uint64), 0)


def front_of(table: Memo, most_bytes: int) -> Memo:
    """A smaller table in the same memory. Both can be in use: an entry knows its own set."""
    return table._replace(cells=table.cells[: most_bytes // 64 * _BUCKET])


def invalidated(table: Memo) -> Memo:
    """For new weights. The generations in between are for the widths."""
    return table._replace(generation=table.generation + MAX_ALPHABET + 1)


@helper
def locate(table: Memo, place: np.uint64, check: np.uint64, lives: int) -> tuple[int, np.uint64]:
    """Where a set's entry would be, and the bits that recognise it. The bucket is prefetched."""
    salt = np.uint64(table.generation * 128 + lives + 2) * np.uint64(0x9E3779B97F4A7C15)
    buckets = np.uint64(len(table.cells) // _BUCKET)
    bucket = signed(((place + salt) >> np.uint64(32)) * buckets >> np.uint64(32)) * _BUCKET
    prefetch(table.cells, bucket)
    return bucket, check ^ salt


@helper
def retrieve(table: Memo, bucket: int, key: np.uint64) -> tuple[int, int]:
    """A set's value, and its best letter or BOUND. An unknown set's loss is at least 0."""
    found = np.uint64(0)
    for way in range(0, _BUCKET, 2):
        data = table.cells[np.uint64(bucket + way)]
        found = max(found, data * np.uint64(table.cells[np.uint64(bucket + way + 1)] ^ data == key))
    return signed(found >> _VALUE), signed(found >> _LETTER & np.uint64(127)) - 1


@helper
def store(table: Memo, bucket: int, key: np.uint64, value: int, letter: int, work: int) -> None:
    """Overwrite the set's own entry, or one of another generation, or the cheapest to redo."""
    age, effort = (
        np.uint64(table.generation % _AGES),
        np.uint64(min(highest_bit(np.uint64(work) | ONE) + 1, 31)),
    )
    data = np.uint64(value) << _VALUE | np.uint64(letter + 1) << _LETTER | age << _AGE | effort
    chosen, least = bucket, np.uint64(64)
    for cell in range(bucket, bucket + _BUCKET, 2):
        old = table.cells[np.uint64(cell)]
        if table.cells[np.uint64(cell + 1)] ^ old == key:
            # Another thread may know more. An exact value sorts above an equal bound.
            chosen, data = cell, max(data, old) >> _AGE << _AGE | max(effort, old & np.uint64(31))
            break
        worth = (old & np.uint64(31)) * np.uint64(old >> _AGE & np.uint64(31) == age)
        chosen, least = cell if worth < least else chosen, min(least, worth)
    table.cells[np.uint64(chosen)], table.cells[np.uint64(chosen + 1)] = data, data ^ key


@helper
def mark_busy(table: Memo, key: np.uint64, busy: bool) -> None:
    table.busy[key >> np.uint64(50)] = key if busy else np.uint64(0)


@helper
def is_busy(table: Memo, key: np.uint64) -> bool:
    busy: bool = table.busy[key >> np.uint64(50)] == key
    return busy


# One class of a letter, or the set that a search begins with.
CLASS = np.dtype(
    [
        *WORD.descr,
        ("share", "f8"),  # a guess at its loss, in any unit
        ("bucket", "i8"),
        ("key", "u8"),
        ("answer", "i8"),
        ("lives", "i8"),
        ("low", "i8"),  # a lower bound on its loss
        ("letter", "i8"),  # if that bound is exact, its best letter; otherwise BOUND
    ]
)

# One question: what is the loss of a class, if that is below `ceiling`?
FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            "own",  # the class
            "start",  # of its rows
            "ceiling",  # the question's, until a letter does better; then that letter's loss
            "chosen",  # that letter
            "floor",  # no letter's loss is below this
            "lowest",  # the least of the bounds of the letters tried
            "fewer",  # a lower bound on the loss with one life fewer, once that is asked
            "known",  # how many letters split the set
            "letters",  # how many are to be tried
            "fresh",  # the first so many have not been put off
            "tried",
            "first_class",  # of the letter being tried
            "end_class",
            "cursor",  # counts through those classes twice
            "total",  # a lower bound on that letter's loss
            "work_before",
        )
    ]
)


class Workspace(NamedTuple):
    """One thread's working memory."""

    frames: Array  # FRAME [depth]
    order: Array  # uint64 [depth, 2 * alphabet]: a frame's letters, each under its weight
    classes: Array  # CLASS
    rows: Array  # uint32: each frame's, one after another
    tally: Array  # uint64 [alphabet + 1]: the packed weight that holds each letter
    sums: Array  # WORD [answers]: of each class; all zero between uses
    met: Array  # uint32 [answers + 1]
    work: Array  # int64 [1]: positions expanded


def new_workspace(problem: Problem) -> Workspace:
    alphabet, words = problem.answer.shape
    # Each level guesses a new letter, or else gives up a life and copies no row.
    depth = alphabet + 2
    frames = depth + MAX_ALPHABET
    # A level parts one class of the level above, so the classes in hand hardly outnumber the words.
    classes = min(depth * problem.answers, words + depth) + frames
    return Workspace(
        frames=np.zeros(frames, FRAME),
        order=np.zeros((frames, 2 * alphabet), np.uint64),
        classes=np.zeros(classes, CLASS),
        rows=np.zeros(depth * (words + 1), np.uint32),
        tally=np.zeros(alphabet + 1, np.uint64),
        sums=np.zeros(problem.answers, WORD),
        met=np.zeros(problem.answers + 1, np.uint32),
        work=np.zeros(1, np.int64),
    )


class SearchState(NamedTuple):
    problem: Problem
    table: Memo
    stack: Workspace
    width: int  # how many of the heaviest letters the guesser may choose from
    stop: Array
    answered: Array  # set once another thread has the answer
    until: int  # the work at which to stop


@kernel
def solve(search: SearchState, rows: Array, lives: int, ceiling: int) -> tuple[int, int]:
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
def _descend(search: SearchState) -> bool:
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
def _expand(search: SearchState, frame: Record, own: Record, order: Array) -> None:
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
            # cannot hurt, since the guesser could ignore it.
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
    # A letter so rare that its miss costs more than its holders ever could is never best: it is
    # better to play as if they were not there, and deal with one when it shows itself.
    frame.known, most_misses = count, min(count, len(rows)) - 1
    while own.lives == NO_LIMIT and count > 1:
        held = signed(order[count - 1] >> _LETTER_BITS)
        if weight - held <= held * most_misses:
            break
        count -= 1
    frame.letters = frame.fresh = min(count, search.width)


@helper
def _advance(search: SearchState, frame: Record, own: Record, order: Array, child: Record) -> bool:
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
    search: SearchState, frame: Record, own: Record, held: int, child: Record
) -> bool:
    """Set frame.fewer to a lower bound on g(S, L - 1), which rules out many letters at once.

    After a miss, L - 1 lives are left for S less the letter's holders. The best play there is also
    a way to play S, that at worst loses all the holders too. So the miss class alone loses at least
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
def _next_class(
    search: SearchState, frame: Record, own: Record, order: Array, child: Record
) -> bool:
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
def _conclude(search: SearchState, frame: Record, own: Record, letter: int) -> None:
    """The letter's total is now its loss, or else a bound that rules it out."""
    frame.lowest = min(frame.lowest, frame.total)
    if frame.total < frame.ceiling:
        frame.ceiling, frame.chosen = frame.total, letter
    if search.width < EVERY_LETTER:
        return
    # Being told a letter's answer for nothing cannot hurt, so its classes add up to a floor. With
    # lives, the miss class is known for one life fewer than there would then be, and is left out.
    informed = 0
    for part in search.stack.classes[frame.first_class : frame.end_class]:
        informed += part.low if part.lives == own.lives else 0
    frame.floor = max(frame.floor, informed)


@helper
def _partition(search: SearchState, frame: Record, own: Record, letter: int, held: int) -> None:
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
    table: Memo, part: Record, place: np.uint64, check: np.uint64, packed: np.uint64, lives: int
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
def _look_up(table: Memo, part: Record) -> None:
    if part.letter == BOUND:
        value, part.letter = retrieve(table, part.bucket, part.key)
        part.low = max(part.low, value)


@helper
def _gather(search: SearchState, frame: Record, own: Record, letter: int, answer: int) -> None:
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
