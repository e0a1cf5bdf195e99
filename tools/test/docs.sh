#!/usr/bin/env bash
# Builds and runs every C, C++ and Rust block in the README and docs/. tools/csharp/test.sh runs those in C#.
# A C block without a main function is the body of one.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
out=target/docs
extract_code $out

# build_and_run SOURCE COMPILER...
build_and_run() {
    echo "== $1"
    "${@:2}" "${STRICT[@]}" -Iinclude "$1" target/release/libgraze2d.a -lm -lpthread -ldl -o $out/program
    run_code "$1" $out/program
}

for block in $out/*.c; do
    if ! grep -q 'int main' "$block"; then
        printf '#include <assert.h>\n#include <stdio.h>\n#include "graze2d.h"\nint main(void) {\n%s\nreturn 0;\n}\n' \
            "$(cat "$block")" >"$block.new" && mv "$block.new" "$block"
    fi
    build_and_run "$block" ${CC:-cc} -std=c99
done

if command -v ${CXX:-c++} >/dev/null; then
    for block in $out/*.cpp; do
        build_and_run "$block" ${CXX:-c++} -std=c++17
    done
else
    skip "the C++ code of the manual, for want of a compiler"
fi

for block in $out/*.rust; do
    printf '```rust\n%s\n```\n\n' "$(cat "$block")"
done >$out/rust.md
${CARGO:-cargo} build --quiet
rustdoc --test --edition 2024 -L target/debug/deps --extern graze2d=target/debug/libgraze2d.rlib $out/rust.md
