"""Minimax with alpha-beta cut-offs: can the guesser keep to a budget of misses?

The question has a yes or a no for its answer, which is alpha-beta with a null window: the
guesser's first winning letter ends her turn, and the setter's first winning answer ends his.
Each step below either settles the top frame or pushes a class of its words to be decided first.
"""

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import Record, helper, kernel, lowest_bit, popcount
from gpu_hangman.solvers.partition import ANY_LETTER
from gpu_hangman.solvers.worst_case import denial, lemmas, scans
from gpu_hangman.solvers.worst_case.stack import DENIAL_WORK, HIT, MISS, NEW, PROBE, Stack
from gpu_hangman.solvers.worst_case.transpositions import (
    NO_UPPER_BOUND,
    copy_lower_bound,
    retrieve,
    store,
)
from gpu_hangman.solvers.worst_case.word_table import WordTable

# What a step leaves to be done.
RECALLED, SETTLED, PUSHED, TRY_LETTERS, TRY_HITS, NEXT_HIT = range(6)


@kernel
def advance(listed: WordTable, stack: Stack, table: Array, log: Array, until_work: int) -> bool:
    """Search until the posed question is answered in `stack.known[0]`, and return True.

    Return False, ready to go on, when the meter reaches `until_work` or the log is full.
    """
    meter = stack.meter[0]
    while meter.work < until_work:
        if len(log) and log[lemmas.LOG_END] + lemmas.LONGEST_LEMMA > len(log):
            break
        depth = meter.depth
        frame, known = stack.frames[depth], stack.known[depth]
        meter.work += denial.WORK_PER_STEP + frame.end - frame.start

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
            store(table, known)
        if depth == 0:
            return True
        meter.depth -= 1
    return False


@helper
def _look_up(listed: WordTable, stack: Stack, table: Array, depth: int) -> int:
    frame, known = stack.frames[depth], stack.known[depth]
    rows = stack.rows[frame.start : frame.end]
    known.lower, known.upper, known.letter, known.effort = 0, NO_UPPER_BOUND, ANY_LETTER, 0
    if frame.budget < 0:
        return SETTLED  # lost, but `_expand` has to supply the lemma
    # Every miss removes a word, and the last word costs nothing.
    if len(rows) - 1 <= frame.budget:
        known.upper = len(rows) - 1
        return RECALLED
    scans.hash_rows(listed, rows, known)
    retrieve(table, known)
    return SETTLED if known.lower <= frame.budget < known.upper else RECALLED


@helper
def _expand(listed: WordTable, stack: Stack, log: Array, depth: int) -> int:
    """Settle a new frame by a rule that needs no search, or else choose how to search it."""
    frame, known = stack.frames[depth], stack.known[depth]
    rows = stack.rows[frame.start : frame.end]

    # m is monotone, so a family that is too large for the budget refutes any set that holds it.
    # With no lives left, one word is such a family.
    members = rows if frame.budget >= 0 else rows[:1]
    row, filler, fillers = scans.largest_family_among(listed, members, stack.tally)
    if popcount(fillers) - 1 > frame.budget:
        lemmas.claim_family(listed, log, known, row, filler, fillers)
        return SETTLED if frame.budget >= 0 else RECALLED
    frame.hard_row = row

    # A letter that splits the words and cannot miss is a best guess: it costs nothing, and by
    # monotonicity each of its classes is no harder than the whole.
    in_some, in_all = scans.count_letters(listed, rows, frame.uniform, stack.counts[depth])
    risky = in_some & ~in_all
    while in_all:
        letter = lowest_bit(in_all)
        if scans.splits(listed, rows, letter):
            frame.letter, frame.cursor = letter, frame.start
            return TRY_HITS
        frame.uniform |= 1 << letter
        in_all &= in_all - 1

    # Once all but one of the other letters are guessed, the last must fill every blank.
    if popcount(risky) - 1 <= frame.budget:
        known.upper, known.letter = popcount(risky) - 1, ANY_LETTER
        return SETTLED

    if _can_deny_all(listed, stack, depth):
        lemmas.claim_denial(listed, stack, log, depth)
        return SETTLED

    frame.unanswered = risky
    frame.cases = frame.probes = 0
    return TRY_LETTERS


@helper
def _take_result(listed: WordTable, stack: Stack, depth: int) -> int:
    """Act on the class that has just been decided."""
    frame, known = stack.frames[depth], stack.known[depth]
    child, result = stack.frames[depth + 1], stack.known[depth + 1]

    # A class that is too hard for the whole budget refutes the frame by monotonicity, whatever
    # letter is guessed. Every lost hit class is one, so only misses make the search branch.
    if result.lower > frame.budget:
        copy_lower_bound(result, known)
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
    lemmas.add_case(stack, depth)
    return TRY_LETTERS


@helper
def _can_deny_all(listed: WordTable, stack: Stack, depth: int) -> bool:
    """If no budget + 1 letters touch every word, the setter wins by denying them all.

    Letters that all the words hold in the same places are left out, as they are never guessed.
    """
    if depth and stack.frames[depth - 1].stage == MISS:
        return False  # it seldom works after a miss unless it worked before the miss
    frame = stack.frames[depth]
    rows = stack.rows[frame.start : frame.end]
    denial.begin(listed, rows, stack.denial, frame.budget + 1, frame.uniform)
    outcome = denial.decide(listed, rows, stack.denial, stack.counts[depth], DENIAL_WORK)
    stack.meter[0].work += stack.denial.state[0].work
    return outcome == denial.DENIED


@helper
def _try_letters(listed: WordTable, stack: Stack, log: Array, depth: int) -> int:
    """Push the next probe or miss class. If no letter is left to try, the frame is lost."""
    frame = stack.frames[depth]
    if not frame.unanswered:
        lemmas.claim_branch(stack, log, depth)
        return SETTLED
    # Move ordering: the commonest letter leaves the fewest words when it misses.
    letters = frame.probes if frame.probes else frame.unanswered
    frame.letter = scans.commonest(letters, stack.counts[depth])
    if frame.probes:
        frame.probes &= ~(1 << frame.letter)
        frame.stage, answer = PROBE, listed.positions[frame.hard_row, frame.letter]
    else:
        frame.stage, answer = MISS, 0
    return _push(listed, stack, depth, frame.start, answer)


@helper
def _try_hits(listed: WordTable, stack: Stack, depth: int, first: bool) -> int:
    """Push the letter's next hit class. If none is left, the letter wins the frame."""
    frame, known = stack.frames[depth], stack.known[depth]
    answer = 0
    if first:
        # A class with no more words than lives is won. Long words have thousands of those.
        while True:
            hits, lives = stack.rows[frame.cursor : frame.end], frame.budget + 1
            won = scans.gather_small_classes(listed, hits, frame.letter, lives, stack.tally)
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
def _push(listed: WordTable, stack: Stack, depth: int, start: int, answer: int) -> int:
    """Ask about the words from `start` on that give this answer to the frame's letter."""
    frame, child = stack.frames[depth], stack.frames[depth + 1]
    size = scans.gather_class(listed, stack.rows[start : frame.end], frame.letter, answer)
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
