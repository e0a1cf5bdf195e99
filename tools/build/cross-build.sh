#!/usr/bin/env bash
# Builds the libraries of the named platforms into target/native/<platform>/, on x64 Debian, and installs the tools for that.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
source tools/build/toolchains.sh
use_cross_rust

# build CARGO TARGET CRATE_TYPES [CARGO_FLAG...]
build() {
    local file
    "$1" rustc --locked --release --lib --features host-allocator --target "$2" --crate-type "$3" "${@:4}"
    rm -rf "$out" && mkdir -p "$out"
    for file in "$CARGO_TARGET_DIR/${2%%.*}"/release/{libgraze2d.{so,dylib,a,dll.a},graze2d.dll}; do
        if [ -f "$file" ]; then cp "$file" "$out/"; fi
    done
}

# build_linux ARCHITECTURE: for glibc 2.17, the oldest that Rust supports.
build_linux() {
    install_packages "binutils-${1/_/-}-linux-gnu"
    use_zig
    build cargo-zigbuild "$1-unknown-linux-gnu.2.17" cdylib,staticlib
    tools/build/seal-archive.sh "$out/libgraze2d.a" "$1-linux-gnu-"
}

# Zig's stub of the system library stands in for Apple's SDK, without an architecture that lld does not know.
build_macos() {
    local sdk=$toolchains/macos-sdk library
    use_zig
    mkdir -p "$sdk/usr/lib"
    for library in System c m iconv; do
        perl -0pe 's/,\s*arm64e\.x1-\w+//g; s/arm64e-/arm64-/g' \
            "$toolchains"/zig/lib/python3*/site-packages/ziglang/lib/libc/darwin/libSystem.tbd >"$sdk/usr/lib/lib$library.tbd"
    done
    SDKROOT=$sdk build cargo "$1-apple-darwin" cdylib,staticlib -- \
        -Clinker=rust-lld -Clink-arg=-install_name -Clink-arg=@rpath/libgraze2d.dylib
}

# conda-forge has no standard library for MinGW, so that is built from source.
build_mingw() {
    build cargo "$1" cdylib,staticlib -Zbuild-std=std,panic_unwind
}

# Unwinding on 32-bit MinGW needs two objects that -Zbuild-std leaves out.
build_startup_objects() {
    local rustlib=$toolchains/rust/lib/rustlib object
    mkdir -p "$rustlib/i686-pc-windows-gnu/lib"
    for object in rsbegin rsend; do
        rustc --target i686-pc-windows-gnu --emit=obj --cap-lints allow -o "$rustlib/i686-pc-windows-gnu/lib/$object.o" \
            "$rustlib/src/rust/library/rtstartup/$object.rs"
    done
}

for platform; do
    echo "== $platform"
    out=target/native/$platform
    case $platform in
    linux-x64) build_linux x86_64 ;;
    linux-arm64) build_linux aarch64 ;;
    osx-x64) build_macos x86_64 ;;
    osx-arm64) build_macos aarch64 ;;
    win-x64)
        install_packages gcc-mingw-w64-x86-64-win32
        build_mingw x86_64-pc-windows-gnu
        ;;
    win-x86)
        install_packages gcc-mingw-w64-i686-win32
        build_startup_objects
        build_mingw i686-pc-windows-gnu
        ;;
    # This one is only tested, not shipped.
    wasm32) build cargo wasm32-unknown-unknown staticlib -- -Copt-level=0 ;;
    *) fail "$platform is none of linux-x64, linux-arm64, osx-x64, osx-arm64, win-x64, win-x86 and wasm32" ;;
    esac
done
