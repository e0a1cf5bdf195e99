#!/usr/bin/env bash
# Builds the libraries of the named platforms into target/native/<platform>/, on x64 Debian, and installs
# the tools for that. For osx-arm64 and win-x64-msvc it only checks that the crate compiles.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh

# The oldest Rust that the crate supports, so that this is tested too.
rust=$(manifest_value rust-version).0
toolchain=$PWD/target/platforms/rust
if [ ! -x "$toolchain/bin/cargo" ]; then
    command -v micromamba >/dev/null || fail "the cross toolchain is installed with micromamba, which is not on PATH"
    micromamba create -y -q -p "$toolchain" -c conda-forge {rust,rust-src}="$rust" \
        rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,wasm32-unknown-unknown,aarch64-apple-darwin}="$rust"
fi
export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$PWD/target/platforms/cargo
# For -Zbuild-std. It is set for every target, because a change of it rebuilds the header generator.
export RUSTC_BOOTSTRAP=1

# build PLATFORM TRIPLE CRATE_TYPES [CARGO_FLAG...]
build() {
    local out=target/native/$1 file
    cargo rustc --locked --release --lib --target "$2" --crate-type "$3" "${@:4}"
    rm -rf "$out" && mkdir -p "$out"
    for file in "$CARGO_TARGET_DIR/$2"/release/{libgraze2d.{so,a,dll.a},graze2d.dll}; do
        if [ -f "$file" ]; then cp "$file" "$out/"; fi
    done
}

# conda-forge has no standard library for MinGW, so that is built from source.
build_mingw() {
    build "$1" "$2" cdylib,staticlib -Zbuild-std=std,panic_unwind
}

# Unwinding on 32-bit MinGW needs two objects that -Zbuild-std leaves out.
build_startup_objects() {
    local out=$toolchain/lib/rustlib/i686-pc-windows-gnu/lib object
    mkdir -p "$out"
    for object in rsbegin rsend; do
        rustc --target i686-pc-windows-gnu --emit=obj --cap-lints allow -o "$out/$object.o" \
            "$toolchain/lib/rustlib/src/rust/library/rtstartup/$object.rs"
    done
}

for platform; do
    echo "== $platform"
    case $platform in
    linux-arm64)
        install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
            build "$platform" aarch64-unknown-linux-gnu cdylib,staticlib
        ;;
    win-x64)
        install_packages gcc-mingw-w64-x86-64-win32
        build_mingw "$platform" x86_64-pc-windows-gnu
        ;;
    win-x86)
        install_packages gcc-mingw-w64-i686-win32
        build_startup_objects
        build_mingw "$platform" i686-pc-windows-gnu
        ;;
    # This one is only tested, not shipped.
    wasm32) build "$platform" wasm32-unknown-unknown staticlib -- -Copt-level=0 ;;
    osx-arm64) cargo check --locked --release --lib --target aarch64-apple-darwin ;;
    win-x64-msvc) cargo check --locked --release --lib --target x86_64-pc-windows-msvc ;;
    *) fail "$platform is none of linux-arm64, win-x64, win-x86, wasm32, osx-arm64 and win-x64-msvc" ;;
    esac
done
