"""Lower bounds, as lemmas that the search combines and a proof can quote.

A lemma says that m(W) >= v for some witness words W. By monotonicity it holds of every set that
contains W. The search keeps only v and the letters that the witnesses hold: the fewer those are,
the more guesses the one lemma answers.

When a proof is wanted, lemmas are appended to a log of integers, and known by where they start:

    FAMILY  v  n  a member's row, that member's filler, all the fillers as bits
    DENIAL  v  n  how many letters may be asked, those letters in order, the trail's rows
    BRANCH  v  n  the lemmas that answer the letters

where n is the count of the numbers after it.
"""

from gpu_hangman.core.bits import Array
from gpu_hangman.core.jit import Record, helper, popcount
from gpu_hangman.core.limits import MAX_ALPHABET
from gpu_hangman.solvers.worst_case import scans
from gpu_hangman.solvers.worst_case.stack import DENIAL_STEPS, Stack
from gpu_hangman.solvers.worst_case.word_table import WordTable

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
def claim_family(
    listed: WordTable, log: Array, known: Record, row: int, filler: int, fillers: int
) -> None:
    known.lower = popcount(fillers) - 1
    known.held = listed.words[row].letters | fillers
    if len(log):
        body = log[_append(log, known, FAMILY, 3) :]
        body[0], body[1], body[2] = row, filler, fillers


@helper
def claim_denial(listed: WordTable, stack: Stack, log: Array, depth: int) -> None:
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
            body[place] = scans.commonest(letters, stack.counts[depth])
            letters &= ~(1 << body[place])
        for step in range(len(trail)):
            body[1 + count + step] = trail[step]


@helper
def add_case(stack: Stack, depth: int) -> None:
    """Note the lemma of a lost miss class, which is one miss short of refuting the frame."""
    frame, result = stack.frames[depth], stack.known[depth + 1]
    case = stack.cases[depth, frame.cases]
    case.held, case.lemma = result.held, result.lemma
    frame.cases += 1
    # The setter can deny any letter that the witnesses lack and still have them all. So the case
    # answers every such letter, not only the one that was tried.
    frame.unanswered &= result.held


@helper
def claim_branch(stack: Stack, log: Array, depth: int) -> None:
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
