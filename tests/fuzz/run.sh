#!/usr/bin/env bash
# run.sh FUZZER FOLDER SECONDS: fuzzes in FOLDER, starting from the examples, the manual and the kept cases.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$2/corpus"
cd "$2"
awk '/^### / { file = "corpus/manual-" $2 } /^    / && file { print > file }' "$root/docs/builtins.md"
find "$root/examples" "$root/tests/fuzz/cases" -name '*.sdf' -exec cp {} corpus \;
echo -n 'M0 0 C2 1 -1 1 1 0 s1 1 2 0 Q1 2 3 4 t1 1 A.6 .4 30 1 0 0 0Z m1,1 h2 v2 l-1e0-1z' >corpus/path
printf 'float f(in vec3 p);\n#define A(x) \\\n x\nstruct S { int a; };\nfloat f(vec3 p) { /* c */ return A(iTime); }' >corpus/glsl
{
  sed -n 's/^### \(.*\)/"\1("/p' "$root/docs/builtins.md"
  printf '"%s"\n' 'let ' 'param ' 'fn ' 'import ' 'if ' ' then ' ' else ' ' for ' ' in ' ' step ' ' and ' ' or ' \
    'not ' true false ' => ' time mouse inf deg 1e38 1e300 '0/0' '[]' 'union([])' '#fff' .xyz '/*' '*/'
} >words
# The compiler's own thread has a stack of this size.
ulimit -s 1048576
exec "$1" corpus -dict=words -max_len=1024 -timeout=20 -max_total_time="$3" -print_final_stats=1
