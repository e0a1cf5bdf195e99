#!/usr/bin/env bash
# describe-abi.sh HEADER: prints, a fact to a line, everything in the header that a compiled program relies on.
#
# Left out, because they may change: the minor and patch version, fields named `reserved`, and the total size of
# a struct that starts with its own `size`.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

{
    echo '#include <stddef.h>'
    echo '#include <stdio.h>'
    cat "$1"
    echo 'int main(void) {'
    awk '
        function say(text) { printf "puts(\"%s\");\n", text }
        { gsub(/struct graze_/, "graze_"); gsub(/GRAZE_CALL /, "") }
        /^ *[\/*]/ { next }
        /^#define GRAZE_/ && $2 !~ /^GRAZE_VERSION(_MINOR|_PATCH)?$/ {
            printf "printf(\"constant %s %%.17g\\n\", (double)(%s));\n", $2, $2
        }
        /^typedef .*\);$/ { say("callback " $0); next }
        /^typedef .*;$/ { say("type " substr($3, 1, length($3) - 1) " " $2) }
        /^typedef .*\{$/ { type = $2; grows = 0; fields = 0; next }
        type && /^\}/ {
            if (!grows) printf "printf(\"struct %s size %%zu\\n\", sizeof(%s));\n", type, type
            printf "printf(\"struct %s align %%zu\\n\", _Alignof(%s));\n", type, type
            type = ""
        }
        type && NF {
            field = $2; sub(/[[;].*/, "", field)
            if (!fields++ && field == "size") grows = 1
            if (field != "reserved")
                printf "printf(\"field %s.%s %s at %%zu size %%zu\\n\", offsetof(%s, %s), sizeof(((%s *)0)->%s));\n",
                    type, field, $1, type, field, type, field
        }
        call || /^[a-z].*graze_[a-z0-9_]*\(/ {
            call = call $0
            if (call !~ /[;{]$/) next
            gsub(/ +/, " ", call); sub(/ ?[;{]$/, "", call)
            say((sub(/^static inline /, "", call) ? "helper " : "function ") call)
            call = ""
        }' "$1"
    echo '}'
} >"$work/describe.c"
${CC:-cc} -std=c11 "$work/describe.c" -o "$work/describe"
"$work/describe" | LC_ALL=C sort
