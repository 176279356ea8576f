package command

import (
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/game/recovery"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	untilFlag  = Flag{Name: "until", Value: "HH:MM", Summary: "a time of day, in place of the duration"}
	anywayFlag = Flag{Name: "anyway", Summary: "go ahead though a party member is bleeding or dying"}
	ambushFlag = Flag{Name: "ambush", Value: "DURATION", Slot: SlotDuration, Summary: "stop that far in, and wake the party"}
	keepFlag   = Flag{Name: "keep", Summary: "let the others go on with what they are doing, even if its time is up"}
	passFlags  = []Flag{untilFlag, {Name: "no-sleep", Summary: "put no nights into a day or more"}, keepFlag, ambushFlag, anywayFlag}
)

var timeVerbs = []*Verb{
	activityVerb(ruleset.Sleep, "Go to sleep", "sleep 8h"),
	activityVerb(ruleset.Meditate, "Meditate", "meditate Aria 2h"),
	activityVerb(ruleset.Rest, "Rest, awake", "rest --until 14:00"),
	activityVerb(ruleset.Active, "Be up and about", "travel 3 days", "travel"),
	{
		Name: "activity", Args: "NAME [WHO...] [DURATION]", Least: 1, Most: Unbounded, Changes: true, Players: true, Says: "Time at $1",
		saysInstead: ifNoTimePasses,
		Slots:       []Slot{SlotActivity, SlotWho}, Flags: passFlags,
		Summary: "Take up an activity that the ruleset declares", Example: "activity watch Brann 2h",
		Details: "It works as rest does. Every ruleset has watch, which counts as resting.",
		build: func(b *binder) engine.Action {
			activity := must(b.state.Book.ActivityCalled(b.Args[0]))
			b.Args = b.Args[1:]
			return b.takeUp(activity)
		},
	},
	{
		Name: "wake", Args: "[WHO...]", Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Says: "Up and about", Players: true,
		Summary: "Become active, with no time passing", Example: "wake Aria",
		build: func(b *binder) engine.Action { return b.setActivity(b.Args, ruleset.Active) },
	},
	{
		Name: "wait", Args: "DURATION", Most: Unbounded, Changes: true, Slots: []Slot{SlotDuration}, Flags: passFlags,
		Says:    "Time passes",
		Summary: "Move the clock, giving nobody an activity", Example: "wait 90m",
		build: func(b *binder) engine.Action { return b.pass(b.Args) },
	},
	{
		Name: "round", Args: "[N]", Flags: []Flag{keepFlag}, Most: 1, Changes: true, Slots: []Slot{SlotText},
		Says: "$1 rounds pass", saysInstead: byWord(0, map[string]string{"": "A round passes", "1": "A round passes"}),
		Summary: "Move the clock by one round, or by N", Example: "round 3",
		build: func(b *binder) engine.Action {
			if len(b.Args) == 0 {
				return engine.Rounds{Count: 1, Keep: b.Has("keep")}
			}
			return engine.Rounds{Count: b.whole("the rounds", b.Args[0], 1, limits.Amount), Keep: b.Has("keep")}
		},
	},
	{
		Name: "camp", Args: "DURATION", Most: Unbounded, Changes: true, Slots: []Slot{SlotDuration},
		Says: "A night in camp",
		Flags: []Flag{
			{
				Name: "watch", Value: "A,B+C,D:3h", Slot: SlotWho,
				Summary: "the watches, in order; + shares one, and those with no length split the time left",
			},
			ambushFlag, untilFlag, anywayFlag,
		},
		Summary: "Play a night, with watches", Example: "camp 10h --watch Brann:2h,Aria",
		Details: "Whoever is on watch rests, the rest of the party sleeps, and at the end the party wakes. With no --watch, the " +
			"standing watch is kept. In place of a name, none is a watch that nobody keeps, so --watch none lets everybody sleep.",
		build: func(b *binder) engine.Action {
			camp := engine.Camp{Length: b.time(b.Args), Anyway: b.Has("anyway")}
			if text, given := b.Flag("watch"); given {
				camp.Watches = b.watches(text)
			}
			camp.Ambush = b.ambush()
			return camp
		},
	},
	{
		Name: "recover", Changes: true, Slow: true, Says: "The party recovers",
		Flags: []Flag{
			{Name: "doses", Summary: "also use herbs, potions and counters that never come back"},
			{Name: "rest-only", Summary: "only rest: nobody casts or uses anything"},
			{Name: "target", Value: "TARGET", Summary: `what to reach instead of everyone being fit, such as "party hits=100%"`},
			{Name: "within", Value: "DURATION", Slot: SlotDuration, Summary: "get as far as this time allows"},
			{Name: "range", OnByDefault: true, Summary: "on unless you write --range=off, which keeps a dry run to average rolls"},
			anywayFlag,
		},
		Summary: "Rest and heal until everyone is fit", Example: "recover --dry-run",
		Details: "The party rests by day and sleeps by night, with the standing watch. Healers use the spells that they know, and " +
			"the actions that the ruleset allows. It is one entry with one undo, and --dry-run gives the plan.",
		build: buildRecover,
	},
	{
		Name: "rota", Says: "The standing watch changes", Args: "WATCHES|none", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWho},
		Summary: "Set the standing watch", Example: "rota Brann,Aria+Cael",
		Details: "It is written as for camp --watch, and kept on each night that travel, active, rest or wait puts in, and by a camp " +
			"that names none. Sentries who are down or away are passed over.",
		build: func(b *binder) engine.Action { return engine.SetRota{Watches: b.watches(b.Args[0])} },
	},
	{
		Name: "resume", Args: "[none]", Most: 1, Slots: []Slot{SlotWord}, Changes: true, Flags: []Flag{ambushFlag, anywayFlag},
		Says: "The party carries on", saysInstead: byWord(0, map[string]string{ruleset.None: "The rest is given up"}),
		Summary: "Play what an ambush left of a night or a journey", Example: "resume",
		Details: "An interrupted night or stay ends with a new camp, or once more time has passed than was left of it. " +
			"A journey waits, however long the party stays, until it is resumed or given up with none.",
		build: func(b *binder) engine.Action {
			switch {
			case len(b.Args) == 0:
				return engine.Resume{Ambush: b.ambush(), Anyway: b.Has("anyway")}
			case b.Word(0) != ruleset.None || b.Has("ambush"):
				fail(b.Verb.Misused("it plays all that is left, or with none gives it all up"))
			}
			return engine.Abandon{}
		},
	},
}

