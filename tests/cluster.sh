#!/usr/bin/env bash
# Runs scripts/sudoku-slurm and the manual's GNU parallel line, and compares their output with one process's.
# Needs SUDOKU, the binary, and a Slurm with the nodes `one` and `two` and low limits: .ci/slurm provides both.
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
    tail -n 5 ./*.log ./*.parts/*.log ./*.parts/*.out >&2 2>/dev/null || true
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

# submit ARGUMENT...: sets `id` to the last job's.
submit() {
    id=$(sudoku-slurm "$@" 2>messages) || fail "not submitted: $*: $(<messages)"
    [[ $id =~ ^[0-9]+$ ]] || fail "expected a job's id, but got '$id' from: $*"
}

# The real binary, but it notes each part that a node starts. Files in the directory tell it to stall in part 3,
# to fail in part 2, or to take its time and note whether another part runs meanwhile.
cat >"$scratch/bin/watched-sudoku" <<'END'
#!/usr/bin/env bash
if [[ ${SLURMD_NODENAME-} && " $* " =~ " --part "([0-9]+)/ ]]; then
    echo "${BASH_REMATCH[1]} $SLURMD_NODENAME ${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID $SLURM_JOB_NAME" >>started
    if [[ ${BASH_REMATCH[1]} == 3 && -e stall ]]; then exec sleep 120; fi
    if [[ ${BASH_REMATCH[1]} == 2 && -e break ]]; then exit 2; fi
    if [[ -e linger ]]; then { mkdir running && sleep 1.5 && rmdir running; } || touch overlapped; fi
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
refused 'no such program' 2 out.txt -- sudokku solve expected.csv
refused --max-running 2 out.txt --max-running 0 -- sudoku solve expected.csv
small=(sudoku generate boards -n 100 --seed 3)
"${small[@]}" >small.txt
for option in --test-only --test --te -a0-3 -Ha0-3 --arr=0-3 -W -vW --wait --wr=true -Mthat --cluster=that -V --usa; do
    refused "can't pass" 2 out.txt "$option" -- "${small[@]}"
done
refused 'not an option' 2 out.txt --time=1 : --time=1 -- "${small[@]}"
refused "job's id" 2 out.txt --hint=help -- "${small[@]}"
SBATCH_CLUSTERS=this,that refused 'one cluster' 2 out.txt -- "${small[@]}"
refused "doesn't expand the ~" 2 out.txt '--error=~/%j.out' -- "${small[@]}"
refused backslash 2 out.txt --output=%j.out -- "${small[@]}"
refused "can't use '?'" 5 out.txt --max-running=1 '--dependency=after:1?after:2' -- "${small[@]}"
refused 'MaxJobCount is 200' 200 out.txt -- "${small[@]}"
refused 'MaxJobCount is 200' 9999999 out.txt -- "${small[@]}"
refused "parquet files can't be joined" 2 out.parquet -- "${small[@]}"
refused "npy files can't be joined" 2 out.NPY -- "${small[@]}"
refused "npy files can't be joined" 2 out.txt -- "${small[@]}" -f npy
refused "npy files can't be joined" 2 out.txt -- "${small[@]}" -qfnpy
refused "parquet files can't be joined" 2 out.txt -- "${small[@]}" --format=parquet
refused 'needs one {}' 2 out.txt --shards 4 -- "${small[@]}"
refused 'needs one {}' 2 '{}/out.txt' -- "${small[@]}" --shards=4
refused 'give --shards' 2 'out-{}.txt' -- "${small[@]}"
refused '--shards must be' 2 'out-{}.txt' --shards 0 -- "${small[@]}"
refused --seed 2 'out-{}.csv' --shards 5 -- sudoku generate boards -n 10
refused missing.txt 2 'out-{}.csv' --shards 5 -- sudoku solve missing.txt
refused Parquet 2 'out-{}.npy' --shards 5 -- sudoku rate -- "$input"
refused Parquet 2 'out-{}' -- sudoku rate --shards=5 -f npy small.txt
refused 'leave --help out' 2 out.txt -- sudoku solve --help
refused 'has to see every record' 2 out.txt -- sudoku filter --take 5 --seed 1 small.txt
refused 'has to see every record' 2 'out-{}.txt' --shards 5 -- sudoku filter --take 5 --seed 1 small.txt
refused "can't write grids" 2 out.txt -- sudoku neighbors --format grid small.txt
refused "--part can't work here" 2 out.txt -- sudoku evolve -n 1 --se 9- --seed 1
refused "can't run in parts" 2 out.txt -- sudoku inspect small.txt
refused "can't run in parts" 2 out.txt -- sudoku verify --each small.txt
cp small.txt old-00001.txt
refused 'both the input and the output' 2 'old-{}.txt' --shards 4 -- sudoku solve old-00001.txt
[[ -z $(squeue --noheader --states=all) ]] || fail "a refused job was submitted"
[[ -z $(find . -name '*.parts') ]] || fail "a refused job left its folder"
passed "what can't work is refused"

echo old >"$output"
setfacl --set u::rw,u:nobody:rw,g::-,o::- "$output"
rights=$(getfacl "$output")
touch stall
sudoku-slurm "${solve[@]}" >/dev/null
await grep -qs '^3 ' started
refused 'still queued or running' "${solve[@]}"
for setting in PARTITION=other STATES=suspended NAMES=other ACCOUNT=other USERS=nobody LICENSES=other FORMAT2=name; do
    (export "SQUEUE_$setting" && refused 'still queued or running' "${solve[@]}")
done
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
grep -q 'joined .* some records have faults' "$output.log" || fail "the last job passed over the damaged line"
[[ $(getfacl "$output") == "$rights" ]] || fail "the output's ACL changed"
[[ ! -e $output.parts ]] || fail "the parts were left behind"
passed "a second run does only the missing part, and joins"

boards=(sudoku generate boards -n 100k --seed 7 --format grid)
sudoku-slurm 3 boards.txt.zst -- "${boards[@]}" >/dev/null
await queue_is_empty
cmp <("${boards[@]}") <(zstd -dc boards.txt.zst) || fail "the joined boards differ"
passed "boards are generated in compressed parts"

submit 2 quiet.out --quiet -- "${small[@]}"
submit 1 bundled.out -vQt2 --qui -- "${small[@]}"
submit 1 no-environment.out --export=NONE -- "${small[@]}"
submit 1 nil.out --export=NIL -- "${small[@]}"
submit 1 one-variable.out --export=LANG=C -- "${small[@]}"
SBATCH_EXPORT=NONE PATH=../bin:$PATH submit 1 relative-path.out -- "${small[@]}"
SBATCH_ARRAY_INX=0-3 submit 1 array.out -- "${small[@]}"
[[ $(squeue --noheader --states=all --jobs="$id" --format=%K) == N/A ]] || fail "the join is an array"
SBATCH_WAIT=1 SBATCH_INPUT=missing submit 1 wait.out -- "${small[@]}"
refused 'its ending promises npy' 1 named-format.npy -- "${small[@]}" -f line
await queue_is_empty
for file in {quiet,bundled,no-environment,nil,one-variable,relative-path,array,wait}.out; do
    cmp small.txt "$file" || fail "$file differs"
done
[[ -z $(find . -name 'slurm-*') ]] || fail "Slurm's logs were left behind"
passed "sbatch's options and variables don't derail a job"

mkdir -p "$scratch/logs of %j/elsewhere"
cp -- small.txt "$input" "$scratch/logs of %j"
cd "$scratch/logs of %j"
refused 'overwrite the output' 2 out.txt -o out.txt -- "${small[@]}"
SBATCH_ERROR=small.txt refused 'overwrite the input' 2 out.txt -- sudoku solve small.txt
refused "can't write" 2 out.txt --output=small.txt/%j.out -- "${small[@]}"
submit 1 log-folder.out --output=logs/%j.log -- sudoku solve -- "$input"
submit 1 log-here.out -o here-%j.log --err errors/%j.log -- "${small[@]}"
SBATCH_OUTPUT=variable/%j.log submit 1 log-variable.out -- "${small[@]}"
submit 1 log-chdir.out --chdir elsewhere -ologs/%j.log -- "${small[@]}"
await queue_is_empty
for file in log-{here,variable,chdir}.out; do cmp small.txt "$file" || fail "$file differs"; done
for start in logs/ here- errors/ variable/ elsewhere/logs/; do
    found=("$start"[0-9]*.log)
    ((${#found[@]} == 2)) || fail "expected the logs of a task and a join, but found: ${found[*]}"
done
grep -qF -- "$input" logs/*.log || fail "the task's message is not in Slurm's log"
cd "$work"
passed "relative logs land where sbatch alone would put them, and stay"

cp "$SUDOKU" vanishing
submit 1 vanished.out --hold -- ./vanishing "${small[@]:1}"
rm vanishing
scontrol release "$(paste -s -d , vanished.out.parts/ids)"
await queue_is_empty
grep -q "can't run .*vanishing" vanished.out.parts/1.log || fail "a missing program was not named as the cause"
passed "a node without the program says so"

rm -f started
touch linger
submit 6 limited.out --max-running 1 -- watched-sudoku "${small[@]:1}"
await queue_is_empty
rm linger
[[ $(wc -l <started) == 6 && ! -e overlapped ]] || fail "the six tasks did not run one at a time"
cmp small.txt limited.out || fail "limited.out differs"
passed "--max-running holds within an array and across arrays"

# This is the folder as the first version of the script left it, with the empty ids that --quiet gave.
mkdir resumed.out.parts
printf '%s\0' "$PWD" "$PWD/resumed.out" 2 watched-sudoku solve small.txt >resumed.out.parts/job
{ sudoku --version && stat -c '%s %Y' small.txt; } >resumed.out.parts/stamp
printf '\n\n' >resumed.out.parts/ids
sudoku solve small.txt --part 1/2 >resumed.out.parts/1.part
rm started
submit 2 resumed.out -- watched-sudoku solve small.txt
await queue_is_empty
[[ $(cut -d ' ' -f 1 started) == 2 ]] || fail "other parts than 2 were redone: $(<started)"
cmp small.txt resumed.out || fail "resumed.out differs"
passed "a job of the first version is resumed"

submit 1 late-join.out --hold -- "${small[@]}"
scancel "$id"
scontrol release "$(head -n 1 late-join.out.parts/ids)"
await queue_is_empty
[[ ! -e late-join.out ]] || fail "the cancelled join ran"
submit 1 late-join.out -- "${small[@]}"
grep -q 'submitted 0 of 1 parts' messages || fail "a finished part was submitted again: $(<messages)"
await queue_is_empty
cmp small.txt late-join.out || fail "late-join.out differs"
passed "a lost join is submitted alone"

# The name only looks like an option.
head -n 7 -- "$input" | tee few.txt >./-o.txt
jobs=('rate --scale se' explain 'minimize --seed 5' 'neighbors --minimal')
for job in "${jobs[@]}"; do
    read -ra words <<<"$job"
    submit 3 "$job.out" -- sudoku "${words[@]}" -- -o.txt
done
await queue_is_empty
for job in "${jobs[@]}"; do
    read -ra words <<<"$job"
    [[ -s $job.out ]] || fail "$job wrote nothing"
    cmp <(sudoku "${words[@]}" few.txt) "$job.out" || fail "$job differs"
done
passed "each of these gives in parts what it gives whole: ${jobs[*]%% *}"

# contents FILE: where compressed blocks and Parquet's pages end depends on the threads, but what they hold doesn't.
contents() {
    case $1 in
    *.gz) gzip -dc "$1" ;;
    *.parquet) sudoku convert "$1" -f csv ;;
    *) cat "$1" ;;
    esac
}

# same_shards NAME ENDING COMMAND...: the files NAME-*.ENDING are the five shards that one process writes.
same_shards() {
    local number
    "${@:3}" --shards 5 -o "$scratch/one-{}.$2" 2>messages || (($? == 1)) || fail "${*:3}: $(<messages)"
    [[ $(printf '%s ' "$1"-*."$2") == "$(printf '%s ' "$1"-0000{0..4}."$2")" ]] || fail "wrong files:" "$1"-*
    for number in 0000{0..4}; do
        contents "$scratch/one-$number.$2" >"$scratch/expected"
        contents "$1-$number.$2" | cmp "$scratch/expected" - || fail "$1-$number.$2 differs"
    done
}

mkdir 'shards {}'
cd 'shards {}'
cp -- "../$input" damaged.txt
sharded=(3 'train-{}.csv' --shards 5 -- watched-sudoku solve -- damaged.txt)
touch break
submit "${sharded[@]}"
await queue_is_empty
grep -q 'missing parts: 2\.' 'train-{}.csv.log' || fail "the report did not name the missing part"
[[ $(echo train-0*) == 'train-00000.csv train-00003.csv train-00004.csv' ]] || fail "wrong shards:" train-0*
# A file from some other run must not pass for part 2's work, and a shard that is lost must be made again.
echo stale | tee train-00001.csv >train-00002.csv
rm break started train-00000.csv
submit "${sharded[@]}"
await queue_is_empty
[[ $(cut -d ' ' -f 1 started | sort | xargs) == '1 2' ]] || fail "other parts than 1 and 2 were redone: $(<started)"
same_shards train csv sudoku solve damaged.txt
grep -q '^part 3: .*byte' 'train-{}.csv.log' || fail "the message about the damaged line was lost"
[[ ! -e 'train-{}.csv.parts' ]] || fail "the folder was left behind"
passed "shards are written in place, and only the missing ones again"

touch grids-00007.txt.gz
refused 'grids-00007.txt.gz is left' 500 'grids-{}.txt.gz' -- sudoku neighbors --format grid --shards=5 ../few.txt
rm grids-00007.txt.gz
submit 500 'grids-{}.txt.gz' -- sudoku neighbors --format grid --shards=5 ../few.txt
await queue_is_empty
same_shards grids txt.gz sudoku neighbors --format grid ../few.txt
passed "there may be more parts than shards, and shards hold grids where parts can't"

puzzles=(sudoku generate puzzles -n 300 --seed 4 --with-solution)
for ending in parquet npy; do
    "${puzzles[@]}" -o "whole.$ending"
    submit 2 "set-{}.$ending" -- "${puzzles[@]}" --shards=5
    submit 2 "solved-{}.$ending" --shards 5 -- sudoku solve "whole.$ending"
done
submit 2 from-parquet.csv -- sudoku solve whole.parquet
await queue_is_empty
for ending in parquet npy; do
    same_shards set "$ending" "${puzzles[@]}"
    same_shards solved "$ending" sudoku solve "whole.$ending"
    cmp <(sudoku solve "whole.$ending") <(sudoku solve solved-*."$ending") || fail "wrong records in $ending"
done
cmp <(sudoku solve whole.parquet -f csv) from-parquet.csv || fail "from-parquet.csv differs"
cd "$work"
passed "Parquet and NumPy are read in parts, and written as shards"

# No job can follow these, which fill the queue. Slurm remembers the jobs above, so not all 200 places are free.
room=$((199 - $(squeue --noheader --array --states=all | wc -l)))
refused "room for $room " "$room" full.out --hold -- "${small[@]}"
submit "$((room - 7))" full.out --hold -- "${small[@]}"
# Where PrivateData hides other people's jobs, only sbatch finds that the queue is full.
mkdir hidden
ln -s "$(type -P true)" hidden/squeue
PATH=$PWD/hidden:$PATH SCANCEL_PARTITION=other \
    refused 'takes no more jobs' 12 hidden.out -H -J late -- "${small[@]}"
[[ -s hidden.out.parts/ids ]] || fail "not even the first array fitted"
[[ -z $(squeue --noheader --name=late) ]] || fail "half a submission was left in the queue"
room=$((199 - $(squeue --noheader --array --states=all | wc -l)))
submit "$((room - 1))" last.out --hold -- "${small[@]}"
passed "a submission fits whole, to the last place, or not at all"

[[ -z $(find "$scratch" -name pwned) ]] || fail "a path was run as a command"

sudoku generate puzzles -n 3000 --seed 2 -o puzzles.txt
one_liner=$(grep -m 1 '^parallel -' "$project/docs/clusters.md")
PARALLEL_HOME=$scratch bash -c "$one_liner"
cmp <(sudoku solve puzzles.txt) solutions.txt || fail "GNU parallel's solutions differ"
passed "$one_liner"
