#!/usr/bin/env bash
# seal-archive.sh ARCHIVE [TOOL_PREFIX]: makes an ELF archive export the header's functions only.
#
# Cargo's archive also exports Rust's runtime, which clashes with that of another Rust library, and its own sqrt,
# fmodf and others, which a linker would take in place of the C library's. CMakeLists.txt takes the same steps.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
archive=$1 prefix=${2:-}
sealed=$(dirname "$archive")/sealed

case $(uname -s) in Darwin | MINGW* | MSYS* | CYGWIN*) exit 0 ;; esac
if ! command -v "${prefix}objcopy" >/dev/null; then
    skip "sealing $archive, for want of ${prefix}objcopy"
    exit 0
fi

# Cargo puts its own archive back in each run, even if it has built nothing.
if [ ! "$sealed/libgraze2d.a" -nt "$archive" ] && ! cmp -s "$sealed/libgraze2d.a" "$archive"; then
    rm -rf "$sealed" && mkdir "$sealed"
    "${prefix}ld" -r --gc-sections $(declared_functions | sed 's/^/-u /') "$archive" -o "$sealed/graze2d.o"
    "${prefix}objcopy" -R .llvmbc -R .llvmcmd -R .group --wildcard --keep-global-symbol='graze_*' "$sealed/graze2d.o"
    "${prefix}ar" rcs "$sealed/libgraze2d.a" "$sealed/graze2d.o"
fi
# A rename, because Cargo's file is a hard link to the one that it keeps.
cp -p "$sealed/libgraze2d.a" "$archive.new"
mv "$archive.new" "$archive"
