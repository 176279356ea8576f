#!/usr/bin/env bash
# How campaign.recoup was made, by the release that wrote format 2. It is never made again.
# It holds the whole bestiary in one part, and the rules' texts in another. Its last command is undone.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/campaign.recoup" ] || { echo "campaign.recoup is frozen" >&2; exit 1; }
work=$(mktemp -d)
cp "$here/foes.csv" "$work"
cd "$work"

recoup new rm2 --seed 1
recoup import foes.csv --bestiary
recoup encounter save ford Orc:2 Warg
recoup option pp_once_a_day=on
recoup bestiary remove Bat
recoup encounter save cave Warg:3
recoup undo

cp campaign.recoup "$here"
