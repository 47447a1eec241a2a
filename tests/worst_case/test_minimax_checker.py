"""The checker accepts true proofs, and gives the reason when it rejects one."""

import ast
import hashlib
import json
import random
from pathlib import Path

import pytest

import gpu_hangman as gh
from gpu_hangman.minimax import checker
from gpu_hangman.minimax.checker import ProofError, check_proof
from minimax_oracle import LATIN, dense_words, lives_needed, small_list

WORDS = ["bat", "bin", "cat", "din", "fin", "hat", "lad", "tat"]
TRIANGLE = ["ab", "bc", "ca"]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def signed(listed, **fields):
    """A proof with a right checksum, so that only its logic can be at fault."""
    proof = {
        "format": "gpu-hangman proof",
        "version": 1,
        "length": len(listed[0]),
        "words": len(listed),
        "words_sha256": sha256("".join(f"{word}\n" for word in listed)),
        **fields,
    }
    content = json.dumps(proof, ensure_ascii=False, separators=(",", ":"))
    return json.dumps({**proof, "checksum": sha256(content)})


def check(text, listed):
    return check_proof(text, lambda length: [word for word in listed if len(word) == length])


AT, IN = ["family", ".at", "bch"], ["family", ".in", "bdf"]
TRUE = {"lives": 4, "strategy": "at", "refutation": [AT, IN, ["branch", 3, [0, 1]]]}


def test_two_families_that_share_a_filler_do_not_add_up():
    assert lives_needed(WORDS) == 4
    with pytest.raises(ProofError, match=r"lemma 2 .* no case answers b"):
        check(signed(WORDS, **TRUE), WORDS)


def test_a_proof_written_from_the_manual_is_accepted():
    lemmas = [AT, IN, ["family", ".at", "ch"], ["family", ".in", "df"], ["branch", 2, [2, 3]]]
    lemmas.append(["branch", 3, [0, 1, 4]])
    assert check(signed(WORDS, **TRUE | {"refutation": lemmas}), WORDS) == (3, 4)
    denial = ["denial", 1, "abc", ["ab", "bc", "ca"]]
    assert check(signed(TRIANGLE, lives=2, strategy="a", refutation=[denial]), TRIANGLE) == (2, 2)


def test_the_manuals_example_is_what_the_solver_writes(tmp_path):
    manual = Path(__file__).resolve().parents[2] / "docs" / "worst-case.md"
    example = manual.read_text(encoding="utf-8").split("```json\n")[1].split("```")[0]
    listed = ["bat", "cat", "din", "fin"]
    gh.worst_case(listed, proofs=tmp_path)
    assert (tmp_path / "length-03.json").read_text() == example
    assert check(example, listed) == (3, 3)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": "other"}, "not a gpu-hangman proof"),
        ({"version": 2}, "version 1"),
        ({"length": 4}, "another word list"),
        ({"words": 7}, "count of words"),
        ({"lives": 0}, "runs out of lives"),
        ({"lives": 2, "strategy": "h" + "c" * 9}, "runs out of lives"),
        ({"lives": 4.5}, "whole number"),
        ({"strategy": "a"}, "ends early"),
        ({"strategy": "atb"}, "left over"),
        ({"strategy": "z"}, "tells nothing"),
        ({"strategy": ["at"]}, "not a string"),
        ({"refutation": []}, "forces 0 misses, not 3"),
        ({"refutation": [AT]}, "forces 2 misses, not 3"),
        ({"refutation": [["family", ".at", "bcht"]]}, "not a family"),
        ({"refutation": [["family", ".at", "bchh"]]}, "not a family"),
        ({"refutation": [["family", "bat", "cdfh"]]}, "not a family"),
        ({"refutation": [["family", ".at", "bchm"]]}, "'mat' is not in the list"),
        ({"refutation": [AT, IN, ["branch", 4, [0, 1]]]}, "too weak"),
        ({"refutation": [AT, ["branch", 3, [0, 1]]]}, "later lemma"),
        ({"refutation": [AT, ["branch", 3, [-1]]]}, "whole number"),
        ({"refutation": [AT, ["branch", 3, []]]}, "malformed"),
        ({"refutation": [["family", ".at", "b"], ["branch", 1, [0]]]}, "one word"),
        ({"refutation": [["denial", 3, "", ["bat"]]]}, "one word"),
        ({"refutation": [["denial", 3, "b", ["bat", "cat"]]]}, "leaves out a splitting"),
        ({"refutation": [["denial", 1, "bc", ["bat", "bat"]]]}, "was denied"),
        ({"refutation": [["denial", 2, "bc", ["bat", "cat"]]]}, "ends early"),
        ({"refutation": [["denial", 1, "bc", ["bat", "cat", "bat"]]]}, "left over"),
        ({"refutation": [["axiom", 3]]}, "no known form"),
        ({"refutation": None}, "malformed"),
    ],
)
def test_a_flawed_proof_is_rejected_with_its_reason(change, reason):
    with pytest.raises(ProofError, match=reason):
        check(signed(WORDS, **TRUE | change), WORDS)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder, listed = tmp_path_factory.mktemp("proofs"), dense_words(3, 40, 3, LATIN[:10])
    gh.worst_case(listed, proofs=folder)
    return (folder / "length-03.json").read_text(), listed


def test_every_truncation_and_every_changed_character_is_rejected(written):
    text, listed = written
    assert check(text, listed).lives == lives_needed(listed)
    for place, character in enumerate(text.rstrip()):
        other = "1" if character != "1" else "2"
        for damaged in text[:place], text[:place] + other + text[place + 1 :]:
            with pytest.raises(ProofError):
                check(damaged, listed)


def test_a_proof_is_rejected_for_another_list(written):
    text, listed = written
    for other in listed[1:], [*listed[1:], "zzz"], ["four"]:
        with pytest.raises(ProofError, match="another word list"):
            check(text, other)


def test_no_random_lemma_that_is_accepted_claims_too_much():
    strongest = 0
    for seed in range(300):
        rng = random.Random(seed)
        (listed,) = small_list(seed, [rng.choice([2, 3])]).values()
        letters, lemmas = sorted(set("".join(listed))), []
        for _ in range(60):
            word, misses = rng.choice(listed), rng.randint(0, 3)
            some = "".join(rng.sample(letters, rng.randint(1, len(letters))))
            pattern = word.replace(rng.choice(word), ".")
            fillers = "".join(c for c in some if pattern.replace(".", c) in listed)
            lemma = rng.choice(
                [
                    ["family", pattern, fillers],
                    ["denial", misses, some, rng.choices(listed, k=rng.randint(1, 4))],
                    ["branch", misses, rng.choices(range(len(lemmas) or 1), k=rng.randint(1, 5))],
                ]
            )
            try:
                forced = checker._check_lemmas([*lemmas, lemma], listed)
            except ProofError:
                continue
            assert forced < lives_needed(listed), (listed, lemmas, lemma)
            lemmas.append(lemma)
            strongest = max(strongest, forced)
    assert strongest >= 3


def test_the_checker_imports_nothing_of_the_solver():
    tree = ast.parse(Path(checker.__file__).read_text(encoding="utf-8"))
    imported = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    imported |= {a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names}
    ours = {name for name in imported if name.startswith(("gpu_hangman", "cpu_fallback"))}
    assert ours == {"gpu_hangman.errors"}
