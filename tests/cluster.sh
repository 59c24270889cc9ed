#!/usr/bin/env bash
# Runs scripts/sudoku-slurm and the manual's GNU parallel line, and compares their output with one process's.
# Needs SUDOKU, the binary, and a Slurm with the nodes `one` and `two`: .ci/slurm provides both.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$SUDOKU" "$scratch/bin/sudoku"
ln -s "$project/scripts/sudoku-slurm" "$scratch/bin"
PATH=$scratch/bin:$PATH
# Whatever a shell or Slurm would expand must stay text.
work=$scratch/"it's a \"folder\" \$(touch pwned) %j \\ *"
mkdir "$work"
cd "$work"

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    tail -n 5 ./*.log ./*.parts/*.log ./*.parts/*.out >&2 2>/dev/null
    exit 1
}

passed() { echo "ok: $*"; }

await() {
    local tries
    for ((tries = 0; tries < 400; tries++)); do
        if "$@"; then return; fi
        sleep 0.2
    done
    fail "timed out waiting for: $*"
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

# refused MESSAGE ARGUMENT...
refused() {
    local status=0 message
    message=$(sudoku-slurm "${@:2}" 2>&1) || status=$?
    [[ $status == 2 && $message == *"$1"* ]] || fail "expected status 2 and '$1', but got $status and: $message"
}

# The real binary, but it notes each part that a node starts, and stalls in part 3 while the file `stall` exists.
cat >"$scratch/bin/watched-sudoku" <<'END'
#!/usr/bin/env bash
if [[ ${SLURMD_NODENAME-} && " $* " =~ " --part "([0-9]+)/ ]]; then
    echo "${BASH_REMATCH[1]} $SLURMD_NODENAME ${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID $SLURM_JOB_NAME" >>started
    if [[ ${BASH_REMATCH[1]} == 3 && -e stall ]]; then exec sleep 120; fi
fi
exec sudoku "$@"
END
chmod +x "$scratch/bin/watched-sudoku"

input="-my 'puzzles' \$HOME.txt"
sudoku generate puzzles -n 3000 --seed 1 | sed '2000s/./?/' >"./$input"
solve=(6 'all "solutions" %a.csv' '--job-name=my job' --time 2 -- watched-sudoku solve -j 1 -- "$input")
output=${solve[1]}
sudoku solve -o expected.csv -- "$input" 2>/dev/null && fail "the damaged line went unnoticed"

refused --seed 2 out.txt -- sudoku generate boards -n 10
refused --part 2 out.txt -- sudoku dedup -- "$input"
refused 'both the input and the output' 2 "./$input" -- sudoku solve -- "$input"
refused 'leave -o out' 2 out.txt -- sudoku solve -o other.txt expected.csv
refused PARTS 0 out.txt -- sudoku solve expected.csv
refused 'sbatch failed' 2 out.txt --partition=nowhere -- sudoku solve expected.csv
queue_is_empty || fail "a refused job was submitted"
passed "what can't work is refused"

echo old >"$output"
touch stall
sudoku-slurm "${solve[@]}" >/dev/null
await grep -qs '^3 ' started
refused 'still queued or running' "${solve[@]}"
# Part 3 keeps its node until the other has had to do some work.
await grep -qs '^6 ' started
scancel "$(awk '$1 == 3 { print $3 }' started)"
await queue_is_empty
[[ $(<"$output") == old ]] || fail "an incomplete set was joined"
grep -q 'missing parts: 3\.' "$output.log" || fail "the join did not name the missing part"
[[ $(cut -d ' ' -f 2 started | sort -u | xargs) == 'one two' ]] || fail "the parts did not run on both nodes"
[[ $(grep -c ' my job$' started) == 6 ]] || fail "the sbatch options did not reach every task"
passed "a killed task leaves the old output"

refused 'different command' 5 "${solve[@]:1}"
refused 'different command' 6 "$output" -- watched-sudoku count -j 1 -- "$input"
touch -r "./$input" unchanged
touch -d yesterday "./$input"
refused 'input changed' "${solve[@]}"
touch -r unchanged "./$input"
passed "parts of another job are refused"

rm stall started
sudoku-slurm "${solve[@]}" >/dev/null
await queue_is_empty
[[ $(cut -d ' ' -f 1 started) == 3 ]] || fail "the second run redid other parts than 3: $(<started)"
cmp expected.csv "$output" || fail "the joined solutions differ"
grep -q '^part 4: .*byte' "$output.log" || fail "the message about the damaged line was lost"
[[ ! -e $output.parts ]] || fail "the parts were left behind"
passed "a second run does only the missing part, and joins"

boards=(sudoku generate boards -n 100k --seed 7 --format grid)
sudoku-slurm 3 boards.txt.zst -- "${boards[@]}" >/dev/null
await queue_is_empty
cmp <("${boards[@]}") <(zstd -dc boards.txt.zst) || fail "the joined boards differ"
passed "boards are generated in compressed parts"

[[ -z $(find "$scratch" -name pwned) ]] || fail "a path was run as a command"

sudoku generate puzzles -n 3000 --seed 2 -o puzzles.txt
one_liner=$(grep -m 1 '^parallel -' "$project/docs/clusters.md")
PARALLEL_HOME=$scratch bash -c "$one_liner"
cmp <(sudoku solve puzzles.txt) solutions.txt || fail "GNU parallel's solutions differ"
passed "$one_liner"
