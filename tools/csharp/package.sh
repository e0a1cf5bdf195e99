#!/usr/bin/env bash
# Packs target/package/Graze2D.VERSION.nupkg, with the host's native library and those under target/native/<rid>/.
# With --no-build, it packs the assemblies that are built already, without the one for static linking.
set -euo pipefail
cd "$(dirname "$0")/../.."
. tools/common.sh
. tools/csharp/dotnet-env.sh
need_dotnet

staged=target/csharp/staged
# add FOLDER FILE...
add() {
    mkdir -p "$staged/$1"
    cp -L "${@:2}" "$staged/$1/"
}

rm -rf $staged target/package/Graze2D.*.nupkg
for library in target/native/*/{libgraze2d.so,libgraze2d.dylib,graze2d.dll}; do
    if [ -f "$library" ]; then
        add "runtimes/$(basename "$(dirname "$library")")/native" "$library"
    fi
done
# Last, so that a fresh build wins over an old one under target/native/.
add "runtimes/$(host_platform)/native" "$(shipped_libraries target/release)/${native_library##*/}"
mkdir -p $staged/targets
manifest_value version >$staged/targets/version.txt

options=()
if [ "${1:-}" = --no-build ]; then
    options=(--no-build)
else
    (cd bindings/csharp && dotnet build Graze2D --configuration Static --framework netstandard2.0 --verbosity quiet \
        -consoleLoggerParameters:NoSummary)
    add static target/csharp/bin/Graze2D/static_netstandard2.0/Graze2D.Net.{dll,xml}
fi

feed=$PWD/target/package
(cd bindings/csharp && dotnet pack Graze2D --configuration Release --verbosity quiet --output "$feed" ${options[@]+"${options[@]}"})
echo target/package/Graze2D.*.nupkg holds: $(cd $staged/runtimes && ls)
