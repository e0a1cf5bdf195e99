#!/usr/bin/env bash
# Times a frame from C# against the same frame from C, and against a nested loop. With --build, only builds.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/csharp/dotnet-env.sh
need_dotnet

out=target/csharp/bin/Bench/release
build Bench
cp "$native_library" $out/
ln -sf libgraze2d.so $out/libgraze2d.so.1
"${CC:-cc}" -std=c99 -O2 -Wall -Wextra -Wpedantic -Werror -shared -fPIC -Iinclude bindings/csharp/Bench/frame.c \
    -L$out -lgraze2d -Wl,-rpath,"$PWD/$out" -o "$out/libframe.${native_library##*.}"
[ "${1:-}" = --build ] || dotnet $out/Bench.dll
