#!/usr/bin/env bash
# Fails if a folder includes one that stands below it in the table of docs/architecture.md, if a sample could reach
# the picture, if a folder is crowded, or if the fixed GLSL has too many switches.
set -euo pipefail
cd "$(dirname "$0")/.."

most_units=20 most_switches=35
# The default framing and the costs. Neither decides whether a picture is right.
samplers="compiler/look/camera.cpp compiler/plan/cost.cpp"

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
  if [[ $header == compiler/estimate/* && $file != compiler/estimate/* && " $samplers " != *" $file "* ]]; then
    echo "$file may not include $header: only $samplers may sample"
    status=1
  fi
done <<<"$includes"

# A header with its source is one unit.
crowded=$(find compiler runtime -name node_modules -prune -o -type f -print | sed 's/\.[ch]pp$//' | sort -u |
  sed 's,/[^/]*$,,' | awk -v most=$most_units '{ units[$0]++ }
    END { for (folder in units) if (units[folder] > most) print folder " has " units[folder] " units, past " most }')
[[ -z $crowded ]] || {
  echo "$crowded"
  status=1
}

mapfile -t switches < <(grep -rhE --include='*.glsl' '^#if ' compiler | sed -E 's/^#if !?//' | sort -u)
if ((${#switches[@]} > most_switches)); then
  echo "the fixed GLSL has ${#switches[@]} switches, past $most_switches: ${switches[*]}"
  status=1
fi
exit $status
