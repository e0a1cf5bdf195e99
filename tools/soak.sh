#!/usr/bin/env bash
# Runs the driver for ten million calls, then valgrind and AddressSanitizer. Use `make soak`.
# Arguments choose among the parts: driver, valgrind, address and thread. The last is not a default.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/common.sh

CC=${CC:-cc}
CARGO=${CARGO:-cargo}
HOST=$(rustc -vV | sed -n 's/^host: //p')

soak_driver() {
    GRAZE_CALLS=${GRAZE_CALLS:-10000000} $CARGO test --quiet --test driver every_export -- --nocapture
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

# Runs cargo with a sanitizer. Those are unstable, which RUSTC_BOOTSTRAP lets a stable compiler accept.
sanitized() {
    local sanitizer=$1 command=$2
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zsanitizer=$sanitizer" CARGO_INCREMENTAL=0 \
        $CARGO "$command" --quiet --target "$HOST" --target-dir "target/$sanitizer" "${@:3}"
}

soak_address() {
    GRAZE_CALLS=300000 sanitized address test --test driver
    # That has built the static library too.
    local source library
    library=$(ls -t "target/address/$HOST"/debug/deps/libgraze2d*.a | head -n 1)
    for source in tests/c/*.c; do
        echo "$source"
        $CC -std=c99 -g -fsanitize=address -Iinclude "$source" "$library" -lm -lpthread -ldl -o target/address/test
        target/address/test >/dev/null
    done
}

# The standard library must be instrumented too, so this needs its source (rust-src).
soak_thread() {
    sanitized thread test -Zbuild-std --test driver threads::
}

[ $# -gt 0 ] || set -- driver valgrind address
for part; do
    echo "== $part"
    "soak_$part"
done
echo "passed: $*"
