package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

var fightVerbs = []*Verb{
	{
		Name: "initiative", Args: "WHO AMOUNT", Least: 2, Most: 2, Changes: true, Slots: whoThenText,
		Summary: "Put characters into the turn order", Example: "initiative party 2d10",
		Details: "The first one starts a fight, and the highest has the turn. Among equals, whoever was entered first goes first.",
		build: func(b *binder) engine.Action {
			return engine.Initiative{Who: b.who(), Amount: b.signedAmount(b.Args[1])}
		},
	},
	{
		Name: "next", Changes: true,
		Summary: "End the turn", Example: "next",
		Details: "Those who are down are passed over. After the last turn the round ends, and the clock moves.",
		build:   func(*binder) engine.Action { return engine.Next{} },
	},
	{
		Name: "fight", Args: "end", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWord},
		Summary: "End the fight; wounds stay", Example: "fight end",
		build: func(b *binder) engine.Action {
			if !strings.EqualFold(b.Args[0], "end") {
				b.fail(b.Verb.Misused("a fight starts with initiative, and " + refusal.Quote(b.Args[0]) + " does not end one"))
			}
			return engine.EndFight{}
		},
	},
}
