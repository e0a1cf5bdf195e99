#!/usr/bin/env bash
# package.sh LIBRARIES [PLATFORM...]: packs target/package/graze2d-VERSION-PLATFORM.tar.gz for the host, from
# that folder, and for each other platform, from target/native/. Windows gets a .zip.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
out=$PWD/target/package

pack() {
    local name
    name=graze2d-$(manifest_value version)-$1
    rm -rf "${out:?}/$name"{,.zip,.tar.gz}
    DESTDIR='' PREFIX=$out/$name LIBDIR=lib MOVABLE=1 tools/build/install.sh "$2"
    cp -R LICENSE-* README.md docs "$out/$name"
    case $1 in
    win-*) (cd "$out" && cmake -E tar cf "$name.zip" --format=zip "$name" && echo "$out/$name.zip") ;;
    *) tar -czf "$out/$name.tar.gz" -C "$out" "$name" && echo "$out/$name.tar.gz" ;;
    esac
    rm -rf "${out:?}/$name"
}

pack "$(host_platform)" "$(shipped_libraries "$1")"
for platform in "${@:2}"; do
    [ "$platform" = "$(host_platform)" ] || pack "$platform" "target/native/$platform"
done
