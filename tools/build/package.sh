#!/usr/bin/env bash
# package.sh LIBRARIES [PLATFORM...]: packs target/package/graze2d-VERSION-PLATFORM.tar.gz for the host, from
# that folder, and for each other platform, from target/native/. Windows gets a .zip.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
out=$PWD/target/package

# The archive has no sources but the C examples, so a link to any other becomes its text and its path.
copy_manual() {
    local page
    cp -R LICENSE-* README.md CONTRIBUTING.md docs examples-c "$1"
    for page in README.md CONTRIBUTING.md $(find docs -name '*.md'); do
        # The loop joins the lines, because the text of a link may be wrapped.
        sed -E -e ':join' -e '$!N' -e '$!bjoin' \
            -e 's,\[([^][]*)\]\((\.\./)*((\.github|bench|bindings|src|tests|tools)/[^)]*)\),\1 (`\3` in the source),g' "$page" >"$1/$page"
    done
    tools/test/links.sh "$1" >&2
}

pack() {
    local name
    name=graze2d-$(manifest_value version)-$1
    rm -rf "${out:?}/$name"{,.zip,.tar.gz}
    DESTDIR='' PREFIX=$out/$name LIBDIR=lib MOVABLE=1 tools/build/install.sh "$2"
    copy_manual "$out/$name"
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
