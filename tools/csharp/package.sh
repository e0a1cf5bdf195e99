#!/usr/bin/env bash
# Packs target/package/Graze2D.VERSION.nupkg, with the host's native library and those under target/native/<rid>/.
# Options go to `dotnet pack`.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/csharp/dotnet-env.sh
need_dotnet

runtimes=target/csharp/runtimes
add() {
    mkdir -p "$runtimes/$1/native"
    cp -L "$2" "$runtimes/$1/native/"
}

rm -rf $runtimes target/package/Graze2D.*.nupkg
for library in target/native/*/{libgraze2d.so,libgraze2d.dylib,graze2d.dll}; do
    if [ -f "$library" ]; then
        add "$(basename "$(dirname "$library")")" "$library"
    fi
done
# Last, so that a fresh build wins over an old one under target/native/.
add "$(uname -sm | sed 's/Linux /linux-/; s/Darwin /osx-/; s/x86_64/x64/; s/aarch64/arm64/')" "$native_library"

feed=$PWD/target/package
(cd bindings/csharp && dotnet pack Graze2D --configuration Release --verbosity quiet --output "$feed" "$@")
echo target/package/Graze2D.*.nupkg holds: $(ls $runtimes)
