import pickle

import pytest

import pyqueens as queens
from pyqueens import Puzzle


@pytest.mark.parametrize("kind", ["queens", "blocks", "regions"])
def test_hints_solve_what_generate_makes(kind):
    for made in queens.generate(8, kind=kind, limit=3, seed=1):
        assert list(queens.solutions(made)) == [made.solution]
        found = queens.hints(made)
        placed = made.queens + [square for step in found.steps for square in step.place]
        assert sorted(placed) == list(enumerate(made.solution))
        assert (found.has_one_solution, found.difficulty) == (True, made.difficulty)
        assert queens.hint(made) == found.steps[0]


def test_a_fresh_seed_is_kept_with_the_puzzle():
    made = queens.generate(9, kind="regions")
    assert queens.generate(9, kind="regions", seed=made.seed) == made
    copy = pickle.loads(pickle.dumps(made))
    assert (copy, copy.solution, copy.seed) == (made, made.solution, made.seed)


def test_benchmarks_and_refusals():
    assert len(queens.generate(50, given=20).queens) == 20
    assert len(queens.generate(10, open=0.3).blocks) == 70
    with pytest.raises(ValueError, match="one of kind, given and open"):
        queens.generate(8, given=1, open=0.5)
    with pytest.raises(queens.GaveUpError, match="no hard puzzle"):
        queens.generate(4, difficulty="hard")


def test_a_wrong_mark_comes_first_and_an_obstacle_is_named():
    puzzle = Puzzle(4, queens=[(0, 1)])
    mistake = queens.hint(puzzle, crossed=["d3"])
    assert (mistake.technique, mistake.place) == ("mistake", [(1, 3)])
    assert queens.hint([1, 3, 0, 2]) is None
    with pytest.raises(ValueError, match="several solutions"):
        queens.hint(8)
    assert queens.hints(3).obstacle.startswith("the puzzle has no solution")


def test_a_solvable_puzzle_has_no_core():
    assert queens.core(8) is None
    assert queens.core(Puzzle(8, queens=["a1", "b2", "e3"])).puzzle == Puzzle(8, ["a1", "b2"])


def test_a_trace_is_lazy_and_can_be_drawn():
    assert next(queens.trace(200)).square == (0, 0)
    frames = queens.draw(queens.trace(4, method="forward"), format="vector")
    assert frames.splitlines()[-1] == "1 3 0 2"


def test_figures_for_print(tmp_path):
    made = queens.generate(6, kind="regions", limit=2, seed=1)
    assert queens.draw(made, format="pdf", style="print", paper="letter").startswith(b"%PDF")
    assert "a &lt; b" in queens.draw(made, format="svg", title="a < b", numbered=True, per_row=1)
    assert queens.write_solutions(4, tmp_path / "a.tex", labels="chess", attacks=True) == 2
    assert "tikzpicture" in (tmp_path / "a.tex").read_text()
    with pytest.raises(TypeError, match="titel"):
        queens.draw(4, titel="x")
