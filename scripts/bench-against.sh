#!/usr/bin/env bash
# Runs one package's benchmarks at another commit and here, turn about, so that the machine's moods fall on both.
# Usage: scripts/bench-against.sh COMMIT PACKAGE PATTERN BENCHTIME [TURNS]
set -euo pipefail
cd "$(dirname "$0")/.."
commit=$1 package=$2 pattern=$3 benchtime=$4 turns=${5:-3}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/tree"
git archive "$commit" | tar -x -C "$work/tree"
go -C "$work/tree" test -c -o "$work/then" "$package"
go test -c -o "$work/now" "$package"

run() { (cd "$2/$package" && "$work/$1" -test.run '^$' -test.bench "$pattern" -test.benchtime "$benchtime" | sed -n "s/^Benchmark/$1 /p"); }
for _ in $(seq "$turns"); do
  run then "$work/tree"
  run now "$PWD"
done
