package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	rolledFlag   = Flag{Name: "rolled", Value: "N", Summary: "the total of the dice as they fell at the table, with nothing added"}
	modifierFlag = Flag{Name: "modifier", Value: "N", Summary: "what the GM adds to the check, such as -20"}
)

var fightVerbs = []*Verb{
	{
		Name: "initiative", Args: "WHO [AMOUNT|none]|WHO=AMOUNT...", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Flags: []Flag{rolledFlag}, Players: true, Says: "Initiative for $1", saysInstead: saysOfInitiative,
		Summary: "Put characters into the turn order, or take them out", Example: "initiative Aria=25 Brann=30 monsters=roll",
		Details: "With no amount, or the word roll, it is the ruleset's own roll, and roll:12 is that roll with dice that fell as 12. " +
			"The first one starts a fight. Until a turn has ended " +
			"in a round, new initiative decides afresh whose turn it is; after that, giving its holder less than someone who is " +
			"waiting is a delay. Among equals, whoever was entered first goes first. A group such as everyone leaves out those " +
			"who have left the fight: name them to bring them back.",
		build: buildInitiative,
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
		saysInstead: saysOfClearing,
		Flags: []Flag{
			{Name: "clear", Summary: "also remove the monsters that are down, unless they are subdued or spared, or will regenerate"},
		},
		Summary: "End the fight; wounds stay", Example: "fight end --clear",
		build: func(b *binder) engine.Action {
			if b.Word(0) != "end" {
				fail(b.Verb.Misused("a fight starts with initiative, and %s does not end one", usererror.Quote(b.Args[0])))
			}
			return engine.EndFight{Clear: b.Has("clear")}
		},
	},
	{
		Name: "spare", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho}, Says: "$1+ is spared",
		saidAs:  []string{"capture"},
		Summary: "Take a monster alive", Example: "spare Orc-1",
		Details: "Say it before the monster falls, or after. It lives or dies by the same rules as the party, until it wakes up.",
		build:   func(b *binder) engine.Action { return engine.Spare{Who: b.whoOf(b.Args)} },
	},
}

const rollWord = "roll"

// inPairs reports whether a line of initiative is written as WHO=AMOUNT.
func inPairs(args []string) bool { return len(args) > 0 && strings.Contains(args[len(args)-1], "=") }

// saysOfClearing is true of the line whether or not it also ended a fight.
func saysOfClearing(l Line) string {
	if l.Has("clear") {
		return "The fallen are cleared away"
	}
	return ""
}

func saysOfInitiative(l Line) string {
	switch {
	case inPairs(l.Args):
		return "New initiative"
	case l.Word(1) == ruleset.None:
		return "$1 leaves the fight"
	}
	return ""
}

func buildInitiative(b *binder) engine.Action {
	if b.Word(1) == ruleset.None && len(b.Args) == 2 {
		check(b.RefuseFlags("does not go with none", rolledFlag.Name))
		b.onlyGM(OnlyGM("initiative none"))
		return engine.Leave{Who: b.who()}
	}
	b.cast.leftOut = func(c *engine.Character) bool { return b.state.Fight.HasLeft(c.ID) }
	if !inPairs(b.Args) || (len(b.Args) == 1 && b.cast.named(b.Args[0]) != nil) {
		if len(b.Args) > 2 {
			fail(b.Verb.Misused("%s is one word too many (a name with spaces goes in double quotes)", usererror.Quote(b.Args[2])))
		}
		amount := rollWord
		if len(b.Args) > 1 {
			amount = b.Args[1]
		}
		return engine.Initiative{Rolls: []engine.InitiativeRoll{b.initiativeRoll(b.Args[0], amount)}}
	}
	var all engine.Initiative
	for _, pair := range b.Args {
		// A name may hold the sign too.
		i := strings.LastIndex(pair, "=")
		if i <= 0 || i == len(pair)-1 {
			fail(b.Verb.Misused("%s is not WHO=AMOUNT (a name with spaces goes in double quotes)", usererror.Quote(pair)))
		}
		all.Rolls = append(all.Rolls, b.initiativeRoll(pair[:i], pair[i+1:]))
	}
	if b.Has(rolledFlag.Name) && len(all.Rolls) > 1 {
		fail(b.Verb.clash("one roll of the dice cannot stand for several entries", "--rolled"))
	}
	b.keepOwnRolls(all.Rolls)
	return all
}

func (b *binder) initiativeRoll(who, amount string) engine.InitiativeRoll {
	roll := engine.InitiativeRoll{Who: b.whoOf([]string{who}), Rolled: b.rolled()}
	if fell, given := strings.CutPrefix(strings.ToLower(amount), rollWord+":"); given {
		check(b.RefuseFlags("does not go with roll:N", rolledFlag.Name))
		roll.Rolled = new(b.signed("what was rolled", fell))
	} else if strings.EqualFold(amount, ruleset.None) {
		fail(b.Verb.Misused("leaving the fight is a command of its own, initiative WHO none"))
	} else if total, err := exact.Parse(amount); err == nil && strings.Contains(amount, ".") {
		roll.Amount, roll.Fraction = new(must(dice.Parse(total.Floor().String()))), total.Sub(total.Floor())
	} else if !strings.EqualFold(amount, rollWord) {
		roll.Amount = new(must(dice.Parse(amount)))
	}
	if b.player != nil {
		check(b.player.mayRoll(roll))
	}
	return roll
}

// mayRoll lets a player enter a roll where one is wanted, and never start a fight or change a roll that is in.
// It goes by what the players can see, so that it tells of no hidden fight.
func (p *player) mayRoll(roll engine.InitiativeRoll) error {
	if !view.OwesRoll(p.table, p.ID) {
		return usererror.New(usererror.Forbidden, "no roll is wanted from %s just now: ask the GM", p.Name)
	}
	if roll.Amount != nil && p.table.Book.Initiative != nil {
		return usererror.New(usererror.Forbidden, "give the dice as they fell, with --rolled, and your bonus is added for you")
	}
	return nil
}

// keepOwnRolls gives someone who is in two entries the narrower one, so that "everyone=roll Aria=25" means the same either way round.
func (b *binder) keepOwnRolls(rolls []engine.InitiativeRoll) {
	breadth := func(roll engine.InitiativeRoll) int {
		switch {
		case roll.Amount != nil || roll.Rolled != nil:
			return 2 * len(roll.Who)
		case len(roll.Who) == 1:
			return 3
		}
		// Rolling for a group is for those of them who have no total.
		return 2*limits.Characters + len(roll.Who)
	}
	narrowestFirst := slices.Clone(rolls)
	slices.SortStableFunc(narrowestFirst, func(x, y engine.InitiativeRoll) int { return cmp.Compare(breadth(x), breadth(y)) })
	narrowest := map[engine.ID]int{}
	for _, roll := range narrowestFirst {
		for _, id := range roll.Who {
			if known, is := narrowest[id]; !is {
				narrowest[id] = breadth(roll)
			} else if known == breadth(roll) {
				fail(usererror.New(usererror.Invalid, "%s is given initiative twice: keep one", b.state.Character(id).Name))
			}
		}
	}
	for i, roll := range rolls {
		rolls[i].Who = lists.Filter(roll.Who, func(id engine.ID) bool { return narrowest[id] == breadth(roll) })
	}
}
