"""Proofs, and compact models."""

import pytest

import pyqueens as queens


def test_only_an_impossible_puzzle_leaves_a_proof(tmp_path):
    proof = tmp_path / "proof.pbp"
    assert queens.solve(6, proof=proof) == queens.solve(6)
    assert not list(tmp_path.iterdir())
    assert queens.report(queens.Puzzle(6, queens=[(0, 0)]), proof=str(proof)).status == "impossible"
    assert proof.read_text().endswith("end pseudo-Boolean proof;\n")
    with pytest.raises(ValueError, match="the ilp method writes no proof"):
        queens.solve(3, method="ilp", proof=proof)


def test_the_answer_to_a_compact_model_reads_back_with_its_puzzle():
    puzzle, answer = queens.Puzzle(4, queens=[(0, 1)]), "v x1 x2 x3 x4 -x5 -x6 x7 -x8"
    assert queens.export(puzzle, format="opb", compact=True).startswith("* #variable= 8 ")
    assert queens.check(answer, puzzle)
    assert queens.draw(answer, puzzle=puzzle, format="vector") == "1 3 0 2\n"
    assert queens.read(answer, puzzle=puzzle) == queens.read("1 3 0 2")
    with pytest.raises(ValueError, match="compact model.*puzzle="):
        queens.check(answer)
