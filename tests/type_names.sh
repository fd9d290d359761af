#!/usr/bin/env bash
# Fails if two files define a type of the same name. No compiler or linker says so, and an unoptimized build then
# destroys one type as the other.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck disable=SC2016
find compiler grammar runtime tests -name '*.?pp' -exec awk '
  FNR == 1 { depth = 0 }
  /^namespace.*\{$/ { depth++; scope[depth] = scope[depth - 1] ($2 == "{" ? FILENAME : $2) "::" }
  /^\} \/\/ namespace/ { depth-- }
  depth > 0 && /^(struct|class) [A-Za-z0-9]+ .*\{/ {
    name = scope[depth] $2
    if (name in fileOf) { print name " is defined in both " fileOf[name] " and " FILENAME; clashes = 1 }
    fileOf[name] = FILENAME
  }
  END { exit clashes }' {} +
