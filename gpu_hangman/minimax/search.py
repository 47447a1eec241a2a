"""Minimax with alpha-beta cut-offs: can the guesser keep to a budget of misses?

The question has a yes or a no for its answer, which is alpha-beta with a null window: the guesser
stops at the first winning letter, and the setter at the first winning answer. Each step of
`advance` either settles the top frame or pushes a class of its words to be decided first.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from gpu_hangman.core.bits import MAX_ALPHABET, Array
from gpu_hangman.core.jit import Record, helper, kernel, lowest_bit, popcount
from gpu_hangman.minimax import always_no, word_sets
from gpu_hangman.minimax.word_sets import ENTRY, NO_UPPER_BOUND, SLICE, WORK_PER_STEP, WordIndex
from gpu_hangman.solvers.partition import ANY_LETTER
from gpu_hangman.solvers.schedule import ShouldStop

MAX_DEPTH = MAX_ALPHABET + 2  # each level guesses a new letter
DENIAL_WORK = 1 << 18  # the most that a frame spends on the always-no game
DENIAL_STEPS = DENIAL_WORK // WORK_PER_STEP + 2
TABLE_BYTES = 128 << 20
LOG_BYTES = 512 << 20

# What a step leaves to be done.
RECALLED, SETTLED, PUSHED, TRY_LETTERS, TRY_HITS, NEXT_HIT = range(6)

# A frame's stage: which kind of class, if any, the frame above it is deciding.
NEW, MISS, PROBE, HIT = range(4)

# One question: is m(rows[start:end]) <= budget? A frame reorders its rows, so that each class it
# asks about is a slice of its own slice.
FRAME = np.dtype(
    [
        (name, "i8")
        for name in (
            "start",
            "end",
            "budget",
            "stage",
            "work_before",
            "uniform",  # letters known to tell none of the words apart
            "letter",  # the guess being tried
            "cursor",  # the rows before this are in classes of that guess that are won
            "hard_row",  # a member of the largest family
            "probes",  # its letters that are still to be probed
            "unanswered",  # splitting letters that no case answers yet
            "cases",  # how many misses have been found fatal
        )
    ]
)

CASE = np.dtype([("held", "i8"), ("lemma", "i8")])

METER = np.dtype([("depth", "i8"), ("work", "i8"), ("nodes", "i8")])


class Stack(NamedTuple):
    """The search's working memory. It is explicit, so a search can pause and be resumed."""

    meter: Array  # METER [1]
    frames: Array  # FRAME [depth]
    known: Array  # ENTRY [depth]: the bounds on each frame's set
    counts: Array  # int32 [depth, alphabet]: how many of a frame's words hold each letter
    cases: Array  # CASE [depth, alphabet]: the lemmas that make a frame's misses fatal
    rows: Array  # int32 [words]
    tally: Array  # int32, counters for families or for classes; all zero between uses
    denial: always_no.Denial


def _new_stack(listed: WordIndex) -> Stack:
    words, alphabet = listed.positions.shape
    return Stack(
        meter=np.zeros(1, METER),
        frames=np.zeros(MAX_DEPTH, FRAME),
        known=np.zeros(MAX_DEPTH, ENTRY),
        counts=np.zeros((MAX_DEPTH, alphabet), np.int32),
        cases=np.zeros((MAX_DEPTH, alphabet), CASE),
        rows=np.zeros(words, np.int32),
        tally=np.zeros(max(len(listed.memberships), word_sets.SLOTS_PER_WORD * words), np.int32),
        denial=always_no.new_denial(DENIAL_STEPS),
    )


class Decision(NamedTuple):
    """lower <= m <= upper, narrow enough to answer the question that was asked."""

    lower: int
    upper: int
    letter: int  # a guess that keeps to `upper`, or ANY_LETTER
    lemma: int  # the place in the log of the reason for `lower`


