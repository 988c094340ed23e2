# The tests that `cargo test` leaves out because they need time, memory, programs or outside data.
# One that needs the data says so by naming QUEENS_DATA in its #[ignore] reason.
tests_that_need_data() {
    find src tests -name '*.rs' -exec awk '
        /#\[ignore.*QUEENS_DATA/ { wanted = 1 }
        wanted && match($0, /fn [a-z0-9_]+/) { print substr($0, RSTART + 3, RLENGTH - 3); wanted = 0 }
    ' {} +
}

# The solvers that read the exported models. Debian 12 has no HiGHS, and its clingo is in gringo.
need_debian coinor-cbc glpk-utils picosat cadical minisat minizinc gringo clasp minisat+
need_conda highs

# The checker of proofs.
need_crate veripb@3.0.2 --locked

# What compiles the TikZ, and what reads the PDF.
need_debian texlive-latex-base texlive-pictures poppler-utils

# The launcher that `--shard auto` is tested under.
need_debian openmpi-bin

# An OpenCL device that runs on the processor, and one that looks for races.
need_debian ocl-icd-libopencl1 pocl-opencl-icd oclgrind
end_of_preparation

skipped=()
# Gurobi and CPLEX solve small models without a licence.
if [[ $(uname -m) == x86_64 ]]; then
    need_python gurobipy cplex
else
    leave_out "the tests of Gurobi's and CPLEX's answers, which are set up for x86-64 alone"
    skipped+=(--skip answers::gurobi --skip answers::cplex)
fi
if ! unshare --map-root-user --mount mount -t tmpfs tmpfs /tmp 2>/dev/null; then
    leave_out "the test of full and read-only disks, as this user cannot mount a private tmpfs"
    skipped+=(--skip a_full_or_read_only_disk)
fi
if [[ ! -d $QUEENS_DATA ]]; then
    for test in $(tests_that_need_data); do
        leave_out "the test $test, as QUEENS_DATA ($QUEENS_DATA) is not a folder"
        skipped+=(--skip "$test")
    done
fi
cargo test --locked --tests -- --ignored "${skipped[@]}"
