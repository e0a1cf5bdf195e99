#!/usr/bin/env bash
# links.sh FOLDER: every relative link in the Markdown under the folder must name a file or a folder in it, and
# every anchor a heading. Anchors are made from headings as on GitHub.
set -euo pipefail
source "$(dirname "$0")/../common.sh"
cd "$1"
top=$(pwd -P)

prose() {
    awk '/^ *```/ { in_code = !in_code; next } !in_code' "$1"
}

anchors() {
    prose "$1" | sed -n 's/^##* //p' | LC_ALL=C tr '[:upper:] ' '[:lower:]-' | LC_ALL=C tr -cd 'a-z0-9_\n-' |
        awk '{ print $0 (seen[$0]++ ? "-" seen[$0] - 1 : "") }'
}

relative_links() {
    prose "$1" | sed 's/`[^`]*`//g' | grep -o '\]([^)]*)' | sed 's/^..//; s/.$//' | grep -v '^[a-z]*:' || true
}

# resolves PAGE LINK
resolves() {
    local file=${2%%#*} target=$1
    [ -z "$file" ] || target=${1%/*}/$file
    [[ -e $target && $(cd "${target%/*}" && pwd -P)/ = "$top"/* ]] || return 1
    [[ $2 != *#* ]] || grep -qxF -- "${2#*#}" <<<"$(anchors "$target")"
}

links=0 dead=0
while read -r page; do
    while read -r link; do
        links=$((links + 1))
        resolves "$page" "$link" || { echo "${page#./}: dead link to $link" >&2 && dead=$((dead + 1)); }
    done < <(relative_links "$page")
done < <(find . \( -name target -o -name '.?*' \) -prune -o -name '*.md' -print)

[ $links -gt 0 ] || fail "$top has no links to check"
[ $dead = 0 ] || fail "$dead of $links links are dead"
echo "all $links links resolve"