class Solver:
    """Answers questions about one game, and remembers what it learns. One thread at a time.

    It runs the compiled search in short slices, so that it can always be stopped.
    """

    def __init__(
        self, listed: WordIndex, *, table_bytes: int = TABLE_BYTES, log: bool = False
    ) -> None:
        self.listed = listed
        self.table_bytes = table_bytes  # the table grows as it fills, up to this
        self.table = word_sets.new_transpositions(table_bytes)
        self.log = np.zeros(2 * LONGEST_LEMMA if log else 0, np.int64)
        self.log[LOG_END : LOG_END + 1] = LOG_END + 1
        self._stack = _new_stack(listed)

    @property
    def nodes(self) -> int:
        """How many positions have been searched, not counting those that the table answered."""
        return int(self._stack.meter[0]["nodes"])

    def decide(
        self, rows: Array, misses: int, stopped: ShouldStop, work_limit: float = math.inf
    ) -> Decision | None:
        """Is m(rows) <= misses? None if stopped, or out of allowed work or room in the log."""
        meter = self._stack.meter[0]
        last_work = int(meter["work"]) + work_limit
        self._pose(rows, misses)
        while not stopped() and meter["work"] < last_work and self._make_room():
            until = int(min(meter["work"] + SLICE, last_work))
            if advance(self.listed, self._stack, self.table, self.log, until):
                known = self._stack.known[0]
                return Decision(*(int(known[name]) for name in Decision._fields))
        return None

    def _pose(self, rows: Array, misses: int) -> None:
        """Drop any unfinished search, and put the question in the first frame."""
        self._stack.rows[: len(rows)] = rows
        self._stack.meter["depth"] = 0
        root = self._stack.frames[0]
        root["start"], root["end"], root["budget"] = 0, len(rows), misses
        root["stage"], root["uniform"] = NEW, 0

    def _make_room(self) -> bool:
        if 2 * self.nodes > self.table.size and 2 * self.table.nbytes <= self.table_bytes:
            self.table = word_sets.doubled(self.table)
        if len(self.log) and self.log[LOG_END] + LONGEST_LEMMA > len(self.log):
            if 2 * self.log.nbytes > LOG_BYTES:
                return False
            self.log = np.concatenate([self.log, np.zeros_like(self.log)])
        return True


@cache
def compile_search() -> None:
    """Compile the search, or load it from the cache, so that no timeout is spent on that."""
    Solver(word_sets.smallest_word_index()).decide(np.arange(1), 0, lambda: False)


@kernel
def advance(listed: WordIndex, stack: Stack, table: Array, log: Array, until_work: int) -> bool:
    """Search until the posed question is answered in `stack.known[0]`, and return True.

    Return False, ready to go on, when the meter reaches `until_work` or the log is full.
    """
    meter = stack.meter[0]
    while meter.work < until_work:
        if len(log) and log[LOG_END] + LONGEST_LEMMA > len(log):
            break
        depth = meter.depth
        frame, known = stack.frames[depth], stack.known[depth]
        meter.work += WORK_PER_STEP + frame.end - frame.start

        if frame.stage == NEW:
            frame.work_before = meter.work
            step = _look_up(listed, stack, table, depth)
            if step != RECALLED:
                meter.nodes += 1
                step = _expand(listed, stack, log, depth)
        else:
            step = _take_result(listed, stack, depth)
        if step == TRY_LETTERS:
            step = _try_letters(listed, stack, log, depth)
        elif step != RECALLED and step != SETTLED:
            step = _try_hits(listed, stack, depth, step == TRY_HITS)

        if step == PUSHED:
            meter.depth += 1
            continue
        if step == SETTLED:
            _note_effort(known, meter.work - frame.work_before)
            word_sets.store(table, known)
        if depth == 0:
            return True
        meter.depth -= 1
    return False


@helper
def _look_up(listed: WordIndex, stack: Stack, table: Array, depth: int) -> int:
    frame, known = stack.frames[depth], stack.known[depth]
    rows = stack.rows[frame.start : frame.end]
    known.lower, known.upper, known.letter, known.effort = 0, NO_UPPER_BOUND, ANY_LETTER, 0
    if frame.budget < 0:
        return SETTLED  # lost, but `_expand` has to supply the lemma
    # Every miss removes a word, and the last word costs nothing.
    if len(rows) - 1 <= frame.budget:
        known.upper = len(rows) - 1
        return RECALLED
    word_sets.hash_rows(listed, rows, known)
    word_sets.retrieve(table, known)
    return SETTLED if known.lower <= frame.budget < known.upper else RECALLED


