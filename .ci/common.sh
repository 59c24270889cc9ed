# shellcheck shell=bash
# Sourced by every step: strict mode, the project's root as the directory, and what the steps share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# All steps build in one place, so that each dependency is compiled once for each profile.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_INCREMENTAL=0

minimum_rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/sudoku-batch-ci
export PYTHON_TOOLS=$tools/python
export OLDEST_TOOLCHAIN=$tools/rust-$minimum_rust

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# Sets `scratch` to a new folder that goes when the step ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# Sets SUDOKU to a release build, unless it names a binary already.
build_release() {
    [[ -z ${SUDOKU-} ]] || return 0
    # With --workspace, the dependencies get the features that the Python wheel needs too, so it reuses this build.
    cargo build --release --locked --workspace --bin sudoku
    export SUDOKU=$CARGO_TARGET_DIR/release/sudoku
}

oldest_cargo() {
    PATH=$OLDEST_TOOLCHAIN/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/oldest cargo "$@"
}
