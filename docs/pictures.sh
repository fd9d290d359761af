#!/usr/bin/env bash
# pictures.sh SDFVIEW [NAME...] draws the pictures of the examples, the tutorial and the reference again, or
# only those with these names, such as example-donut or builtins-torus.
set -euo pipefail

viewer=$1
shift
wanted=" $* "
docs=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for example in "$docs"/../examples/{,tabs/}*.sdf; do
  ln -s "$example" "$work/example-$(basename "$example")"
done
ln -s "$docs"/../examples/material/{label.png,badge.svg} "$work"
# Each of the tutorial's pictures shows the scene above it.
awk -v work="$work" '
  /^```/ { inside = $0 == "```sdf"; if (inside) scene = ""; next }
  inside { scene = scene $0 "\n" }
  {
    for (rest = $0; match(rest, /tutorial-[a-z-]+\.jpg/); rest = substr(rest, RSTART + RLENGTH))
      printf "%s", scene >(work "/" substr(rest, RSTART, RLENGTH - 4) ".sdf")
  }
' "$docs/tutorial.md"

# Each of the reference's pictures shows the example after it.
mkdir -p "$docs/images/builtins"
"$(dirname "$viewer")/sdfc" doc --markdown | awk -v work="$work" '
  /^###/ { name = "" }
  match($0, /builtins\/[a-z0-9_]+\.jpg/) { name = substr($0, RSTART + 9, RLENGTH - 13) }
  /^    / && name { print >(work "/builtins-" name ".sdf") }
'

for scene in "$work"/*.sdf; do
  name=$(basename "$scene" .sdf)
  [[ $# == 0 || $wanted == *" $name "* ]] || continue
  view=shaded
  [[ $name != tutorial-view-* ]] || view=${name#tutorial-view-}
  echo "$name" >&2
  quality=(--size 400x250 --samples 3)
  [[ $name != example-hero ]] || quality=(--size 880x400 --paths 400)
  [[ $name != builtins-* ]] || quality=(--size 160x120 --samples 2)
  [[ $name != example-soda ]] || quality=(--size 400x250 --samples 2 --paths 64)
  "$viewer" "$(realpath "$scene")" -o "$work/picture.png" "${quality[@]}" --time 1 --view "$view"
  ffmpeg -nostdin -v error -y -i "$work/picture.png" -pix_fmt yuvj444p -q:v 3 -bitexact "$docs/images/${name/#builtins-/builtins/}.jpg"
done
