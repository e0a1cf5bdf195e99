#!/usr/bin/env bash
# Runs the driver for ten million calls and the mover for a million frames, then valgrind, AddressSanitizer, loom and ThreadSanitizer.
# Use `make soak`. Arguments choose among the parts: driver, mover, valgrind, address, loom and thread.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh

CC=${CC:-cc}
CARGO=${CARGO:-cargo}
HOST=$(rustc -vV | sed -n 's/^host: //p')

soak_driver() {
    GRAZE_CALLS=${GRAZE_CALLS:-10000000} $CARGO test --quiet --test driver every_export -- --nocapture
}

soak_mover() {
    GRAZE_FRAMES=${GRAZE_FRAMES:-1000000} $CARGO test --quiet --test api mover::play
}

soak_valgrind() {
    command -v valgrind >/dev/null || install_packages valgrind
    local source check=(valgrind --quiet --leak-check=full --error-exitcode=9)
    for source in tests/c/*.c; do
        echo "$source"
        "${check[@]}" "target/c/test-$(basename "$source" .c)" >/dev/null
    done
    "${check[@]}" target/c/unload target/release/libgraze2d.so 20
}

soak_address() {
    # Sanitizers are unstable, which RUSTC_BOOTSTRAP lets a stable compiler accept. Naming the target
    # keeps the flag from build scripts, and this build apart from the plain one.
    GRAZE_CALLS=100000 RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_INCREMENTAL=0 \
        $CARGO test --quiet --target "$HOST" --test driver
    # That has built the static library too.
    local source library=target/$HOST/debug/deps/libgraze2d.a program=target/$HOST/debug/c-test
    for source in tests/c/*.c; do
        echo "$source"
        $CC -std=c99 -g -fsanitize=address -Iinclude "$source" "$library" -lm -lpthread -ldl -o "$program"
        "$program" >/dev/null
    done
}

soak_loom() {
    $CARGO test --quiet --locked --manifest-path tests/loom/Cargo.toml --target-dir target/loom
}

soak_thread() {
    local rustlib
    rustlib=$(rustc --print sysroot)/lib/rustlib
    if ! compgen -G "$rustlib/$HOST/lib/*rt.tsan.*" >/dev/null; then
        skip "ThreadSanitizer, which this toolchain does not have"
        skipped=1
    elif [ ! -d "$rustlib/src/rust/library" ]; then
        skip "ThreadSanitizer, which needs the source of std: rustup component add rust-src"
        skipped=1
    else
        # std is built anew, because the sanitizer must see its locks or it reports false races.
        RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=thread CARGO_INCREMENTAL=0 \
            TSAN_OPTIONS="halt_on_error=1 suppressions='$PWD/tools/test/thread.supp'" \
            $CARGO test --quiet -Zbuild-std --target "$HOST" --test driver threads::
    fi
}

[ $# -gt 0 ] || set -- driver mover valgrind address loom thread
passed=
for part; do
    echo "== $part"
    skipped=
    "soak_$part"
    [ -n "$skipped" ] || passed+=" $part"
done
echo "passed:${passed:- nothing}"
