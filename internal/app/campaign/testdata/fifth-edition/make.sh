#!/usr/bin/env bash
# How campaign.recoup and status.json were made, by the release that wrote format 2. They are never made again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/campaign.recoup" ] || { echo "campaign.recoup is frozen" >&2; exit 1; }
cd "$(mktemp -d)"

recoup new 5e@2014 --seed 1
recoup add Ann hits=20/38 level=5 con_mod=2 hit_die=10 hit_dice=2/5 initiative_bonus=3 resistant=fire
recoup set Ann second_wind=1/3 slot1=2/4 slot3=0 rage=2 wild_shape=2 bardic_inspiration=3
recoup boost Ann aid hits=5 --for 1h
recoup boost Ann drain hits=-7
recoup use Ann temp 4
recoup add Bo hits=40 hit_die=7 level=0
recoup mark Bo exhaustion 4
recoup damage Bo 3
recoup add Cy hits=30 level=3
recoup damage Cy 30
recoup add Troll
recoup status --json >"$here/status.json"

cp campaign.recoup "$here"
