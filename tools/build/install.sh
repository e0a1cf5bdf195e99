#!/usr/bin/env bash
# install.sh LIBRARIES: installs the headers, the libraries in that folder and the package files into
# $DESTDIR$PREFIX. LIBDIR is within the prefix. With MOVABLE=1 no file names the prefix.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh

from=$1
[[ $PREFIX = /* ]] || PREFIX=$PWD/$PREFIX
PREFIX=${PREFIX%/}
libdir=${LIBDIR:-lib}
libdir=${libdir#"$PREFIX"/}
libdir=${libdir%/}
[[ $libdir != /* ]] || fail "LIBDIR ($libdir) must lie within PREFIX ($PREFIX)"
root=${DESTDIR:-}$PREFIX
lib=$root/$libdir
version=$(manifest_value version)
major=${version%%.*}
system_libs="-lm -lpthread -ldl"
drop_unused=-Wl,--gc-sections
pointer_size=8

# byte_at FILE OFFSET
byte_at() {
    od -An -tu1 -j "$2" -N 1 "$1" | tr -d ' '
}

umask 022
mkdir -p "$root/include" "$lib/pkgconfig" "$lib/cmake/graze2d"
install -m 644 include/graze2d.{h,hpp} "$root/include"
install -m 644 "$from/libgraze2d.a" "$lib"
if [ -f "$from/graze2d.dll" ]; then
    system_libs="-lntdll -luserenv -lws2_32 -ldbghelp"
    # The magic number of the PE header that follows the DOS stub is 0x10b for 32 bits, and 0x20b for 64.
    pointer_size=$((4 * $(byte_at "$from/graze2d.dll" $(($(od -An -tu2 -j 60 -N 2 "$from/graze2d.dll") + 25)))))
    mkdir -p "$root/bin"
    install "$from/graze2d.dll" "$root/bin"
    install -m 644 "$from/libgraze2d.dll.a" "$lib"
elif [ -f "$from/libgraze2d.dylib" ]; then
    drop_unused=-Wl,-dead_strip
    install "$from/libgraze2d.dylib" "$lib"
    # A cross-built library has this name already.
    [ "$(uname)" != Darwin ] || install_name_tool -id @rpath/libgraze2d.dylib "$lib/libgraze2d.dylib"
else
    # The class of an ELF file is 1 for 32 bits, and 2 for 64.
    pointer_size=$((4 * $(byte_at "$from/libgraze2d.so" 4)))
    install "$from/libgraze2d.so" "$lib/libgraze2d.so.$version"
    ln -sf "libgraze2d.so.$version" "$lib/libgraze2d.so.$major"
    ln -sf "libgraze2d.so.$major" "$lib/libgraze2d.so"
fi

lib_to_prefix=$(sed 's|[^/][^/]*|..|g' <<<"$libdir")
# pkg-config splits at a bare space, and sed reads & and | in a replacement.
pc_prefix=$(sed 's/ /\\ /g; s/[\\&|]/\\&/g' <<<"$PREFIX")
[ "${MOVABLE:-}" != 1 ] || pc_prefix="\${pcfiledir}/../$lib_to_prefix"

fill() {
    sed "s|@VERSION@|$version|; s|@MAJOR@|$major|; s|@PREFIX@|$pc_prefix|; s|@LIBDIR@|\${prefix}/$libdir|
         s|@LIB_TO_PREFIX@|$lib_to_prefix|; s|@SYSTEM_LIBS@|$system_libs|
         s|@DROP_UNUSED@|$drop_unused|; s|@POINTER_SIZE@|$pointer_size|; s|@HAS_SHARED@|ON|" "cmake/$1.in" >"$2/$1"
}
fill graze2d.pc "$lib/pkgconfig"
fill graze2d-static.pc "$lib/pkgconfig"
fill graze2d-config.cmake "$lib/cmake/graze2d"
fill graze2d-config-version.cmake "$lib/cmake/graze2d"
install -m 644 cmake/graze2d-targets.cmake "$lib/cmake/graze2d"
