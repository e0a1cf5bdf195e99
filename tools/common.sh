# What the scripts for C and C++ users share. Source it from the top of the checkout.

STRICT=(-Wall -Wextra -Wpedantic -Werror)

fail() {
    echo "error: $*" >&2
    exit 1
}

# Says what is left out for want of a tool. Continuous integration must leave out nothing.
skip() {
    [ "${CI:-}" != true ] || fail "CI may not skip $*"
    echo "SKIPPED: $*" >&2
}

manifest_value() {
    sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml | head -n 1
}

host_platform() {
    local system
    case $(uname -s) in
    Darwin) system=osx ;;
    MINGW* | MSYS*) system=win ;;
    *) system=$(uname -s | tr '[:upper:]' '[:lower:]') ;;
    esac
    echo "$system-$(uname -m | sed 's/x86_64/x64/; s/amd64/x64/; s/aarch64/arm64/')"
}

# Installs those of the Debian packages that are missing.
install_packages() {
    local missing=() package sudo=
    command -v apt-get >/dev/null || fail "this needs Debian's packages: $*"
    for package; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

declared_functions() {
    sed -n '/^static/d; s/^[a-z][^(]*\(graze_[a-z0-9_]*\)(.*/\1/p' include/graze2d.h | LC_ALL=C sort
}

# extract_code FOLDER: writes each fenced block of the README and docs/ to FOLDER/PAGE-LINE.LANGUAGE.
extract_code() {
    rm -rf "$1" && mkdir -p "$1"
    find README.md docs -name '*.md' | sort | xargs awk -v out="$1" '
        /^```[a-z]+$/ {
            page = FILENAME; gsub(/[\/.]/, "-", page)
            file = sprintf("%s/%s-%03d.%s", out, page, FNR, substr($0, 4)); next
        }
        /^```$/ { if (file) close(file); file = "" }
        file { print > file }'
}

# run_code SOURCE COMMAND...: the command must succeed, and print just what the source's "// Prints: " comments say.
run_code() {
    local printed
    printed=$("${@:2}") || fail "$1 failed"
    [ "$printed" = "$(sed -n 's|.*// Prints: ||p' "$1")" ] || fail "$1 printed something else: $printed"
}

# shipped_libraries FOLDER: the folder with the host's libraries that are fit to ship. Those of `make native` run on older
# systems, so they win over this one unless a source has changed since.
shipped_libraries() {
    local native
    native=target/native/$(host_platform)
    if [ -f "$native/libgraze2d.so" ] && [ -z "$(find src Cargo.* build.rs -newer "$native/libgraze2d.so")" ]; then
        echo "$native"
    else
        echo "$1"
    fi
}
