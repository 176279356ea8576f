#!/usr/bin/env bash
# Runs a benchmark at another commit and here, turn about, so that the machine's moods fall on both.
# For each case it prints the median time then and now, in milliseconds, and their ratio.
# Usage: scripts/bench-against.sh COMMIT BENCHMARK[/CASE] BENCHTIME [TURNS] [UNIT]
# UNIT is for a benchmark that reports milliseconds of its own in place of ns/op.
set -euo pipefail
cd "$(dirname "$0")/.."
commit=$1 pattern=$2 benchtime=$3 turns=${4:-10} unit=${5:-ns/op}
name=Benchmark${pattern%%/*}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/tree"
git archive "$commit" | tar -x -C "$work/tree"

# Packages move, so each tree is searched for the benchmark.
folderIn() { dirname "$(grep -rl --include='*_test.go' "^func $name(" "$1/internal")"; }
thenFolder=$(folderIn "$work/tree") nowFolder=$(folderIn "$PWD")
go -C "$thenFolder" test -trimpath -c -o "$work/then"
go -C "$nowFolder" test -trimpath -c -o "$work/now"

run() {
  (cd "$2" && "$work/$1" -test.run '^$' -test.bench "^$name\$${pattern#"${pattern%%/*}"}" -test.benchtime "$benchtime") |
    awk -v tree="$1" -v unit="$unit" '/^Benchmark/ { for (i = 4; i <= NF; i++) if ($i == unit) print $1, tree, $(i - 1) / (unit == "ns/op" ? 1e6 : 1) }'
}
for _ in $(seq "$turns"); do
  run then "$thenFolder"
  run now "$nowFolder"
done | sort -k1,2 -k3g | awk '
  function median(key) { return (times[key, int((count[key] + 1) / 2)] + times[key, int(count[key] / 2) + 1]) / 2 }
  { times[$1 " " $2, ++count[$1 " " $2]] = $3; cases[$1] }
  END { for (c in cases) if (count[c " then"] && count[c " now"]) printf "%s %.3f %.3f %.2f\n", c, median(c " then"), median(c " now"), median(c " now") / median(c " then") }
' | sort
