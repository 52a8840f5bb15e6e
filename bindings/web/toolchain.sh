# Sourced by build and check, from this folder. Installs the npm packages, and a Rust that targets WebAssembly.

wasm=wasm32-unknown-unknown
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/../../target}

targets_wasm() {
    [ -d "$(rustc --print target-libdir --target $wasm 2>/dev/null)" ]
}

conda_rust=$CARGO_TARGET_DIR/wasm-rust
if ! targets_wasm && [ ! -x "$conda_rust/bin/rustc" ]; then
    RUSTUP_MAX_RETRIES=0 rustup target add $wasm 2>/dev/null || true
fi
if ! targets_wasm; then
    if [ ! -x "$conda_rust/bin/rustc" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: this Rust has no $wasm target. Run 'rustup target add $wasm', or install micromamba." >&2
            exit 2
        fi
        micromamba create --quiet --yes --prefix "$conda_rust" --channel conda-forge rust=1.96 rust-std-$wasm=1.96
    fi
    export PATH=$conda_rust/bin:$PATH
fi

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
