import doctest
import importlib
import pkgutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import pyqueens

ROOT = Path(__file__).parents[2]


def test_the_docstrings_examples_run():
    names = [it.name for it in pkgutil.iter_modules(pyqueens.__path__, "pyqueens.")]
    modules = [pyqueens, *map(importlib.import_module, names)]
    results = [doctest.testmod(module, extraglobs=vars(pyqueens)) for module in modules]
    assert sum(it.attempted for it in results) > 10 and not any(it.failed for it in results)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/learn/grading.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("```", "\n")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    )
    assert result.attempted > 0 and result.failed == 0


def test_the_notebook_runs_and_shows_its_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "python/n-queens.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 5
    assert "39029188884" in str(outputs)
