# shellcheck shell=bash

# Calls step_NAME for each name given, and says how long each took. The first failure ends the run.
run_steps() {
    local step started
    for step; do
        declare -F "step_$step" >/dev/null || fail "there is no step '$step'"
    done
    for step; do
        echo "== $step"
        started=$SECONDS
        "step_$step"
        echo "== $step: $((SECONDS - started)) s"
    done
    echo "Passed in $SECONDS s"
}

fail() {
    echo "$0: $*" >&2
    exit 1
}
