#!/usr/bin/env bash
# fuzz.sh SECONDS TARGET...: fuzzes each target for that long, or until it has made FUZZ_RUNS runs; see docs/testing.md.
set -euo pipefail
cd "$(dirname "$0")/../.."
seconds=$1 out=$PWD/target/fuzz
shift

# The core is safe Rust, so assertions find what a sanitizer would, and far sooner. libFuzzer then needs only edge
# counters, which stable Rust can add. Naming the target keeps them out of the build scripts.
host=$(rustc -vV | sed -n 's/^host: //p')
RUSTFLAGS="-Cpasses=sancov-module $(printf -- '-Cllvm-args=-sanitizer-coverage-%s ' level=3 inline-8bit-counters pc-table)" \
    "${CARGO:-cargo}" build --locked --release --manifest-path tests/fuzz/Cargo.toml --target "$host" --target-dir "$out"

for target; do
    echo "== $target"
    mkdir -p "$out/corpus/$target" "$out/findings/$target"
    "$out/$host/release/$target" "$out/corpus/$target" -artifact_prefix="$out/findings/$target/" \
        -max_total_time="$seconds" -runs="${FUZZ_RUNS:--1}" -max_len=256 -len_control=0 \
        -entropic_scale_per_exec_time=1 -reload=0 -timeout=60 -verbosity=0 -print_final_stats=1
done
