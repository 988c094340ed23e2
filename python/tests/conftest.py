import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def command():
    """Runs the `queens` command that `cargo test` has built."""
    program = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "queens"

    def run(*arguments):
        return subprocess.run(
            [program.resolve(), *map(str, arguments)], capture_output=True, text=True, check=False
        )

    return run
