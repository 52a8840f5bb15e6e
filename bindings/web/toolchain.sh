# Sourced by build and check, from this folder or from ../npm. Installs that folder's npm packages, and a Rust that
# targets WebAssembly.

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

# build_engine PACKAGE FEATURES web|node FOLDER writes an engine and its JavaScript. Any more arguments go to Cargo.
build_engine() {
    local profiles=(--locked --config ../web/profiles.toml)
    # Deep recursion needs a large stack, and there is no thread to give it one.
    cargo rustc "${profiles[@]}" "${@:5}" --profile web --target $wasm \
        --package "$1" --lib --features "$2" -- -C link-arg=-zstack-size=$((64 << 20))
    cargo run --quiet "${profiles[@]}" --profile glue --package drought-web --bin glue \
        -- "$3" "$CARGO_TARGET_DIR/$wasm/web/${1/-/_}.wasm" "$4"
}

[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