@helper
def _expand(listed: WordIndex, stack: Stack, log: Array, depth: int) -> int:
    """Settle a new frame by a rule that needs no search, or else choose how to search it."""
    frame, known = stack.frames[depth], stack.known[depth]
    rows = stack.rows[frame.start : frame.end]

    # m is monotone, so a family that is too large for the budget refutes any set that holds it.
    # With no lives left, one word is such a family.
    members = rows if frame.budget >= 0 else rows[:1]
    row, filler, fillers = word_sets.largest_family_among(listed, members, stack.tally)
    if popcount(fillers) - 1 > frame.budget:
        _claim_family(listed, log, known, row, filler, fillers)
        return SETTLED if frame.budget >= 0 else RECALLED
    frame.hard_row = row

    # A letter that splits the words and cannot miss is a best guess: it costs nothing, and by
    # monotonicity each of its classes is no harder than the whole.
    in_some, in_all = word_sets.count_letters(listed, rows, frame.uniform, stack.counts[depth])
    risky = in_some & ~in_all
    while in_all:
        letter = lowest_bit(in_all)
        if word_sets.splits(listed, rows, letter):
            frame.letter, frame.cursor = letter, frame.start
            return TRY_HITS
        frame.uniform |= 1 << letter
        in_all &= in_all - 1

    # Once all but one of the other letters are guessed, the last must fill every blank.
    if popcount(risky) - 1 <= frame.budget:
        known.upper, known.letter = popcount(risky) - 1, ANY_LETTER
        return SETTLED

    if _can_deny_all(listed, stack, depth):
        _claim_denial(listed, stack, log, depth)
        return SETTLED

    frame.unanswered = risky
    frame.cases = frame.probes = 0
    return TRY_LETTERS


@helper
def _take_result(listed: WordIndex, stack: Stack, depth: int) -> int:
    """Act on the class that has just been decided."""
    frame, known = stack.frames[depth], stack.known[depth]
    child, result = stack.frames[depth + 1], stack.known[depth + 1]

    # A class that is too hard for the whole budget refutes the frame by monotonicity, whatever
    # letter is guessed. Every lost hit class is one, so only misses make the search branch.
    if result.lower > frame.budget:
        word_sets.copy_lower_bound(result, known)
        return SETTLED
    if frame.stage == PROBE:
        return TRY_LETTERS
    if result.upper <= child.budget:
        frame.cursor = child.end
        return TRY_HITS if frame.stage == MISS else NEXT_HIT

    # The miss is fatal. If it was the commonest letter's, the frame is probably lost, and probably
    # within a hit class of its hardest word. Probing those first finds a short refutation.
    if frame.cases == 0:
        frame.probes = listed.words[frame.hard_row].letters & frame.unanswered
    _add_case(stack, depth)
    return TRY_LETTERS


@helper
def _can_deny_all(listed: WordIndex, stack: Stack, depth: int) -> bool:
    """If no budget + 1 letters touch every word, the setter wins by denying them all.

    Letters that all the words hold in the same places are left out, as they are never guessed.
    """
    if depth and stack.frames[depth - 1].stage == MISS:
        return False  # it seldom works after a miss unless it worked before the miss
    frame = stack.frames[depth]
    rows = stack.rows[frame.start : frame.end]
    always_no.begin(listed, rows, stack.denial, frame.budget + 1, frame.uniform)
    outcome = always_no.decide(listed, rows, stack.denial, stack.counts[depth], DENIAL_WORK)
    stack.meter[0].work += stack.denial.state[0].work
    return outcome == always_no.DENIED


@helper
def _try_letters(listed: WordIndex, stack: Stack, log: Array, depth: int) -> int:
    """Push the next probe or miss class. If no letter is left to try, the frame is lost."""
    frame = stack.frames[depth]
    if not frame.unanswered:
        _claim_branch(stack, log, depth)
        return SETTLED
    # Move ordering: the commonest letter leaves the fewest words when it misses.
    letters = frame.probes if frame.probes else frame.unanswered
    frame.letter = word_sets.commonest(letters, stack.counts[depth])
    if frame.probes:
        frame.probes &= ~(1 << frame.letter)
        frame.stage, answer = PROBE, listed.positions[frame.hard_row, frame.letter]
    else:
        frame.stage, answer = MISS, 0
    return _push(listed, stack, depth, frame.start, answer)


@helper
def _try_hits(listed: WordIndex, stack: Stack, depth: int, first: bool) -> int:
    """Push the letter's next hit class. If none is left, the letter wins the frame."""
    frame, known = stack.frames[depth], stack.known[depth]
    answer = 0
    if first:
        # A class with no more words than lives is won. Long words have thousands of those.
        while True:
            hits, lives = stack.rows[frame.cursor : frame.end], frame.budget + 1
            won = word_sets.gather_small_classes(listed, hits, frame.letter, lives, stack.tally)
            frame.cursor += won
            if 2 * won <= len(hits):  # another pass would find few of those that this one missed
                break
        # Move ordering: the hardest word's class, if it is left, is the likeliest to be lost.
        answer = listed.positions[frame.hard_row, frame.letter]
    if frame.cursor == frame.end:
        known.upper, known.letter = frame.budget, frame.letter
        return SETTLED
    frame.stage = HIT
    if not answer:
        answer = listed.positions[stack.rows[frame.cursor], frame.letter]
    return _push(listed, stack, depth, frame.cursor, answer)


