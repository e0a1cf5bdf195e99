#!/usr/bin/env bash
# side-by-side.sh TARGET...: makes the targets, one for each core at a time, or JOBS at a time. The output of each comes
# in one piece when it ends, and the last lines name those that failed.
set -euo pipefail
cd "$(dirname "$0")/../.."
make=${MAKE:-make}
log=target/test.log
mkdir -p target

flags=(--no-print-directory)
# The make of macOS cannot keep outputs apart, so there the targets take turns.
if [[ $("$make" --help) = *--output-sync* ]]; then
    flags+=(--output-sync=target --jobs="${JOBS:-$(getconf _NPROCESSORS_ONLN)}")
fi

echo "Making $*"
if ! "$make" "${flags[@]}" SIDE_BY_SIDE=1 "$@" 2>&1 | tee $log; then
    printf '\nFAILED; the whole output is in %s:\n' $log >&2
    grep -a '\*\*\* \[' $log >&2
    exit 1
fi
echo "All passed in $SECONDS s."
