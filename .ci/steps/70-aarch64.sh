# The kernels' tests on 64-bit Arm, under emulation, which is how NEON is tested on x86. A seed must
# give the same board there too. The compiler is the oldest that the crate supports.
if [[ $(uname -m) == aarch64 ]]; then
    echo "This machine is aarch64, so cargo test runs these tests without emulation."
    exit
fi

target=aarch64-unknown-linux-gnu
need_debian qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
need_conda "rust=$oldest_rust" "rust-std-$target=$oldest_rust"

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/oldest-rust
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo check --locked --target "$target" --all-targets
tests=(cargo test --locked --target "$target" --lib --no-default-features)
"${tests[@]}" --no-run
end_of_preparation

"${tests[@]}" -- simd:: count:: list:: search::tests::rows_around solve::tests::a_seed \
    --skip count::estimate --skip count::checkpoint