@helper
def _push(listed: WordIndex, stack: Stack, depth: int, start: int, answer: int) -> int:
    """Ask about the words from `start` on that give this answer to the frame's letter."""
    frame, child = stack.frames[depth], stack.frames[depth + 1]
    size = word_sets.gather_class(listed, stack.rows[start : frame.end], frame.letter, answer)
    child.start, child.end, child.stage = start, start + size, NEW
    child.budget = frame.budget - (answer == 0)
    child.uniform = frame.uniform | 1 << frame.letter
    return PUSHED


@helper
def _note_effort(known: Record, work: int) -> None:
    bits = 1
    while work >> bits:
        bits += 1
    known.effort = max(known.effort, bits)


# Lower bounds are lemmas, which the search combines and a proof can quote.
#
# A lemma says that m(W) >= v for some witness words W. By monotonicity it holds of every set that
# contains W. The search keeps only v and the letters that the witnesses hold: the fewer those are,
# the more guesses the one lemma answers.
#
# When a proof is wanted, lemmas are appended to a log of integers, and known by where they start:
#
#     FAMILY  v  n  a member's row, that member's filler, all the fillers as bits
#     DENIAL  v  n  how many letters may be asked, those letters in order, the trail's rows
#     BRANCH  v  n  the lemmas that answer the letters
#
# where n is the count of the numbers after it.

FAMILY, DENIAL, BRANCH = range(3)
HEAD = 3  # the numbers before a lemma's body
LOG_END = 0  # log[LOG_END] is the first free place. An empty array keeps no log.
LONGEST_LEMMA = HEAD + 1 + MAX_ALPHABET + DENIAL_STEPS


@helper
def _append(log: Array, known: Record, kind: int, size: int) -> int:
    """Append the lemma behind `known.lower`, and return the place for its body."""
    start: int = log[LOG_END]
    known.lemma = start
    log[start], log[start + 1], log[start + 2] = kind, known.lower, size
    log[LOG_END] = start + HEAD + size
    return start + HEAD


@helper
def _claim_family(
    listed: WordIndex, log: Array, known: Record, row: int, filler: int, fillers: int
) -> None:
    known.lower = popcount(fillers) - 1
    known.held = listed.words[row].letters | fillers
    if len(log):
        body = log[_append(log, known, FAMILY, 3) :]
        body[0], body[1], body[2] = row, filler, fillers


@helper
def _claim_denial(listed: WordIndex, stack: Stack, log: Array, depth: int) -> None:
    """The always-no game has just shown that the setter can outlast the frame's budget."""
    frame, known = stack.frames[depth], stack.known[depth]
    trail = stack.denial.trail[: stack.denial.state[0].steps]
    known.lower, known.held = frame.budget + 1, 0
    for row in trail:
        known.held |= listed.words[row].letters
    if len(log):
        letters = known.held & ~frame.uniform
        count = popcount(letters)
        body = log[_append(log, known, DENIAL, 1 + count + len(trail)) :]
        body[0] = count
        for place in range(1, 1 + count):
            body[place] = word_sets.commonest(letters, stack.counts[depth])
            letters &= ~(1 << body[place])
        for step in range(len(trail)):
            body[1 + count + step] = trail[step]


@helper
def _add_case(stack: Stack, depth: int) -> None:
    """Note the lemma of a lost miss class, which is one miss short of refuting the frame."""
    frame, result = stack.frames[depth], stack.known[depth + 1]
    case = stack.cases[depth, frame.cases]
    case.held, case.lemma = result.held, result.lemma
    frame.cases += 1
    # The setter can deny any letter that the witnesses lack and still have them all. So the case
    # answers every such letter, not only the one that was tried.
    frame.unanswered &= result.held


@helper
def _claim_branch(stack: Stack, log: Array, depth: int) -> None:
    """Every splitting letter has a case, so the frame's budget is not enough."""
    frame, known, cases = stack.frames[depth], stack.known[depth], stack.cases[depth]
    known.lower, known.held = frame.budget + 1, 0
    # Drop each case that the others make needless. That shrinks both `held` and the proof.
    kept, unanswered = 0, ~frame.uniform
    for index in range(frame.cases):
        without = unanswered
        for later in range(index + 1, frame.cases):
            without &= cases[later].held
        if without:
            unanswered &= cases[index].held
            known.held |= cases[index].held
            cases[kept].lemma = cases[index].lemma
            kept += 1
    if len(log):
        body = log[_append(log, known, BRANCH, kept) :]
        for index in range(kept):
            body[index] = cases[index].lemma
