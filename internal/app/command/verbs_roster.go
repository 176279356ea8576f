package command

import (
	"regexp"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var rosterVerbs = []*Verb{
	{
		Name: "new", Args: "RULESET [OPTION=VALUE...]", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotRuleset, SlotOption},
		Says: "The campaign begins", Kind: Starts,
		Summary: "Start a campaign", Example: "new rmu@draft-3 power_level=legendary",
		Details: "RULESET is a built-in name or a house-rule file. An existing campaign is never overwritten.",
		Flags: []Flag{
			{Name: "start", Value: "HH:MM", Summary: "the time on day 1 (08:00 if left out)"},
			{Name: "seed", Value: "N", Summary: "make the dice repeatable"},
		},
	},
	{
		Name: "status", Args: "[WHO...]", Most: Unbounded, Slots: []Slot{SlotWho},
		Players: true,
		Summary: "Show everyone's pools, penalties and state", Example: "status",
		Details: "With names, it also shows their stats and what is on its way back.",
	},
	{
		Name: "add", Args: "NAME [STAT=VALUE...]", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotFoe, SlotStat},
		Says: "$1 joins", Bestiary: true,
		Summary: "Add a character", Example: "add Brann hits=88 co_bonus=+11",
		Details: "A pool's name sets its maximum, and pools start full; hits=31/42 gives the current value too, and hits=3d10+20 is " +
			"rolled for each. Where the bestiary has NAME and the line gives no hits, it is a monster with those figures.",
		Flags: []Flag{
			{Name: "monster", Summary: "it is not one of the party"},
			{Name: "hidden", Summary: "a monster that players do not know of"},
			{Name: "count", Value: "N", Summary: "add so many, numbered on from the highest in use"},
			{Name: "roll", Summary: "roll the hit dice that the bestiary gives"},
		},
		build: buildAdd,
	},
	{
		Name: "set", Args: "WHO STAT=VALUE...", Least: 2, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho, SlotStat},
		Says:    "New figures for $1",
		Summary: "Change stats or maxima", Example: "set Aria hits=48 level=4",
		Details: "Damage taken stays. hits=31/42 gives current and maximum, without boosts; hits.current=31 and hits.taken=11 " +
			"leave the maximum alone. The value none takes a stat or a pool away. hits+=9 and level-=1 move a number.",
		build: func(b *binder) engine.Action { return engine.Set{Who: b.who(), Settings: b.settings(b.Args[1:])} },
	},
	{
		Name: "rename", Args: "WHO NAME", Least: 2, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotText},
		Says: "$1 becomes $2", renames: true,
		Summary: "Change a character's name", Example: `rename Aria "Aria the Grey"`,
		build: func(b *binder) engine.Action {
			who := b.who()
			if len(who) != 1 {
				fail(b.Verb.Misused("only one can be renamed at a time"))
			}
			return engine.Rename{Who: who[0], Name: b.Args[1]}
		},
	},
	{
		Name: "remove", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		saidAs:  []string{"delete"},
		Says:    "$1+ leaves the campaign",
		Summary: "Take characters out of the campaign", Example: "remove Orc-1,Orc-2",
		build: func(b *binder) engine.Action { return engine.Remove{Who: b.whoOf(b.Args)} },
	},
	{
		Name: "hide", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Says:    "$1+ is hidden",
		Summary: "Keep a monster from the players", Example: "hide Orc-2",
		build: func(b *binder) engine.Action { return engine.Hide{Who: b.whoOf(b.Args), Hidden: true} },
	},
	{
		Name: "reveal", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Says:    "$1+ is revealed",
		Summary: "Let the players know of a monster", Example: "reveal Orc-2",
		build: func(b *binder) engine.Action { return engine.Hide{Who: b.whoOf(b.Args)} },
	},
	{
		Name: "away", Says: "$1+ stays behind", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Summary: "Leave party members behind", Example: "away Cael",
		Details: "They are left out of party, of verbs with no names, of camps and of plans. Time passes for them at their own " +
			"activity, with nights.",
		build: func(b *binder) engine.Action { return engine.SetAway{Who: b.whoOf(b.Args), Away: true} },
	},
	{
		Name: "back", Says: "$1+ is back", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Summary: "Bring back those who were away", Example: "back Cael",
		build: func(b *binder) engine.Action { return engine.SetAway{Who: b.whoOf(b.Args)} },
	},
}

// DefaultStart is the time of day at which a campaign begins.
const DefaultStart = 8 * gametime.Hour

var seedDigits = regexp.MustCompile(`^-?\d{1,20}$`)

// Start reads a "new" line. The seed is "" unless the line gives one.
func (l Line) Start(finder ruleset.Finder) (state *engine.State, seed dice.Seed, err error) {
	defer usererror.Catch(&err)
	state, seed = &engine.State{Clock: gametime.Clock{Start: DefaultStart}}, dice.Seed(l.Value("seed"))
	state.Book = must(ruleset.Load(l.Args[0], must(l.Settings(l.Args[1:])), finder))
	if l.Has("start") {
		state.Clock.Start = must(gametime.ParseTimeOfDay(l.Value("start")))
	}
	if l.Has("seed") && !seedDigits.MatchString(string(seed)) {
		fail(usererror.New(usererror.Invalid, "--seed must be a whole number of up to 20 digits, not %s", usererror.Quote(string(seed))))
	}
	return state, seed, nil
}
