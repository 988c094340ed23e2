import copy
import io
import pickle
from collections.abc import Sequence

import matplotlib.image
import numpy as np
import pytest

import pyqueens as queens
from pyqueens import Puzzle, Solution


def test_it_is_a_sequence_of_ints():
    solution = queens.solve(4)
    assert isinstance(solution, Sequence) and type(solution[0]) is int
    assert (len(solution), solution[-1], solution[1:3]) == (4, 2, (3, 0))
    assert list(reversed(solution)) == [2, 0, 3, 1] and solution.index(0) == 2 and 3 in solution
    with pytest.raises(IndexError):
        solution[4]


def test_it_compares_and_hashes_as_a_tuple():
    first, second = queens.solutions(4)
    assert first < second and second >= first and first != second and first != "1302"
    assert first == (1, 3, 0, 2) and [1, 3, 0, 2] == first and first < (2,)
    assert {first, Solution([1, 3, 0, 2]), (1, 3, 0, 2)} == {first}


def test_it_pickles_with_its_puzzle_and_cost():
    puzzle = Puzzle(6, queens=[(0, 1)], blocks=[(1, 1)], banned_rising=[0])
    solution = queens.solve(puzzle, minimize=np.ones((6, 6)))
    for twin in pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution):
        assert (twin, twin.puzzle, twin.cost) == (solution, puzzle, 6)
    assert len({puzzle, pickle.loads(pickle.dumps(puzzle)), Puzzle(6)}) == 2
    assert eval(repr(puzzle)) == puzzle


def test_it_converts_to_numpy_and_stays_as_it_was():
    solution = queens.solve(4)
    assert np.array_equal(solution.matrix(), np.eye(4)[[1, 3, 0, 2]])
    assert np.asarray(solution, np.int64).tolist() == [1, 3, 0, 2]
    np.array(solution)[0] = 0
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(solution)[0] = 0
    assert solution == (1, 3, 0, 2)


def test_only_a_solution_can_be_one():
    with pytest.raises(ValueError, match="share a diagonal"):
        Solution([0, 1])
    with pytest.raises(ValueError, match="blocked"):
        Solution([1, 3, 0, 2], Puzzle(4, blocks=[(0, 1)]))


@pytest.mark.parametrize("n", [0, 1, 8, 128, 3_000_000])
def test_it_shows_in_a_bounded_size(n):
    solution = queens.solve(n)
    assert len(repr(solution)) < 400 and len(str(solution)) < 20_000
    picture = solution._repr_png_()
    assert len(picture) < 500_000 and matplotlib.image.imread(io.BytesIO(picture)).shape[1] <= 600


def test_it_prints_as_a_board():
    assert str(queens.solve(8)).count("♛") == 8


def test_the_copies_of_the_classes_add_up_to_the_count():
    for puzzle in Puzzle(8), Puzzle(9, queens=[(4, 4)]), Puzzle(7, blocks=[(0, 1)]):
        classes = list(queens.solutions(puzzle, unique=True))
        assert sum(solution.copies for solution in classes) == queens.count(puzzle)
        assert classes[0].columns.tolist() == list(classes[0])
