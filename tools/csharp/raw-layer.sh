#!/usr/bin/env bash
# Writes the raw C# layer from src/ffi. With --check, only fails if the committed one is out of date.
set -euo pipefail
cd "$(dirname "$0")/../.."

committed=bindings/csharp/Graze2D/Native/NativeMethods.g.cs
fresh=target/csharp/NativeMethods.g.cs
mkdir -p target/csharp
"${CARGO:-cargo}" run --quiet --locked --manifest-path bindings/csharp/generator/Cargo.toml \
    --target-dir target/csharp/generator -- src/ffi $fresh

if [ "${1:-}" != --check ]; then
    cp $fresh $committed
elif ! diff -u $committed $fresh; then
    echo "$committed is out of date: run \`make csharp-raw\`" >&2
    exit 1
fi
