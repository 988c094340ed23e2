# The crate as a library user takes it, without the command.
cargo build --locked --no-default-features
