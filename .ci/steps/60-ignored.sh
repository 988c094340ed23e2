# The tests that `cargo test` leaves out because they need time, memory, programs or outside data.
# One that needs the data says so by naming QUEENS_DATA in its #[ignore] reason.
tests_that_need_data() {
    find src tests -name '*.rs' -exec awk '
        /#\[ignore.*QUEENS_DATA/ { wanted = 1 }
        wanted && match($0, /fn [a-z0-9_]+/) { print substr($0, RSTART + 3, RLENGTH - 3); wanted = 0 }
    ' {} +
}

# The solvers that read the exported models. Debian 12 has no HiGHS.
need_debian coinor-cbc glpk-utils picosat minizinc
need_conda highs

skipped=()
if [[ ! -d $QUEENS_DATA ]]; then
    for test in $(tests_that_need_data); do
        leave_out "the test $test, as QUEENS_DATA ($QUEENS_DATA) is not a folder"
        skipped+=(--skip "$test")
    done
fi
cargo test --locked --tests -- --ignored "${skipped[@]}"
