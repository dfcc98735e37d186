#!/usr/bin/env bash
# Fails if a file includes what its place in the tree does not allow. The layers are listed in src/CMakeLists.txt.
set -euo pipefail
cd "$(dirname "$0")/.."

read -ra layers < <(sed -n 's/^set(layers \(.*\))$/\1/p' src/CMakeLists.txt)
status=0

# Takes a reason, a pattern of included paths, and the folders that must not include them.
forbid() {
  if grep -rnP "^#include $2" "${@:3}"; then
    echo "^ $1" >&2
    status=1
  fi
}

any_of() { local IFS='|' && echo "\"($*)/"; }

for i in "${!layers[@]}"; do
  later=("${layers[@]:i+1}")
  ((${#later[@]} == 0)) || forbid "src/${layers[i]} may include only the layers before it" "$(any_of "${later[@]}")" "src/${layers[i]}"
done
for folder in src/*/; do
  [[ " ${layers[*]} " == *" $(basename "$folder") "* ]] || { echo "$folder is not a listed layer" >&2 && status=1; }
done
forbid "these use only the public API" "$(any_of "${layers[@]}")" cli demo examples stage synth
forbid "public headers show only the standard library and tl::expected" '(?!"sori/|<[a-z_]+>|<stdint\.h>|<tl/)' include
forbid "the mixer has no threads, I/O or wall clock" '<(thread|mutex|condition_variable|fstream|cstdio|filesystem|ctime)>' src/mixer
for header in include/sori/*.hpp; do
  [[ $header == */sori.hpp ]] || grep -qF "${header#include/}" include/sori/sori.hpp || { echo "sori.hpp lacks $header" >&2 && status=1; }
done
for header in include/sori/c/*.h; do
  grep -qF "${header#include/}" include/sori/sori.h || { echo "sori.h lacks $header" >&2 && status=1; }
done
exit $status
