#!/usr/bin/env bash
# Runs build-fuzz/bin/fuzzer, which ./dev fuzz builds: fuzz/run.sh [SECONDS [KIND...]]
set -euo pipefail
cd "$(dirname "$0")/.."

kinds=("${@:2}")
((${#kinds[@]} > 0)) || mapfile -t kinds < <(echo audio && basename -a fuzz/seeds/*/)
# Recording a deep stack at each allocation, and libFuzzer's entropic schedule, each took up to a fifth of the time.
export ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=64
status=0
for kind in "${kinds[@]}"; do
  out=build-fuzz/$kind
  mkdir -p "$out/corpus"
  inputs=("fuzz/seeds/$kind")
  [[ $kind != audio ]] || inputs=(-dict=fuzz/formats.dict tests/data)
  if SORI_FUZZ=$kind build-fuzz/bin/fuzzer -max_total_time="${1:-60}" -max_len=16000 -mutate_depth=3 -entropic=0 \
    -timeout=20 -malloc_limit_mb=512 -artifact_prefix="$out/" "$out/corpus" "${inputs[@]}" >"$out/log" 2>&1; then
    echo "$kind: $(grep -E '^#[0-9]+\s+DONE' "$out/log")"
  else
    echo "$kind: FAILED; see $out/log"
    grep -E 'ERROR|runtime error|promise|Test unit written' "$out/log" || true
    status=1
  fi
done
exit $status
