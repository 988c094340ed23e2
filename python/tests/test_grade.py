import pickle

import numpy as np
import pytest

import pyqueens as queens

EIGHT = queens.solutions_array(8)
COSTS = [[3, 1, 4, 1], [5, 9, 2, 6], [5, 3, 5, 8], [9, 7, 9.5, 3]]


def text(boards):
    return "".join(" ".join(map(str, board)) + "\n" for board in boards)


def test_every_kind_of_list_is_taken(tmp_path):
    (file := tmp_path / "a.txt").write_text(text(EIGHT))
    solutions = list(queens.solutions(8))
    matrices = np.array([solution.matrix() for solution in solutions])
    kinds = [EIGHT, EIGHT.tolist(), solutions, iter(solutions), set(solutions), matrices]
    for boards in [*kinds, text(EIGHT), text(EIGHT).encode(), file, str(file)]:
        grade = queens.grade(boards)
        assert grade and grade.complete and (grade.found, grade.expected) == (92, 92)
    assert str(queens.grade(file)) == f"{file}\tcomplete\t92 of 92"
    assert queens.grade(EIGHT[:8]).found == 8
    for board in [1, 3, 0, 2], solutions[0], matrices[0], [".Q..", "...Q", "Q...", "..Q."]:
        assert queens.grade(board, all=False).status == "valid"


def test_the_faults_are_named():
    grade = queens.grade([*EIGHT[3:], EIGHT[3], list(range(8))])
    assert not grade and grade.summary == "89 of 92: 3 missing, 1 repeated, 1 invalid"
    assert grade.missing == [tuple(columns) for columns in EIGHT[:3]]
    repeat = queens.RepeatedBoard(line=90, position=90, first_line=1, columns=tuple(EIGHT[3]))
    assert grade.repeated_boards == [repeat]
    assert [board.line for board in grade.invalid_boards] == [91]
    assert pickle.loads(pickle.dumps(grade)) == grade


def test_puzzles_rules_and_classes():
    puzzle = queens.Puzzle(8, queens=["d4"])
    assert queens.grade(queens.solutions(puzzle))
    assert queens.grade(queens.solutions_array(puzzle), puzzle)
    assert queens.grade(queens.solutions_array(7, rules="toroidal"), rules="toroidal")
    assert queens.grade(7 - queens.solutions_array(8, unique=True), unique=True)
    assert queens.grade([], 3) and queens.grade([], 4).missing_count == 2


def test_a_class(tmp_path):
    files = {"2": text(EIGHT), "10": text(EIGHT[1:]), "junk": "hello", "small": "1 3 0 2\n2 0 3 1"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "sub").mkdir()
    grades = queens.grade_files(tmp_path)
    assert [it.status for it in grades] == ["complete", "incomplete", "error", "complete", "error"]
    assert [it.usual_n for it in grades] == [None, None, None, 8, None]
    assert [it.summary for it in queens.grade_files(files)] == [it.summary for it in grades[:4]]
    listed = queens.grade_files([tmp_path / "2", tmp_path / "absent"], 8, all=False)
    assert [it.status for it in listed] == ["valid", "error"]
    assert queens.grade_files(tmp_path / "2", time_limit=0)[0].status == "unknown"


def test_refusals_name_the_cause(tmp_path):
    for words, call in {
        "grade_files": lambda: queens.grade(tmp_path),
        "board 2": lambda: queens.grade([[1, 3, 0, 2], [1, 3, 0, 9]]),
        "above 18": lambda: queens.grade([queens.solve(100)]),
        "from 0 to 32": lambda: queens.grade_files(tmp_path, 40),
        "all=True": lambda: queens.grade(EIGHT, all=False, unique=True),
        "weights are 4 x 4": lambda: queens.check(EIGHT[0], minimize=COSTS),
    }.items():
        with pytest.raises(ValueError, match=words):
            call()


def test_costs():
    assert str(queens.check([1, 3, 0, 2], minimize=COSTS)) == "valid: cost 21.5"
    assert queens.check([0, 1, 2, 3], maximize=COSTS).cost == 20
    assert queens.check([1, 3, 0, 2]).cost is None
    assert queens.grade(queens.solutions(4), minimize=COSTS).cost == 21.5
    assert queens.grade(queens.solutions(4), maximize=COSTS).cost == 24
