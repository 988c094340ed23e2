import math

import numpy as np
import pytest

import pyqueens as queens


def test_counts_by_square_tally_the_list(tmp_path):
    puzzle = queens.Puzzle(9, queens=["c3"], blocks=["a9"])
    counts = queens.count_by_square(puzzle)
    assert np.array_equal(counts, sum(it.matrix(int) for it in queens.solutions(puzzle)))
    counts.draw(tmp_path / "counts.csv")
    assert np.array_equal(np.loadtxt(tmp_path / "counts.csv", delimiter=","), counts)
    assert counts.draw(format="png", title="Nine").startswith(b"\x89PNG")


def test_shares_add_up_to_one_in_each_row():
    shares = queens.estimate_by_square(40, time_limit=0.2)
    assert np.allclose(shares.squares.sum(axis=1), 1, atol=0.01) and shares[0, 0] < shares[0, 20]


def test_a_huge_estimate_has_logarithms():
    found = queens.estimate(250, time_limit=0)
    assert found.estimate == found.seconds == math.inf
    assert 389 < found.log10_low < found.log10 < found.log10_high < 392


def test_samples_repeat_and_say_when_they_are_not_exact():
    assert queens.sample(12, seed=1) == queens.sample(12, seed=1, limit=2)[0]
    assert (queens.sample(3), queens.sample(3, limit=2)) == (None, [])
    with pytest.warns(UserWarning, match="nearly uniform"):
        assert queens.check(queens.sample(50))


def test_a_heat_map_comes_with_its_total():
    counts, shares = queens.count_by_square(6), queens.estimate_by_square(8, time_limit=0.2)
    assert (counts.count, counts.estimate, shares.count) == (4, None, None)
    assert 60 < shares.estimate.estimate < 130
    assert counts.draw(format="text").split()[:6] == ["0", "1", "1", "1", "1", "0"]
