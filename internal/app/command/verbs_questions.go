package command

import (
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
)

var routineFlag = Flag{Name: "routine", Value: "ROUTINE", Summary: `activities that repeat from now on, such as "sleep 8h, active 16h"`}

var questionVerbs = []*Verb{
	{
		Name: "forecast", Args: "[WHO...]", Most: Unbounded, Slots: []Slot{SlotWho},
		Flags: []Flag{
			routineFlag,
			{Name: "nights", OnByDefault: true, Summary: "on unless you write --nights=off, which gives the waits of --no-sleep"},
			{Name: "journey", Summary: "also give each wait on the road, with the standing rota"},
		},
		Players: true, Slow: true,
		Summary: "Say when pools will be full and penalties lift", Example: `forecast Aria --routine "sleep 8h, active 16h"`,
		Details: "With no names it is the whole party. Each wait is given as they are now, resting and asleep, and is what " +
			"wait --keep, rest or sleep then does, so a day or more has nights in it. " +
			"Never comes with its reason, and dice in the rules give a median and a range.",
	},
	{
		Name: "plan",
		Slow: true,
		Flags: []Flag{
			{Name: "target", Value: "TARGET", Summary: `what to reach instead of full, such as "Aria pp=20, party hits=75%"`},
			{Name: "within", Value: "DURATION", Slot: SlotDuration, Summary: "the night's length: find the rota that recovers most in it"},
			{Name: "spare", Value: "WHO", Slot: SlotWho, Summary: "those who are to stand no watch"},
			{Name: "save", Writes: true, Summary: "keep the watches as the standing rota"},
			anywayFlag,
		},
		Summary: "Find the shortest night, and its watches, that restores the party", Example: `plan --target "Aria pp=20"`,
		Details: "It tries every quarter of an hour up to 24 hours, with equal watches and any choice and order of sentries, " +
			"and prints the camp command. Among equals it shares the watch most widely.",
	},
	{
		Name: "compare", Args: "RULESET [OPTION=VALUE...]... [FILE.scenario]", Most: Unbounded, Slots: []Slot{SlotRuleset},
		Slow: true,
		Flags: []Flag{
			{Name: "drained", Summary: "start each of the party with one hit, and nothing in their other pools"},
			{Name: "scenario", Value: "FILE", Slot: SlotFile, Summary: "play this file under each ruleset, in place of the party"},
			{Name: "sweep", Value: "NAME=A..B", Summary: "in place of the party, one drained character for each value"},
			{Name: "stats", Value: "STATS", Summary: `the swept character's stats, as formulas: "pp=3*level realm_bonus=5"`},
			routineFlag,
			{Name: "csv", Value: "FILE", Slot: SlotFile, Summary: "write the charts' figures for a spreadsheet; - prints them"},
			{Name: "svg", Value: "FILE", Slot: SlotFile, Summary: "write the charts as a picture; - prints it"},
			{Name: "overwrite", Summary: "let --csv and --svg replace files"},
		},
		Summary: "Put rulesets side by side, for the party, a scenario or a sweep",
		Example: "compare rm2 rmss rmu@draft-3 power_level=epic",
		Details: "Options follow their ruleset, and current means the campaign's own rules. The time to full is asleep, unless " +
			"--routine says otherwise. What a ruleset cannot play is reported. A scenario or a sweep needs no campaign.",
	},
	{
		Name: "odds", Args: "WHO [DICE...]", Least: 1, Most: Unbounded, Slots: whoThenText,
		Slow: true,
		Flags: []Flag{
			{Name: "rounds", Value: "N", Summary: "how long the fight lasts; 100 if not given"},
			{Name: "kind", Value: "K", Slot: SlotKind, Summary: "the kind of damage"},
			{Name: "sweep", Value: "NAME=A..B", Summary: "try each value of a stat, a pool or an option"},
		},
		Summary: "Give the exact chance of dropping in each round of a fight", Example: "odds Troll 3d6 --rounds 20 --sweep defense=0..10",
		Details: "Each round WHO takes one attack for each DICE, and then the round ends. Defence, regeneration, bleeding and weakness " +
			"dice count; natural recovery and the ending of boosts do not. With no dice, for one who is dying, it is the exact " +
			"chance of death.",
	},
}

const usualRounds = 100

// Assault reads an odds line. It has no attacks if the line asks about someone who is dying.
func (l Line) Assault(state *engine.State) (_ odds.Assault, err error) {
	defer usererror.Catch(&err)
	b := &binder{Line: l, state: state}
	assault := odds.Assault{Who: must(NewCast(state.Characters).One(l.Args[0])), Rounds: usualRounds, Kind: l.Value("kind")}
	assault.Attacks = lists.Map(l.Args[1:], b.amount)
	if l.Has("rounds") {
		assault.Rounds = b.whole("the rounds", l.Value("rounds"), 1, limits.OddsRounds)
	}
	if len(assault.Attacks) == 0 && (l.Has("sweep") || l.Has("kind")) {
		fail(l.Verb.Misused("the attacks' dice are missing"))
	}
	if l.Has("sweep") {
		assault.Sweep = new(must(forecast.ParseSweep(l.Value("sweep"))))
	}
	return assault, nil
}
