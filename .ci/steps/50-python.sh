# ruff on all Python, and mypy on all but its tests.
python_files() { git ls-files --cached --others --exclude-standard '*.py' '*.pyi' "$@"; }
mapfile -t all < <(python_files '*.ipynb')
mapfile -t typed < <(python_files ':!:tests/*' ':!:*/tests/*')

need_python $(grep -v '^#' python/requirements-dev.txt)
export RUFF_CACHE_DIR=$cache/ruff MYPY_CACHE_DIR=$cache/mypy
ruff check "${all[@]}"
ruff format --check "${all[@]}"
mypy --strict "${typed[@]}"
