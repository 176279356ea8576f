#!/usr/bin/env bash
# How the two campaigns and the answers beside them were made. They stand for every campaign saved in
# format 3, so they are never made again: a new format gets a folder of its own.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ ! -e "$here/rolemaster/campaign.recoup" ] || { echo "the campaigns are frozen" >&2; exit 1; }

freeze() {
  recoup status --json >"$here/$1/status.json"
  recoup log --all --json >"$here/$1/log.json"
  cp campaign.recoup "$here/$1"
}

cd "$(mktemp -d)"
recoup new rmu@core --start 06:00 --seed 1
recoup date "14 March 1492"
recoup evening "The ford"
recoup add Aria hits=42 pp=30 body_bonus=42 medicine=45 race=elf
recoup add Brann hits=88 body_bonus=88 body_ranks=10 co_bonus=6
recoup add Cael hits=55 body_bonus=55 body_ranks=6 co_bonus=2
printf 'Name,Hits,DB,Notes\nOrc,50 (5d10+23),30,Flees when alone\n' >foes.csv
recoup import foes.csv --bestiary
recoup encounter save ford Orc:2
recoup remedy knit cost=6 heal=2d6
recoup remedy knitbone treats=bone days=3
recoup give Aria knit
recoup give Brann knitbone 2
recoup counter Aria adder 2 --back day
recoup memo Cael "Owes the guide money"
recoup boost Aria ring pp=5
recoup boost Aria ring off
recoup damage Brann 60
recoup recover --target "party hits=100%"
recoup injure Cael femur 40 --type bone
recoup treat Cael femur --rolled 88
recoup mark Cael bed_rest
recoup away Cael
recoup rota Aria,Brann
recoup travel 3d --ambush 42h
recoup option reroll_initiative=ask
recoup encounter start ford
recoup initiative Aria=30 Brann=25
recoup damage Brann 18 slash b3 s2:25 f10 -20=rib bone must_parry:2
recoup use Aria stitches --on Brann --rolled 80
recoup spare Orc-1
recoup damage Orc-1 55
recoup next
recoup damage Orc-2 7
recoup undo
freeze rolemaster

cd "$(mktemp -d)"
recoup new 5e@2024 --start 20:00 --seed 1
recoup add Ann fighter=3 barbarian=2 con=14 hits=44 ac=18
recoup add Lio wizard=5 con=12 dex=14 hits=27 trance=on
recoup add Maren hits=20 cleric=2
recoup damage party 9 fire
recoup rest 1h
recoup use Ann hit-die d10 --rolled 3
recoup camp 8h --watch Ann,Lio --ambush 3h
recoup add Troll
recoup add Zombie --hidden
recoup initiative Ann=18 Lio=15 Maren=12 Troll=9 Zombie=3
recoup use Ann rage
recoup boost party aid hits=5 --for 8h
recoup mark Maren drained 4
recoup damage Troll 20 fire
recoup next
recoup use Lio concentrate
recoup use Lio temp 5 --for 1h
recoup damage Lio 8
recoup damage Maren 20
recoup next

# Only a player can send a sheet, and so only through the API.
token=$(recoup invite Maren --json | sed -n 's/.*"token": *"\([^"]*\)".*/\1/p')
sheet=$(base64 -w0 "$here/../../../../storage/dndbeyond/testdata/maren.json")
recoup serve --no-open --addr 127.0.0.1:7429 &
curl --fail --retry 5 --retry-connrefused http://127.0.0.1:7429/api/v1/commands -H "Authorization: Bearer $token" \
  -d "{\"line\": \"import maren.json\", \"file\": {\"name\": \"maren.json\", \"content\": \"$sheet\"}}"
kill $!
wait
freeze fifth-edition
