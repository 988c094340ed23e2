# What the steps share. Each need_* function installs only what is missing: Debian's packages into
# the system, and everything else into a cache folder outside the checkout.

cache=${QUEENS_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/queens-ci}
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

fail() {
    echo "error: $*" >&2
    exit 1
}

# Names a check that cannot run here, and why. The last lines of the run repeat it.
leave_out() {
    echo "Left out: $*" | tee -a "$left_out"
}

# A step calls this after what it installs and builds, and before what it tests. A whole run does the part
# above it ahead of time, in the background.
end_of_preparation() {
    [[ ! ${is_ahead-} ]] || exit 0
}

# alone NAME COMMAND... first waits for any other command that runs under that name.
alone() {
    mkdir -p "$cache"
    (flock 9; "${@:2}") 9>"$cache/$(basename "$1").lock"
}

# fill_once FOLDER COMMAND... runs the command that fills the folder, unless it has before.
fill_once() {
    fill() {
        if [[ ! -e $1/complete ]]; then
            rm -rf "$1"
            "${@:2}"
            touch "$1/complete"
        fi
    }
    alone "$1" fill "$@"
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo ${is_ahead:+--non-interactive} "$@"
    else
        fail "this needs root or sudo: $*"
    fi
}

# need_debian PACKAGE...
need_debian() {
    local package missing=()
    command -v dpkg-query >/dev/null || fail "only Debian's packages can be installed; needed: $*"
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    install_missing() {
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}"
    }
    ((${#missing[@]} == 0)) || alone debian install_missing
}

# The folder for a set of packages. It changes with the set, so an old install is never reused.
folder_for() {
    echo "$cache/$1-$(cksum <<<"$*" | cut -d' ' -f1)"
}

# need_conda PACKAGE... puts these programs from conda-forge first on the PATH.
need_conda() {
    local folder installer
    folder=$(folder_for conda "$@")
    create() {
        installer=$(command -v micromamba || command -v mamba || command -v conda) ||
            fail "micromamba is needed to install $*. It is a single program: unpack" \
                "bin/micromamba from conda-forge's package of that name into a folder on the PATH."
        MAMBA_ROOT_PREFIX=$cache/mamba alone conda \
            "$installer" create -q -y -p "$folder" --override-channels -c conda-forge "$@"
    }
    fill_once "$folder" create "$@"
    export PATH=$folder/bin:$PATH
}

# need_python PACKAGE... puts a Python with these packages first on the PATH.
need_python() {
    local folder
    folder=$(folder_for python "$@")
    create() {
        python3 -c 'import ensurepip' 2>/dev/null || need_debian python3 python3-venv
        python3 -m venv "$folder"
        "$folder/bin/pip" install -q --disable-pip-version-check "$@"
    }
    fill_once "$folder" create "$@"
    export PATH=$folder/bin:$PATH
}

# The machine's own Rust if it is new enough and has rustfmt and clippy, or else conda-forge's.
need_rust() {
    local version
    { command -v cc && command -v git; } >/dev/null || need_debian gcc libc6-dev git
    version=$(rustc --version 2>/dev/null | cut -d' ' -f2) || version=0
    if ! printf '%s\n' "$oldest_rust" "$version" | sort -CV ||
        ! { cargo fmt --version && cargo clippy --version; } &>/dev/null; then
        need_conda "rust=$oldest_rust"
    fi
}

# quick_release COMMAND... makes its release builds lightly optimised, and on every core.
quick_release() {
    CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
        CARGO_PROFILE_RELEASE_LTO=off "$@"
}

# need_wheel sets $wheel to the checkout's Python package, built once a run from its source
# distribution. It needs maturin on the PATH.
need_wheel() {
    local folder=$this_run/wheel
    if [[ ! -d $folder ]]; then
        maturin sdist --out "$folder"
        # Its files are dated 2006, so without -m cargo would take an earlier run's build as fresh.
        tar xzmf "$folder"/pyqueens-*.tar.gz -C "$folder"
        # Several tests count n = 20, so the library itself is optimised as for a release.
        local library="--config profile.release.package.queens"
        MATURIN_PEP517_ARGS="$library.opt-level=3 $library.codegen-units=1" \
            CARGO_TARGET_DIR=$cache/wheel quick_release pip wheel -q --disable-pip-version-check \
            --no-deps --wheel-dir "$folder" "$folder"/pyqueens-*/
    fi
    wheel=$(echo "$folder"/pyqueens-*.whl)
}

# need_crate NAME@VERSION [OPTION...] puts the programs of a crate first on the PATH. They are not optimised,
# which would take several times as long as all their runs.
need_crate() {
    local folder
    folder=$(folder_for crate "$1")
    fill_once "$folder" cargo install -q --debug --root "$folder" "$@" \
        --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0'
    export PATH=$folder/bin:$PATH
}

need_node() {
    if ! printf '%s\n' v20.19 "$(node --version 2>/dev/null)" | sort -CV; then
        need_conda "nodejs>=22"
    fi
}

# need_wasm puts a Rust that builds WebAssembly first on the PATH, with Node and wasm-bindgen.
need_wasm() {
    need_conda "rust=$oldest_rust" "rust-std-wasm32-unknown-unknown=$oldest_rust"
    need_node
    # The tools must be of the same version as the crate that they bind.
    need_crate "wasm-bindgen-cli@$(cargo pkgid wasm-bindgen | sed 's/.*@//')" --no-default-features \
        --bin wasm-bindgen --bin wasm-bindgen-test-runner
    CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/oldest-rust
    export CARGO_TARGET_DIR
}

# need_release_1 sets $release_1 to a folder that holds release 1's `source` and its binary, `queens`.
# That is built for its answers and not for its speed, so do not time it.
need_release_1() {
    local commit=9f25c16
    git cat-file -e "$commit^{commit}" 2>/dev/null ||
        fail "release 1 (commit $commit) is not in this clone; get it with: git fetch --unshallow"
    release_1=$cache/release-$commit
    create() {
        mkdir -p "$release_1/source"
        git archive "$commit" | tar xC "$release_1/source"
        quick_release cargo build -q --locked --release \
            --manifest-path "$release_1/source/Cargo.toml" --target-dir "$release_1/target"
        mv "$release_1/target/release/queens" "$release_1"
        rm -rf "$release_1/target"
    }
    fill_once "$release_1" create
}
