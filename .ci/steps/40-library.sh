# The crate as a library user takes it, without the command.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --locked --no-default-features
