# ruff on all Python, and mypy on all but its tests.
python_files() { git ls-files --cached --others --exclude-standard '*.py' '*.pyi' "$@"; }
mapfile -t all < <(python_files)
mapfile -t typed < <(python_files ':!:tests/*' ':!:*/tests/*')

if ((${#all[@]} == 0)); then
    echo "The checkout has no Python to check."
    exit
fi

need_python ruff==0.17.8 mypy==2.5.0
export RUFF_CACHE_DIR=$cache/ruff MYPY_CACHE_DIR=$cache/mypy
ruff check "${all[@]}"
ruff format --check "${all[@]}"
if ((${#typed[@]} > 0)); then
    mypy --strict "${typed[@]}"
fi