func activityVerb(activity ruleset.Activity, summary, example string, aliases ...string) *Verb {
	says := "Time " + activity.Doing()
	if activity == ruleset.Active {
		says = "Time on the move"
	}
	return &Verb{
		Name: string(activity), Aliases: aliases, Args: "[WHO...] [DURATION]", Most: Unbounded, Changes: true,
		Slots: []Slot{SlotWho}, Flags: passFlags, Players: true, Says: says, saysInstead: ifNoTimePasses, Summary: summary,
		Example: example,
		Details: "With no names it is the whole party. With a duration the clock moves once, for everybody, and the activity " +
			"ends afterwards; without one it lasts until it is changed.",
		build: func(b *binder) engine.Action { return b.takeUp(activity) },
	}
}

func (b *binder) takeUp(activity ruleset.Activity) engine.Action {
	who, duration := b.cutDuration()
	if len(duration) == 0 && !b.Has("until") && !b.Has("ambush") {
		return b.setActivity(who, activity)
	}
	b.onlyGM(errClock)
	ids := b.whoOrParty(who)
	pass := b.pass(duration)
	pass.Who, pass.Activity = ids, activity
	return pass
}

func (b *binder) setActivity(words []string, activity ruleset.Activity) engine.Action {
	who := b.whoOrParty(words)
	if len(who) == 0 {
		fail(ErrNoParty)
	}
	return engine.SetActivity{Who: who, Activity: activity}
}

func (b *binder) pass(duration []string) engine.Pass {
	return engine.Pass{Time: b.time(duration), NoSleep: b.Has("no-sleep"), Keep: b.Has("keep"), Anyway: b.Has("anyway"), Ambush: b.ambush()}
}

func (b *binder) ambush() *gametime.Duration { return optional(b, ambushFlag.Name, b.duration) }

func buildRecover(b *binder) engine.Action {
	request := recovery.Request{Doses: b.Has("doses"), RestOnly: b.Has("rest-only"), Anyway: b.Has("anyway"), Preview: b.DryRun()}
	if request.Doses && request.RestOnly {
		fail(usererror.New(usererror.Usage, "with --rest-only nobody uses anything: leave out either that or --doses"))
	}
	request.Range = request.Preview && b.Value("range") != "off"
	if b.Has("target") {
		request.Target = append(planner.Target{}, must(ParseTarget(b.Value("target"), b.state))...)
	}
	if b.Has("within") {
		if request.Within = b.duration(b.Value("within")); request.Within == 0 {
			fail(usererror.New(usererror.Invalid, "--within needs some time: try --within 8h"))
		}
	}
	return recovery.Action(request)
}
