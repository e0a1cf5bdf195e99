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
