#!/usr/bin/env bash
# Fails if a folder includes one that stands below it in the table of docs/architecture.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck disable=SC2016
mapfile -t layers < <(sed -n 's/^| `\([a-z/]*\)\/` |.*/\1/p' docs/architecture.md)
declare -A rank
for i in "${!layers[@]}"; do rank[${layers[i]}]=$i; done

layer_of() { grep -oE "^(runtime|grammar|compiler(/[a-z]+/)?)" <<<"$1" | sed "s,/$,,"; }

status=0
includes=$(grep -rE --include='*.?pp' '^#include "(compiler|grammar|runtime)/' compiler grammar runtime)
while IFS='"' read -r file header _; do
  file=${file%%:*}
  # The public header includes nothing of ours, so any folder may use its types.
  [[ $header == compiler/sdfc.hpp ]] && continue
  if ((${rank[$(layer_of "$header")]} > ${rank[$(layer_of "$file")]})); then
    echo "$file may not include $header"
    status=1
  fi
done <<<"$includes"
exit $status
