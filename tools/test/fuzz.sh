#!/usr/bin/env bash
# Fuzzes each of the targets named after the first argument for that many seconds; see docs/testing.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=$1 out=$PWD/target/fuzz
shift

export PATH=$out/tools/bin:$PATH
command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --version 0.13.2 --locked --debug --root "$out/tools"

for target; do
    mkdir -p "$out/corpus/$target" "$out/findings/$target"
    # The core is safe Rust, so assertions find what a sanitizer would, and far sooner.
    RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir tests/fuzz --target-dir "$out" --sanitizer none --release \
        --debug-assertions --no-trace-compares --codegen-units 16 "$target" "$out/corpus/$target" -- \
        -artifact_prefix="$out/findings/$target/" -max_total_time="$seconds" -max_len=400 -len_control=0 \
        -timeout=60 -print_final_stats=1
done
