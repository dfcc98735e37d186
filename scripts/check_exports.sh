#!/usr/bin/env bash
# Fails unless libsori.so, libsori.dll or libsori.a exports the public API and nothing else. It compares the first name of each
# symbol, such as Engine or load_bank, with the classes and functions that the public headers declare.
set -euo pipefail
library=$(realpath "$1")
cd "$(dirname "$0")/.."

headers=(include/sori/*.h* include/sori/c/*.h)
public=$(sed -nE -e 's/^(class|struct) (SORI_API )?(\w+) .*\{.*/\3/p' -e 's/^[A-Za-z][^=(]*[ *&](\w+)\(.*/\1/p' "${headers[@]}" |
  sort -u | paste -sd '|')
is_public="^((typeinfo|typeinfo name|vtable) for )?(sori::)?($public)\b"

# The functions of the static library that have this visibility. Inline ones are weak, and every game has its own.
functions() {
  readelf --syms --wide "$library" | awk -v wanted="$1" '$4 == "FUNC" && $5 == "GLOBAL" && $6 == wanted { print $8 }' | c++filt
}

status=0
if [[ $library == *.a ]]; then
  exported=$(functions DEFAULT)
  # The library has overloads of its own for some public names, so only members and the C API can be told by name.
  if functions HIDDEN | grep -E "^(sori::($public)::|sori_)"; then
    echo "^ these are public, and lack SORI_API" >&2 && status=1
  fi
elif [[ $library == *.dll ]]; then
  exported=$(objdump -p "$library" | sed -n '/Ordinal\/Name Pointer/,/^$/s/^\s*\[ *[0-9]*\] //p' | c++filt)
else
  exported=$(nm -D --defined-only --demangle --just-symbols "$library")
fi
if grep -vE "$is_public" <<<"$exported"; then
  echo "^ these are exported, and are not in the public headers" >&2 && status=1
fi
if grep -nP '^(?!SORI_API|inline|using|typedef|template|static|constexpr|class|struct)[A-Za-z][^=(]*[ *&]\w+\(' "${headers[@]}"; then
  echo "^ these are public, and lack SORI_API" >&2 && status=1
fi
exit $status
