#!/usr/bin/env bash
# test-platforms.sh LIBRARIES PLATFORM...: runs the C tests against what tools/build/cross-build.sh built, and compares
# the same-bits scene with this machine's run of it.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
out=$PWD/target/platforms/tests
mkdir -p "$out"
# The client of the first release lists the fields that option structs had then.
flags=(-std=c99 -O1 "${STRICT[@]}" -Wno-missing-field-initializers)

for function in $(declared_functions); do
    grep -qw "$function" tests/c/same_bits.c || fail "tests/c/same_bits.c does not call $function"
done
${CC:-cc} "${flags[@]}" -Iinclude tests/c/same_bits.c "$1/libgraze2d.a" -lm -lpthread -ldl -o "$out/same_bits"
"$out/same_bits" | tee "$out/expected.txt"

# same_bits LABEL COMMAND...
same_bits() {
    "${@:2}" | tr -d '\r' | diff "$out/expected.txt" - || fail "other bits on $1"
    echo "same bits on $1"
}

# Installs a platform's files as `make package` does, and links every C test to the shared library. The kept
# client is linked statically too, with the flags of the pkg-config file.
link_tests() {
    local source
    PREFIX=$prefix LIBDIR=lib DESTDIR='' tools/build/install.sh "target/native/$platform"
    local -x PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
    mkdir -p "$prefix/bin"
    for source in tests/c/*.c tests/abi/client.c; do
        "$1" "${flags[@]}" "$source" $(pkg-config --cflags --libs graze2d) -o "$prefix/bin/$(basename "$source" .c).exe"
    done
    "$1" "${flags[@]}" -static tests/abi/client.c $(pkg-config --static --libs graze2d) -o "$prefix/bin/static.exe"
}

run_tests() {
    local program
    for program in "$prefix"/bin/*.exe; do
        [[ $program != */same_bits.exe ]] || continue
        "$@" "$program"
        echo "passed ${program##*/}"
    done
    same_bits "$platform" "$@" "$prefix/bin/same_bits.exe"
    GRAZE_SIMD=baseline same_bits "$platform, baseline SIMD" "$@" "$prefix/bin/same_bits.exe"
}

# A DLL must export the header's functions only, and need nothing of MinGW's.
check_dll() {
    "$1" -p "$prefix/bin/graze2d.dll" >"$prefix/dll.txt"
    diff <(declared_functions) <(sed -n '/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' "$prefix/dll.txt" | LC_ALL=C sort) ||
        fail "the $platform DLL has the wrong exports"
    ! grep 'DLL Name: lib' "$prefix/dll.txt" || fail "the $platform DLL needs a library that Windows lacks"
}

GRAZE_SIMD=baseline same_bits "this machine, baseline SIMD" "$out/same_bits"
for platform in "${@:2}"; do
    echo "== $platform"
    prefix=$out/$platform
    rm -rf "$prefix"
    case $platform in
    linux-arm64)
        install_packages pkg-config qemu-user
        link_tests aarch64-linux-gnu-gcc
        run_tests qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$prefix/lib"
        ;;
    win-x64)
        install_packages pkg-config wine wine64
        link_tests x86_64-w64-mingw32-gcc
        check_dll x86_64-w64-mingw32-objdump
        x86_64-w64-mingw32-gcc -shared tests/c/platforms/bcryptprimitives.c -ladvapi32 -o "$prefix/bin/bcryptprimitives.dll"
        export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=d"
        run_tests /usr/lib/wine/wine64
        ;;
    win-x86)
        install_packages pkg-config
        link_tests i686-w64-mingw32-gcc
        check_dll i686-w64-mingw32-objdump
        echo "linked, but not run"
        ;;
    wasm32)
        install_packages clang
        command -v node >/dev/null || install_packages nodejs
        mkdir "$prefix"
        clang --target=wasm32 -ffreestanding "${flags[@]}" -Iinclude -c tests/c/same_bits.c -o "$prefix/same_bits.o"
        target/platforms/rust/lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld -flavor wasm --no-entry --export=main \
            -z stack-size=1048576 "$prefix/same_bits.o" target/native/wasm32/libgraze2d.a -o "$prefix/same_bits.wasm"
        same_bits "$platform" node tests/c/platforms/run-wasm.mjs "$prefix/same_bits.wasm"
        ;;
    *) fail "there are no tests for $platform" ;;
    esac
done
