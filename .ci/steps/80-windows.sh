# The crate compiles for Windows, on the oldest Rust that it supports. Nothing is run there.
target=x86_64-pc-windows-msvc
need_conda "rust=$oldest_rust" "rust-std-$target=$oldest_rust"
CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-target}/oldest-rust RUSTFLAGS="-D warnings" \
    cargo check --locked --target "$target"
