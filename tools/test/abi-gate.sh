#!/usr/bin/env bash
# abi-gate.sh LIBRARIES: fails if anything in tests/abi/baseline.txt has changed or gone. Additions pass.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/common.sh
export LC_ALL=C
libraries=$(cd "$1" && pwd)
out=target/abi
rm -rf $out && mkdir -p $out

# Prints what this header has lost of the baseline.
losses() {
    tools/test/describe-abi.sh "$1" >$out/current.txt || fail "$1 cannot be described"
    comm -23 tests/abi/baseline.txt $out/current.txt
}

lost=$(losses include/graze2d.h)
[ -z "$lost" ] || fail "the ABI may only grow, but these no longer hold:"$'\n'"$lost"

if [ "$(uname -s)" = Darwin ]; then
    library=$libraries/libgraze2d.dylib
    exports=$(nm -gUj "$library" | sed 's/^_//')
else
    library=$libraries/libgraze2d.so
    exports=$(nm -D --defined-only "$library" | awk '{ print $3 }')
    ln -s "$library" $out/libgraze2d.so.1
fi
diff <(declared_functions) <(sort <<<"$exports") || fail "the library must export the header's functions (<) and no others (>)"

# The client finds the header of version 1.0 beside it, and so passes the smallest option structs.
${CC:-cc} -std=c99 "${STRICT[@]}" tests/abi/client.c "$library" -o $out/client
LD_LIBRARY_PATH=$out $out/client

# The gate itself is tested on edited copies of the header.
edited() {
    sed "$1" include/graze2d.h >$out/edited.h
    ! cmp -s include/graze2d.h $out/edited.h || fail "this edit changes nothing: $1"
    losses $out/edited.h
}
for edit in 's/^#define GRAZE_TOUCHING 1/#define GRAZE_TOUCHING 3/' 's/^    float fraction;/    int32_t fraction;/' \
    's/^    float x;/    float y;/; t; s/^    float y;/    float x;/' 's/^} graze_hit;/    uint64_t more;\n&/' \
    's/ graze_rotation(float/ graze_rotation(double/' '/ graze_world_clear(/d'; do
    lost=$(edited "$edit")
    [ -n "$lost" ] || fail "the gate lets this break pass: $edit"
done
lost=$(edited 's/^} graze_filter;/    uint64_t more;\n&\n#define GRAZE_MORE 1\ngraze_status graze_more(void);/')
[ -z "$lost" ] || fail "the gate refuses an addition: $lost"
echo "The $(wc -l <tests/abi/baseline.txt) facts of the ABI baseline hold."
