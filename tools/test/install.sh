#!/usr/bin/env bash
# test-install.sh LIBRARIES: from outside the checkout, builds and runs a C, a C++ and a Rust program through
# every way of getting the library. It also holds the README's laser to its size.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
checkout=$PWD
libraries=$(cd "$1" && pwd)
version=$(manifest_value version)
outside=$(mktemp -d)

# Source builds share one folder and are not optimised. The crate stands at a new path in each run, so what
# is built of it is of no later use.
shared_target=$checkout/target/install-test
trap 'rm -rf "$outside" "$shared_target"/debug/{.,deps,build,.fingerprint}/*graze2d*' EXIT

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$outside/log" 2>&1 || { cat "$outside/log" >&2; fail "failed: $*"; }
}

# run_both FOLDER shared|static: runs the two programs, which must be linked in that way.
run_both() {
    local program linked
    for program in "$1"/client_{c,cpp}; do
        linked=static
        if [[ $(readelf -d "$program") = *"[libgraze2d.so.${version%%.*}]"* ]]; then linked=shared; fi
        [ $linked = "$2" ] || fail "$program is $linked, not $2"
        "$program"
    done
}

# check_laser PROGRAM [BYTES]: it must run without the shared library, and be small once stripped. BYTES are not counted.
check_laser() {
    local size
    [[ $(readelf -d "$1") != *libgraze2d* ]] || fail "$1 is not linked statically"
    strip "$1"
    run_code app/laser.c "$1"
    size=$(($(wc -c <"$1") - ${2:-0}))
    [ $size -lt 900000 ] || fail "$1 takes $size bytes, which is not under 0.9 MB"
    echo "the laser takes $size bytes"
}

# Runs the README's own command, in a folder that looks like the checkout.
through_readme() {
    echo "== The README's command"
    mkdir -p readme/target
    ln -s "$checkout/include" "$outside/app/laser.c" readme
    ln -s "$libraries" readme/target/release
    (cd readme && quietly bash -ec "$(grep '^cc .*laser\.c' "$checkout/README.md")")
    check_laser readme/a.out
}

# check_sealed ARCHIVE: it exports the API only, so it links beside another Rust archive and leaves sqrt to the C library.
check_sealed() {
    diff <(cd "$checkout" && declared_functions) <(nm -gj --defined-only "$1" | grep -v '^$\|:$' | LC_ALL=C sort) ||
        fail "$1 has the wrong exports"
    [ -f libneighbour.a ] || quietly rustc --crate-type staticlib -Clto -O app/neighbour.rs
    quietly ${CC:-cc} -I"$checkout/include" app/neighbour.c "$1" libneighbour.a -lm -lpthread -ldl -o neighbour
    ./neighbour
}

through_pkg_config() {
    echo "== pkg-config, from the $1"
    local -x PKG_CONFIG_LIBDIR=$2/pkgconfig
    local out=$outside/$1-pkg-config
    [ "$(pkg-config --modversion graze2d)" = "$version" ] || fail "graze2d.pc has the wrong version"
    mkdir "$out"
    # The client of the first release lists the fields that option structs had then.
    ${CC:-cc} -std=c99 "${STRICT[@]}" -Wno-missing-field-initializers $(pkg-config --cflags graze2d) -c app/client.c -o "$out/c.o"
    ${CXX:-c++} -std=c++17 "${STRICT[@]}" "${@:3}" $(pkg-config --cflags graze2d) -c app/client.cpp -o "$out/cpp.o"
    ${CC:-cc} "$out/c.o" $(pkg-config --libs graze2d) -o "$out/client_c"
    ${CXX:-c++} "$out/cpp.o" $(pkg-config --libs graze2d) -o "$out/client_cpp"
    LD_LIBRARY_PATH=$2 run_both "$out" shared
    quietly ${CC:-cc} -static "$out/c.o" $(pkg-config --static --libs graze2d) -o "$out/client_c"
    quietly ${CXX:-c++} -static "$out/cpp.o" $(pkg-config --static --libs graze2d) -o "$out/client_cpp"
    run_both "$out" static
    ${CC:-cc} app/laser.c $(pkg-config --cflags --libs graze2d-static) -o "$out/laser"
    check_laser "$out/laser"
    # A wholly static program also holds the C library, as an empty one does.
    ${CC:-cc} -static -s -x c - -o "$out/empty" <<<'int main(void) { return 0; }'
    quietly ${CC:-cc} -static app/laser.c $(pkg-config --static --cflags --libs graze2d) -o "$out/laser"
    check_laser "$out/laser" "$(wc -c <"$out/empty")"
}

