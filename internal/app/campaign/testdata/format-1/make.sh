#!/usr/bin/env bash
# How campaign.recoup was made. That file stands for every campaign saved in
# format 1, so it is never made again: a new format gets a folder of its own.
# In the saved copy, the scratch folder in the path of house.toml reads /campaigns.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/campaign.recoup" ] || { echo "campaign.recoup is frozen" >&2; exit 1; }
work=$(mktemp -d)
cp "$here/house.toml" "$here/party.csv" "$work"
cd "$work"

recoup new house.toml@first comfort=25% --start 18:00 --seed 1
recoup import party.csv
recoup add Brann hits=88
recoup add Guide hits=10
recoup add Troll size=large regeneration=race weakness=sunlight --monster
recoup add Wight hits=30 killed_by=silver --hidden
recoup remove Guide
recoup rename Brann "Brann the Red"
recoup adopt house.toml@second+hardy
recoup option comfort=75%
recoup mark Éowen inn
recoup boost Éowen amulet mana=x1.5 recovery=1
recoup boost Brann potion hits=12 --for 2d
recoup injure Brann "cracked rib" 15 --days 10
recoup damage Brann 60 --kind blade
recoup camp 8h --watch Brann:3h,Søl --ambush 2h30m
recoup sleep Éowen 45m

recoup initiative Troll 20
recoup initiative Brann 12
recoup initiative Wight 7
recoup damage Troll 2d6 --kind fire
recoup expose Troll sunlight 9
recoup maim Troll arm
recoup maim Brann finger
recoup damage Søl 30
recoup round 2
recoup stun Brann 3 --penalty 25
recoup bleed Brann 2
recoup next

# A player's command, with a key, can only come over HTTP.
recoup invite --gm
token=$(recoup invite Brann --json | sed -n 's/.*"token": "\(.*\)".*/\1/p')
echo "$token" >"$here/invitation.txt"
recoup serve --addr 127.0.0.1:7431 --no-open &
server=$!
trap 'kill $server 2>/dev/null || true' EXIT
curl -sS --fail-with-body --retry 5 --retry-connrefused http://127.0.0.1:7431/api/v1/commands \
  -H "Authorization: Bearer $token" -H "Idempotency-Key: tap-1" -H "Content-Type: application/json" \
  -d '{"line": "heal Brann 4"}'
kill $server
wait $server || true

recoup damage Wight 5
recoup reveal Wight
recoup kill Wight --kind silver
recoup undo
recoup undo
recoup undo
recoup redo
cp campaign.recoup "$here"
