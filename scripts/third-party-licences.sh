#!/usr/bin/env bash
# Prints the licence of everything that is built into the program, on any system.
set -euo pipefail
cd "$(dirname "$0")/.."

section() {
  printf '\n================ %s ================\n\n' "$1"
  cat "$2"
}

echo "Recoup includes the following software, under these licences."
section "The Go standard library" "$(go env GOROOT)/LICENSE"

for system in linux darwin windows; do
  GOOS=$system CGO_ENABLED=0 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/recoup
done | sort -u | while read -r module folder; do
  licences=$(find "$folder" -maxdepth 1 -type f \( -iname '*licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' \) ! -name '*.go' | sort)
  if [ -z "$licences" ]; then
    echo "$module has no licence file" >&2
    exit 1
  fi
  while read -r licence; do
    section "$module: $(basename "$licence")" "$licence"
  done <<<"$licences"
done

find internal/ui/pages/static -type f -iname '*licen[sc]e*' | sort | while read -r licence; do
  section "$licence" "$licence"
done
