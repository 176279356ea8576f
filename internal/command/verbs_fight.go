package command

import (
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

var rolledFlag = Flag{Name: "rolled", Value: "N", Summary: "the total of the dice as they fell at the table, with nothing added"}

var fightVerbs = []*Verb{
	{
		Name: "initiative", Args: "WHO [AMOUNT|none]", Least: 1, Most: 2, Changes: true, Slots: whoThenText, Flags: []Flag{rolledFlag},
		Players: true, Says: "Initiative for $1", saysInstead: byWord(1, map[string]string{rules.None: "$1 leaves the fight"}),
		Summary: "Put characters into the turn order, or take them out", Example: "initiative everyone",
		Details: "With no amount it is the ruleset's own roll. The first one starts a fight. Until a turn has ended in a round, new " +
			"initiative decides afresh whose turn it is; after that, giving its holder less than someone who is waiting is a " +
			"delay. Among equals, whoever was entered first goes first.",
		build: func(b *binder) engine.Action {
			roll := engine.Initiative{Who: b.who(), Rolled: b.rolled()}
			if b.word(1) == rules.None {
				return engine.Leave{Who: roll.Who}
			}
			if len(b.Args) > 1 {
				roll.Amount = new(b.signedAmount(b.Args[1]))
			}
			return roll
		},
	},
	{
		Name: "next", Changes: true, Flags: []Flag{keepFlag}, Says: "Next turn",
		Summary: "End the turn", Example: "next",
		Details: "It goes to the highest who has not yet acted. Those who are down are passed over. After the last turn the round " +
			"ends, and the clock moves.",
		build: func(b *binder) engine.Action { return engine.Next{Keep: b.Has("keep")} },
	},
	{
		Name: "fight", Args: "end", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWord}, Says: "The fight ends",
		Flags: []Flag{
			{Name: "clear", Summary: "also remove the monsters that are down, but for the subdued and those who will regenerate"},
		},
		Summary: "End the fight; wounds stay", Example: "fight end --clear",
		build: func(b *binder) engine.Action {
			if b.word(0) != "end" {
				b.fail(b.Verb.Misused("a fight starts with initiative, and " + refusal.Quote(b.Args[0]) + " does not end one"))
			}
			return engine.EndFight{Clear: b.Has("clear")}
		},
	},
}
