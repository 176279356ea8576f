#!/usr/bin/env bash
# How campaign.recoup was made, by the release that wrote format 2. It is never made again.
# Its house files replace, amend and break the entries that that release's built-in files marked with "added".
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/campaign.recoup" ] || { echo "campaign.recoup is frozen" >&2; exit 1; }
mkdir /tmp/added-marks
cp "$here"/*.toml /tmp/added-marks
cd /tmp/added-marks

recoup new rmu@draft-2 --seed 1
recoup add Aria hits=40 body_bonus=40 co_bonus=2 co_stat=60 body_ranks=10
recoup adopt breaks.toml
recoup adopt amends.toml
recoup adopt replaces.toml@one

cp campaign.recoup "$here"
rm -r /tmp/added-marks
