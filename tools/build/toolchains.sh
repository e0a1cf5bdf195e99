# The toolchains of the cross builds, which are installed under target/platforms when first needed. Source it from the
# top of the checkout, after tools/common.sh.

toolchains=$PWD/target/platforms

# conda_environment NAME PROGRAM PACKAGE...: installs the packages unless that program is there.
conda_environment() {
    [ ! -x "$toolchains/$1/bin/$2" ] || return 0
    command -v micromamba >/dev/null || fail "the cross toolchains are installed with micromamba, which is not on PATH"
    micromamba create -y -q -p "$toolchains/$1" -c conda-forge "${@:3}"
}

# The oldest Rust that the crate supports, so that this is tested too.
use_cross_rust() {
    local version
    version=$(manifest_value rust-version).0
    # The last standard library to be added marks a complete toolchain.
    conda_environment rust ../lib/rustlib/x86_64-apple-darwin {rust,rust-src}="$version" \
        rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc,wasm32-unknown-unknown,{aarch64,x86_64}-apple-darwin}="$version"
    export PATH=$toolchains/rust/bin:$PATH CARGO_TARGET_DIR=$toolchains/cargo
    # For -Zbuild-std. It is set for every target, because a change of it rebuilds the header generator.
    export RUSTC_BOOTSTRAP=1
}

# Zig links for an old glibc and for musl, and has a stub of macOS's system library.
use_zig() {
    if [ ! -x "$toolchains/zig/bin/cargo-zigbuild" ]; then
        install_packages python3-venv
        python3 -m venv "$toolchains/zig"
        "$toolchains/zig/bin/pip" install --quiet ziglang==0.17.1 cargo-zigbuild==0.24.1
    fi
    export PATH=$PATH:$toolchains/zig/bin CARGO_ZIGBUILD_PYTHON_PATH=$toolchains/zig/bin/python
    export CARGO_ZIGBUILD_CACHE_DIR=$toolchains/zig/cache ZIG_GLOBAL_CACHE_DIR=$toolchains/zig/cache
}

# It brings its own clang, so use it in a subshell.
use_emscripten() {
    conda_environment emscripten emcc emscripten=4.0.9
    export PATH=$toolchains/emscripten/bin:$PATH
}

# Sets the array `wine32` to the command that runs a 32-bit Windows program. The packages are unpacked and not
# installed, which would add an architecture to the whole system.
use_wine32() {
    local root=$toolchains/wine32 apt package
    install_packages wine libc6-i386
    if [ ! -d "$root/usr/share/wine" ]; then
        rm -rf "$root" && mkdir -p "$root"/apt/{lists,cache/archives}/partial && touch "$root/apt/status"
        apt=(apt-get -qq -o APT::Architecture=i386 -o APT::Architectures::=i386 -o Dir::State::Lists="$root/apt/lists"
            -o Dir::State::status="$root/apt/status" -o Dir::Cache="$root/apt/cache")
        (cd "$root/apt" && "${apt[@]}" update && "${apt[@]}" download wine32:i386 libwine:i386 zlib1g:i386 libz-mingw-w64)
        for package in "$root"/apt/*.deb; do dpkg -x "$package" "$root"; done
        # The package's install script marks zlib as one of Wine's own libraries.
        local zlib=$root/usr/lib/i386-linux-gnu/wine/i386-windows/zlib1.dll
        cp "$root/usr/i686-w64-mingw32/lib/zlib1.dll" "$zlib"
        printf 'Wine builtin DLL\0' | dd of="$zlib" bs=1 seek=64 conv=notrunc status=none
        cp -R /usr/share/wine "$root/usr/share/"
    fi
    wine32=(env WINEARCH=win32 WINEPREFIX="$root/prefix" WINESERVER="$root/usr/lib/wine/wineserver32"
        WINELOADER="$root/usr/lib/wine/wine" "$root/usr/lib/wine/wine")
}
