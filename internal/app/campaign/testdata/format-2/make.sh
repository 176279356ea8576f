#!/usr/bin/env bash
# How campaign.recoup and the answers beside it were made. They stand for every campaign saved in
# format 2, so they are never made again: a new format gets a folder of its own.
# In the saved copy, the scratch folder in the path of house.toml reads /campaigns/format-2.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/campaign.recoup" ] || { echo "campaign.recoup is frozen" >&2; exit 1; }
work=$(mktemp -d)
cp "$here/house.toml" "$here/foes.csv" "$work"
cd "$work"

recoup new house.toml --start 06:00 --seed 1
recoup date "14 March 1492"
recoup evening "The ford"
recoup add Aria hits=42 pp=30 co_stat=60
recoup add Brann hits=88 co_stat=90
recoup add Cael hits=55 co_stat=70
recoup import foes.csv --bestiary
recoup encounter save ford Orc:2 Warg
recoup remedy redleaf heal=2d6 stanch=4
recoup remedy knit cost=6 heal=2 rounds=3
recoup give Aria redleaf 3
recoup injure Cael femur 30
recoup treat Cael femur --days 20 --leaves 4
recoup activity praying Cael
recoup away Cael
recoup spend Aria 5 --pool endurance
recoup rota Aria,Brann
recoup note "The guide is a spy" --secret
recoup travel 3d --ambush 42h

recoup encounter start ford
recoup initiative Aria 30
recoup initiative Brann 25
recoup next
recoup damage Brann 18 --stun 2:25 --injure rib:10 --penalty 15:3
recoup bleed Brann 2 --name leg
recoup boost Aria ward hits=5 --until-turn Brann
recoup use Aria knit --on Brann
recoup kill Orc-1
recoup remove Orc-1
recoup invite --screen
recoup damage Warg 7
recoup undo

recoup status --json >"$here/status.json"
recoup log --all --json >"$here/log.json"
cp campaign.recoup "$here"
