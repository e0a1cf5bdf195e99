#!/usr/bin/env bash
# platforms.sh LIBRARIES PLATFORM...: runs the C tests on other platforms, and compares the same-bits scene with this
# machine's run of it. It takes what tools/build/cross-build.sh built, and builds the platforms that are not shipped.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
source tools/build/toolchains.sh
use_cross_rust
out=$PWD/target/platforms/tests
mkdir -p "$out"
# The client of the first release lists the fields that option structs had then.
flags=(-std=c99 -O1 "${STRICT[@]}" -Wno-missing-field-initializers)
# On the x87, the scene's own arithmetic would round otherwise.
sse="-msse2 -mfpmath=sse"
export WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=d"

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
        "$@" "${flags[@]}" "$source" $(pkg-config --cflags --libs graze2d) -o "$prefix/bin/$(basename "$source" .c).exe"
    done
    "$@" "${flags[@]}" -static tests/abi/client.c $(pkg-config --static --libs graze2d) -o "$prefix/bin/static.exe"
}

# run_tests ENDING COMMAND...: runs the programs whose names end so.
run_tests() {
    local program
    for program in "$prefix"/bin/*"$1"; do
        [[ $program != */same_bits* ]] || continue
        "${@:2}" "$program"
        echo "passed ${program##*/}"
    done
    same_bits "$platform" "${@:2}" "$prefix/bin/same_bits$1"
    GRAZE_SIMD=baseline same_bits "$platform, baseline SIMD" "${@:2}" "$prefix/bin/same_bits$1"
}

# run_guest ARCHIVE COMPILER COMMAND...: the strict host, for this processor's control word. Only x64 is held to the
# limit on the stack, so that this also passes on libraries that are not optimised.
run_guest() {
    $2 "${flags[@]}" -Iinclude tests/c/guest/guest.c "$1" -lm -lpthread -ldl -o "$prefix/guest"
    same_bits "$platform, under a strict host" "${@:3}" "$prefix/guest" 250000
}

# Builds the library and the C tests with CMake. conda-forge has no standard library for these targets.
through_cmake() {
    install_packages cmake
    cmake -S tests/c/platforms -B "$prefix" --log-level=WARNING -DGRAZE2D_CARGO_TARGET_DIR="$CARGO_TARGET_DIR" \
        -DGRAZE2D_CARGO_FLAGS=-Zbuild-std=std,panic_unwind "$@"
    cmake --build "$prefix" >"$prefix/build.log"
}

check_archive() {
    diff <(declared_functions) <(readelf -Ws "$1" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }' | LC_ALL=C sort) ||
        fail "$1 has the wrong exports"
}

check_linux_libraries() {
    local newest
    newest=$(readelf -V "$prefix/lib/libgraze2d.so" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
    [ "$(printf '%s\nGLIBC_2.17\n' "$newest" | sort -V | tail -n 1)" = GLIBC_2.17 ] || fail "$platform needs $newest"
    check_archive "$prefix/lib/libgraze2d.a"
}

# A DLL must export the header's functions only, and need nothing of MinGW's. Wine lacks one library that it needs.
check_dll() {
    "$1-gcc" -shared -Wl,--kill-at tests/c/platforms/bcryptprimitives.c -ladvapi32 -o "$prefix/bin/bcryptprimitives.dll"
    "$1-objdump" -p "$prefix/bin/graze2d.dll" >"$prefix/dll.txt"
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
    linux-x64)
        install_packages pkg-config
        link_tests cc
        check_linux_libraries
        run_tests .exe env LD_LIBRARY_PATH="$prefix/lib"
        ;;
    linux-arm64)
        install_packages pkg-config qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        link_tests aarch64-linux-gnu-gcc -ffp-contract=off
        check_linux_libraries
        run_tests .exe qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$prefix/lib"
        run_guest "$prefix/lib/libgraze2d.a" aarch64-linux-gnu-gcc qemu-aarch64 -L /usr/aarch64-linux-gnu
        ;;
    linux-x86)
        # With clang, as in Android's NDK, the target and the linker are flags that CMake must hand on.
        install_packages clang lld llvm libc6-i386 lib32gcc-s1 gcc-i686-linux-gnu libc6-dev-i386-cross
        clang=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=i686-linux-gnu
            -DCMAKE_C_FLAGS="$sse" -DCMAKE_{EXE,SHARED}_LINKER_FLAGS=-fuse-ld=lld)
        through_cmake "${clang[@]}" -DBUILD_SHARED_LIBS=ON
        check_archive "$prefix/graze2d/lib/libgraze2d.a"
        run_tests "" env
        run_guest "$prefix/graze2d/lib/libgraze2d.a" "i686-linux-gnu-gcc $sse" env
        ! cmake -S . -B "$prefix/wrong" "${clang[@]}" -DGRAZE2D_CARGO_TARGET=x86_64-unknown-linux-gnu &>"$prefix/wrong.log" &&
            grep -q 32-bit "$prefix/wrong.log" || fail "a 32-bit build was given the 64-bit library"
        ;;
    linux-musl)
        use_zig
        mkdir "$prefix"
        printf '#!/bin/sh\nexec "%s" -m ziglang cc -target x86_64-linux-musl "$@"\n' "$CARGO_ZIGBUILD_PYTHON_PATH" >"$prefix/cc"
        chmod +x "$prefix/cc"
        through_cmake -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER="$prefix/cc" -DCMAKE_C_STANDARD_LIBRARIES=-lunwind \
            -DGRAZE2D_CARGO_TARGET=x86_64-unknown-linux-musl -DBUILD_SHARED_LIBS=ON
        check_archive "$prefix/graze2d/lib/libgraze2d.a"
        run_tests "" env
        ;;
    emscripten) (
        use_emscripten
        through_cmake -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
            -DCMAKE_EXE_LINKER_FLAGS="-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB"
        run_tests .js node
    ) ;;
    win-x64)
        install_packages pkg-config wine wine64
        link_tests x86_64-w64-mingw32-gcc
        check_dll x86_64-w64-mingw32
        run_tests .exe env WINEPREFIX="$out/wine" /usr/lib/wine/wine64
        ;;
    win-x86)
        install_packages pkg-config
        use_wine32
        link_tests i686-w64-mingw32-gcc $sse
        check_dll i686-w64-mingw32
        run_tests .exe "${wine32[@]}"
        ;;
    win-x64-msvc)
        install_packages clang llvm
        cargo check --locked --release --lib --features host-allocator --target x86_64-pc-windows-msvc
        # Under another default convention, the names of the exports would be decorated.
        clang --target=i686-pc-windows-msvc -ffreestanding -Xclang -fdefault-calling-conv=stdcall -Iinclude -c -o "$out/stdcall.o" \
            -x c - <<<$'#include "graze2d.h"\nint clear(void) { return graze_world_clear(0); }'
        [ "$(llvm-nm -uj "$out/stdcall.o")" = _graze_world_clear ] || fail "the header does not ask MSVC for cdecl"
        echo "compiled, but not linked"
        ;;
    osx-*)
        install_packages llvm
        library=target/native/$platform/libgraze2d.dylib
        diff <(declared_functions) <(llvm-nm -gj --defined-only "$library" | sed 's/^_//' | LC_ALL=C sort) ||
            fail "the $platform library has the wrong exports"
        [ "$(llvm-objdump --macho --dylib-id "$library" | tail -n 1)" = @rpath/libgraze2d.dylib ] ||
            fail "the $platform library has the wrong install name"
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
