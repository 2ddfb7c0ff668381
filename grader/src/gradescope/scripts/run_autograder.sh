#!/usr/bin/env bash
# Gradescope runs this once for each submission. Only staff see what it prints.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
# shellcheck source-path=SCRIPTDIR source=common.sh
source "$root/source/common.sh"

results=$root/results/results.json
mkdir -p "$root/results"
rm -f "$results"
close_folders

# Gradescope's own timeout gives a zero. Stopping first, with no results, shows as a failure.
status=0
timeout "${seconds:?}" "${autograde[@]}" "$root/submission" --results "$results" || status=$?
if [[ $status == 124 ]]; then
    echo "NOT GRADED: stopped after $seconds s, as Gradescope's timeout would have given a zero."
    echo 'The code probably hangs in many tests. Download it and run "grader grade" on it, or'
    echo 'raise the timeout and upload a zip from "grader gradescope --minutes N".'
fi
exit "$status"
