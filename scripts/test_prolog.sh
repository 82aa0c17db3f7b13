#!/bin/sh
# Check that the Prolog sources load cleanly, then run each file of plunit tests in a process of its own.
set -eu

# Without these options swipl exits with 0 after an error while loading.
prolog() { swipl -q -f none --no-packs --on-error=status --on-warning=status -t halt "$@" </dev/null; }

prolog -g check_sources scripts/check_sources.pl
for tests in tests/prolog/*.plt; do
    [ -e "$tests" ] || continue
    echo "$tests"
    prolog -g run_tests -s "$tests"
done