# through_cmake BUILD_FOLDER CMAKE_FLAG...
through_cmake() {
    echo "== CMake, from the $1"
    quietly cmake -S app -B "$1" -DBUILD_SHARED_LIBS=ON "${@:2}"
    quietly cmake --build "$1"
    run_both "$1" shared
    quietly cmake -S app -B "$1" -DBUILD_SHARED_LIBS=OFF
    quietly cmake --build "$1"
    run_both "$1" static
}

through_cargo() {
    echo "== Cargo, from the $1"
    mkdir -p "rust-$1/src"
    cp app/client.rs "rust-$1/src/main.rs"
    cp repository/Cargo.lock "rust-$1"
    printf '[package]\nname = "graze2d-client"\nedition = "2024"\n[dependencies]\ngraze2d = { %s }\n' "$2" >"rust-$1/Cargo.toml"
    ${CARGO:-cargo} run --quiet --manifest-path "rust-$1/Cargo.toml"
}

# Copies the dependencies that the Rust tests have built; Cargo builds whatever is missing. The fingerprints go first,
# so that a build in progress cannot leave one without its files.
borrow_dependencies() {
    local file from=$checkout/target/debug
    mkdir -p "$shared_target"/debug/{.fingerprint,build,deps}
    for file in "$from"/{.fingerprint/*,build/*,deps/lib*}; do
        if [[ -e $file && ${file##*/} != *graze2d* ]]; then
            cp -pR "$file" "$shared_target/debug/${file#"$from"/}" || true
        fi
    done
}

quietly make -o lib install LIBRARIES="$1" DESTDIR="$outside/staged" PREFIX="$outside/prefix" LIBDIR=lib
[ ! -e "$outside/prefix" ] || fail "make install ignored DESTDIR"
mv "$outside/staged$outside/prefix" "$outside/prefix"
mkdir "$outside"/{unpacked,repository}
tar -xzf "$(tools/build/package.sh "$1")" -C "$outside/unpacked" --strip-components=1
cp -R tests/install "$outside/app"
cp tests/abi/client.c "$outside/app"
extract_code "$outside/manual"
cp "$outside"/manual/README-*.c "$outside/app/laser.c"
# A repository of the files as they are now, so that changes are tested before they are committed.
cp -R Cargo.{toml,lock} build.rs CMakeLists.txt README.md LICENSE-* cmake include src "$outside/repository"

cd "$outside"
quietly git -C repository init
quietly git -C repository add .
quietly git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -m Snapshot
url=file://$outside/repository
revision=$(git -C repository rev-parse HEAD)
export CARGO_TARGET_DIR=$shared_target CARGO_INCREMENTAL=0
# Dependencies get the profile of Cargo.toml, so that the borrowed ones fit.
mkdir .cargo
cat >.cargo/config.toml <<END
[profile.dev]
opt-level = 1
debug = "line-tables-only"
package.graze2d = { opt-level = 0, debug = false }
END
[ -d "$shared_target" ] || borrow_dependencies

through_readme
check_sealed prefix/lib/libgraze2d.a

if command -v pkg-config >/dev/null; then
    through_pkg_config prefix "$outside/prefix/lib"
    through_pkg_config archive "$outside/unpacked/lib" -fno-exceptions -fno-rtti
else
    skip "the tests through pkg-config, which is not installed"
fi

if command -v cmake >/dev/null; then
    from_source=(-DGRAZE2D_CARGO_PROFILE=dev -DGRAZE2D_CARGO_TARGET_DIR="$shared_target")
    through_cmake installed-prefix -DCMAKE_PREFIX_PATH="$outside/prefix"
    check_laser installed-prefix/laser
    through_cmake unpacked-archive -DCMAKE_PREFIX_PATH="$outside/unpacked"
    through_cmake git-url -DGIT_URL="$url" -DGIT_REVISION="$revision" "${from_source[@]}"
    # The sources that were just fetched, which Cargo need not build again.
    through_cmake subdirectory -DSUBDIRECTORY="$outside/git-url/_deps/graze2d-src" -DGRAZE2D_INSTALL=ON "${from_source[@]}"
    quietly cmake --install subdirectory --prefix "$outside/by-cmake"
    through_cmake cmake-install -DCMAKE_PREFIX_PATH="$outside/by-cmake"
    check_sealed by-cmake/lib/libgraze2d.a
else
    skip "find_package, FetchContent and add_subdirectory, because cmake is not installed"
fi

quietly ${CARGO:-cargo} package --no-verify --manifest-path repository/Cargo.toml
tar -xzf "$shared_target/package/graze2d-$version.crate"
through_cargo package "path = \"$outside/graze2d-$version\""
through_cargo git-url "git = \"$url\", rev = \"$revision\", default-features = false"
