import pickle

import numpy as np
import pytest

import pyqueens as queens
from pyqueens import Puzzle

ROWS = ["AABB", "CABB", "CCDD", "CCDD"]


def test_every_verb_takes_rules(command):
    assert queens.count(13, rules="toroidal") == queens.count(Puzzle(13, rules="toroidal")) == 4524
    assert len(queens.solutions_array(11, rules="super")) == 44
    assert next(queens.solutions(10, rules="super")) == queens.solve(10, rules="super", first=True)
    assert queens.solve(1000, rules="toroidal") is None
    assert queens.estimate(12, rules="super").estimate == 156
    assert "wraps round" in queens.check(queens.solve(8), rules="toroidal").reason
    assert queens.export(5, rules="super") == command("export", 5, "--rules", "super").stdout
    assert "!" in queens.draw([1, 3, 0, 2], rules="super")
    with pytest.raises(ValueError, match="only the classic rules"):
        queens.count(13, rules="super", method="split")


@pytest.mark.parametrize(
    "given",
    [
        Puzzle(regions=ROWS),
        Puzzle(4, regions="\n".join(map(" ".join, ROWS))),
        Puzzle(regions=np.array([[ord(name) for name in row] for row in ROWS])),
        "\n".join(ROWS),
        ROWS,
        {"regions": ROWS},
        np.array([["ABCD".index(name) for name in row] for row in ROWS]),
    ],
)
def test_a_region_puzzle_is_the_same_in_any_form(given):
    solution = queens.solve(given)
    assert solution == (1, 3, 0, 2) and solution.puzzle == Puzzle(regions=ROWS)
    assert queens.count(given) == 1 and queens.check([1, 3, 0, 2], given)
    assert "share a region" in queens.check([2, 0, 3, 1], given).reason


def test_rules_and_regions_stay_with_a_solution():
    diagonal = queens.solve(Puzzle(regions=np.indices((6, 6))[0], queens=[(0, 0), (2, 2)]))
    assert queens.check(diagonal) and not queens.check(list(diagonal))
    for puzzle in Puzzle(regions=ROWS), Puzzle(11, rules="super"):
        twin = pickle.loads(pickle.dumps(queens.solve(puzzle)))
        assert twin.puzzle == eval(repr(puzzle)) == puzzle != Puzzle(puzzle.n)


def test_bad_regions_are_refused():
    with pytest.raises(ValueError, match="3 regions, but a 2 x 2"):
        Puzzle(regions=["AB", "CA"])
    with pytest.raises(ValueError, match="row 1 has 1 squares"):
        Puzzle(regions=["AB", "A"])


def test_read_takes_a_numbered_grid_as_solve_does():
    text = "1 1 2 2\n3 1 2 2\n3 3 4 4\n3 3 4 4"
    (puzzle,) = queens.read(text)
    assert puzzle.rules == "regions" and queens.solve(puzzle) == queens.solve(text) == (1, 3, 0, 2)
