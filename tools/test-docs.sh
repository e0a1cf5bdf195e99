#!/usr/bin/env bash
# Builds and runs every C and Rust block in the README and docs/. The arguments are C compiler flags.
# A C block without a main function is the body of one.
set -euo pipefail
cd "$(dirname "$0")/.."
out=target/docs
rm -rf $out && mkdir -p $out

find README.md docs -name '*.md' | sort | xargs awk -v out=$out '
    /^```(c|rust)$/ {
        name = FILENAME; gsub(/[\/.]/, "-", name)
        language = substr($0, 4); file = out "/" name "-" FNR "." language; next
    }
    /^```$/ { if (file) close(file); file = "" }
    file { print > file }'

for block in $out/*.c; do
    if ! grep -q 'int main' "$block"; then
        printf '#include <assert.h>\n#include <stdio.h>\n#include "graze2d.h"\nint main(void) {\n%s\nreturn 0;\n}\n' \
            "$(cat "$block")" >"$block.new" && mv "$block.new" "$block"
    fi
    echo "== $block"
    ${CC:-cc} -std=c99 "$@" -Iinclude "$block" target/release/libgraze2d.a -lm -lpthread -ldl -o "${block%.c}"
    "${block%.c}"
done

for block in $out/*.rust; do
    printf '```rust\n%s\n```\n\n' "$(cat "$block")"
done >$out/rust.md
${CARGO:-cargo} build --quiet
rustdoc --test --edition 2024 -L target/debug/deps --extern graze2d=target/debug/libgraze2d.rlib $out/rust.md
