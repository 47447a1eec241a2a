#!/usr/bin/env bash
# On a machine with an NVIDIA GPU: parity, compute-sanitizer and the benchmark.
#
#   benchmarks/gpu_check.sh [RESULTS_FOLDER] [WORD_LIST]
#
# It needs the package's dependencies, CuPy, pytest and the CUDA toolkit's compute-sanitizer.
# The steps' time limits add up to under ten minutes, and a failed step does not stop the others.
set -uo pipefail
results=$(realpath -m "${1:-build/gpu-check}")
words=${2:-scowl}
[[ -f $words ]] && words=$(realpath "$words")
python=${PYTHON:-python3}
cd "$(dirname "$0")/.." || exit
export PYTHONPATH=$PWD${PYTHONPATH:+:$PYTHONPATH} PYTHONUNBUFFERED=1

# Without this, every test below would skip and the script would pass.
"$python" -c 'import sys, gpu_hangman.cuda.device as d; sys.exit(d.why_no_gpu())' || exit
mkdir -p "$results" && : >"$results/log.txt" || exit

failed=()
step() {
  local name=$1 seconds=$2
  shift 2
  { echo "== $name"; timeout --kill-after=3 "$seconds" "$@"; } 2>&1 | tee -a "$results/log.txt" ||
    failed+=("$name")
}

step card 5 nvidia-smi
step parity 120 "$python" -m pytest -q -m gpu tests/cuda
for tool in memcheck racecheck; do
  step "$tool" 90 compute-sanitizer --tool "$tool" --error-exitcode 1 \
    "$python" -m pytest -q tests/cuda/test_real_gpu.py::test_small_boards
done
for work in shuffled:10000 proportional:1000; do
  step "${work%:*}" 135 "$python" -m gpu_hangman benchmark --words "$words" --seconds 6 \
    --strategy "${work%:*}" --games "${work#*:}" --output "$results/${work%:*}.csv"
done

if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}. See $results/log.txt." >&2
  exit 1
fi
echo "Every step passed. The figures are in $results."
