#!/usr/bin/env bash
# On a machine with an NVIDIA GPU: parity, compute-sanitizer and the benchmark.
#
#   benchmarks/gpu_check.sh [RESULTS_FOLDER] [WORD_LIST]
#
# It needs no network, and $PYTHON (python3) with only NumPy, Numba, CuPy, Polars, Typer, Rich,
# lazy-loader and pytest. WORD_LIST is a bundled list's name or a UTF-8 text file. The CUDA
# toolkit's compute-sanitizer is used if it is found, and the environment is tested if Gymnasium is.
# The steps' time limits add up to under ten minutes, and a failed step does not stop the others.
set -uo pipefail
results=$(realpath -m "${1:-build/gpu-check}")
words=${2:-scowl}
[[ -f $words ]] && words=$(realpath "$words")
python=${PYTHON:-python3}
[[ $python == */* ]] && python=$(realpath --no-symlinks "$python")
cd "$(dirname "$0")/.." || exit
export PYTHONPATH=$PWD${PYTHONPATH:+:$PYTHONPATH} PYTHONUNBUFFERED=1
export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
mkdir -p "$results" && : >"$results/log.txt" || exit

failed=()
not_run=()
log() { tee -a "$results/log.txt"; }
skip() {
  echo "== $1: NOT RUN, because $2 was not found" | log
  not_run+=("$1")
}
step() {
  local name=$1 seconds=$2
  shift 2
  if ! command -v "$1" >/dev/null; then
    skip "$name" "$1"
    return 1
  fi
  echo "== $name" | log
  timeout --kill-after=2 "$seconds" "$@" 2>&1 | log
  case ${PIPESTATUS[0]} in
    0) return ;;
    124 | 137) failed+=("$name (stopped; its limit is $seconds s)") ;;
    *) failed+=("$name") ;;
  esac
  return 1
}

# Without a GPU, every test below would skip and the script would pass.
step gpu 20 "$python" -c 'import sys, gpu_hangman.cuda.device as d; sys.exit(d.why_no_gpu())' || exit
step card 5 nvidia-smi

pytest=("$python" -m pytest -q -p no:cacheprovider)
tests=(tests/cuda/test_real_gpu.py)
if "$python" -c 'import gymnasium' 2>/dev/null; then
  tests+=(tests/strategies/test_environment.py::test_on_a_real_gpu)
else
  skip environment Gymnasium
fi
step parity 160 "${pytest[@]}" "${tests[@]}"

# This test turns CuPy's pool off.
for tool in memcheck racecheck synccheck initcheck; do
  options=(--tool "$tool" --error-exitcode 1)
  # CuPy raises the driver's errors that matter.
  [[ $tool == memcheck ]] && options+=(--report-api-errors no)
  step "$tool" 45 compute-sanitizer "${options[@]}" \
    "${pytest[@]}" tests/cuda/test_real_gpu.py::test_small_boards
done

for work in shuffled:100000 proportional:1000 person:1000; do
  step "${work%:*}" 70 "$python" -m gpu_hangman benchmark --words "$words" --backends cuda \
    --strategy "${work%:*}" --games "${work#*:}" --output "$results/${work%:*}.csv"
done

((${#not_run[@]})) && echo "NOT RUN: ${not_run[*]}." | log
if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}. See $results/log.txt." | log >&2
  exit 1
fi
echo "Every step that ran passed. The figures are in $results." | log
