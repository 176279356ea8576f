package command

import (
	"regexp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

var endFlags = []Flag{
	{Name: "for", Value: "DURATION", Slot: SlotDuration, Summary: "how long it lasts, in time or as N turns (until removed, if left out)"},
	untilFlag,
	{Name: "until-turn", Value: "WHO", Slot: SlotWho, Summary: "until that character's next turn begins"},
	{Name: "until-turn-end", Value: "WHO", Slot: SlotWho, Summary: "until that character's next turn ends"},
}

var markVerbs = []*Verb{
	{
		Name: "mark", Args: "WHO CONDITION [N]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotCondition, SlotText},
		Flags: append(slices.Clone(endFlags),
			Flag{Name: "penalty", Value: "N", Summary: "its penalty, without the minus sign"},
			Flag{Name: "bonus", Value: "N", Summary: "its bonus"},
		),
		Says: "$1 is marked $2+", Summary: "Give a condition", Example: `mark Aria "hurt arm" --penalty 20 --for 3 turns`,
		Details: "A name that the ruleset does not declare needs one of the flags, so that a typo is caught. " +
			"N turns are the bearer's own, and count from the next that begins.",
		build: func(b *binder) engine.Action {
			mark := engine.Mark{Who: b.who(), End: b.end()}
			mark.Condition, mark.Number = b.condition(func(text string) dice.Amount { return b.count("a condition's number", text) })
			switch {
			case b.Has("penalty") && b.Has("bonus"):
				fail(b.Verb.clash("give a penalty or a bonus, not both", "--penalty", "--bonus"))
			case b.Has("penalty"):
				mark.Penalty = b.penalty(b.Value("penalty"), 1)
			case b.Has("bonus"):
				mark.Penalty = -b.whole("a bonus", b.Value("bonus"), 1, limits.Amount)
			}
			return mark
		},
	},
	{
		Name: "unmark", Args: "WHO CONDITION [N]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotCondition, SlotText},
		Says: "$1 is rid of $2", Summary: "Take a condition away, or some of its number", Example: "unmark Aria prone",
		Details: "A name takes every condition of that name away. Where there are several, status WHO shows an id such as @31 for each, " +
			"which names just that one here and for cure, treat, stanch and unboost.",
		build: func(b *binder) engine.Action {
			unmark := engine.Unmark{Who: b.who()}
			unmark.Condition, unmark.Number = b.condition(b.amount)
			return unmark
		},
	},
}

var withNumber = regexp.MustCompile(`^(.+)=(\d.*)$`)

// condition reads CONDITION [N], or CONDITION=N as --mark takes it.
func (b *binder) condition(read func(string) dice.Amount) (string, *dice.Amount) {
	if len(b.Args) > 2 {
		return b.Args[1], new(read(b.Args[2]))
	}
	if parts := withNumber.FindStringSubmatch(b.Args[1]); parts != nil {
		return parts[1], new(read(parts[2]))
	}
	return b.Args[1], nil
}

var inTurns = regexp.MustCompile(`(?i)^(\d+) ?turns?$`)

// end reads endFlags.
func (b *binder) end() (end engine.End) {
	text, timed := b.Flag("for")
	name, waits := b.Flag("until-turn")
	if end.UntilEnd = b.Has("until-turn-end"); end.UntilEnd && !waits {
		name, waits = b.Flag("until-turn-end")
	}
	switch turns := inTurns.FindStringSubmatch(text); {
	case (waits || turns != nil) && (b.Has("until") || (waits && timed)), end.UntilEnd && b.Has("until-turn"):
		fail(b.Verb.clash("say in just one way how long it lasts", "--for", "--until", "--until-turn", "--until-turn-end"))
	case waits:
		end.Until = must(b.cast.One(name)).ID
	case turns != nil:
		end.Turns = b.turns(turns[1])
	case timed || b.Has("until"):
		var words []string
		if timed {
			words = []string{text}
		}
		if end.For = b.time(words); end.For == 0 {
			fail(usererror.New(usererror.Invalid, "a %s must last some time: give at least 1s, or no length at all", b.Verb.Name))
		}
	}
	return end
}

func (b *binder) turns(text string) int64 { return b.whole("the turns", text, 1, limits.Amount) }
