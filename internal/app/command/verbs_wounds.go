package command

import (
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

var (
	typeFlag = Flag{Name: "type", Value: "T", Slot: SlotInjuryType, Summary: "the type of injury, such as bone or muscle"}
	headFlag = Flag{Name: "head", Summary: "it is a head injury"}
)

var woundVerbs = []*Verb{
	{
		Name: "bleed", Args: "WHO N", Least: 2, Most: 2, Changes: true, Slots: whoThenText,
		Says:    "$1 starts to bleed $2 a round",
		Summary: "Add bleeding, in hits a round", Example: "bleed Orc-1 3",
		Flags: []Flag{{Name: "name", Value: "WOUND", Summary: "a name for this wound, by which it can be stanched alone"}, kindFlag},
		build: func(b *binder) engine.Action {
			return engine.Bleed{Who: b.who(), Rate: b.count("bleeding", b.Args[1]), Name: b.Value("name"), Kind: b.Value("kind")}
		},
	},
	{
		Name: "stanch", Aliases: []string{"staunch"}, Args: "WHO [N|WOUND]", Least: 1, Most: 2, Changes: true,
		Slots:   []Slot{SlotWho, SlotWound},
		Says:    "$1 is stanched",
		Summary: "Take away some bleeding, one wound, or all", Example: "stanch Orc-1",
		Details: "An amount comes off the worst wound first.",
		build: func(b *binder) engine.Action {
			// The wound with no name is "".
			word := b.Word(1)
			_, err := dice.Parse(word)
			_, byID := engine.ConditionRef(word)
			if len(b.Args) > 1 && err != nil && (word == "" || byID || strings.ContainsFunc(word, unicode.IsLetter)) {
				return engine.Stanch{Who: b.who(), Wound: &b.Args[1]}
			}
			return engine.Stanch{Who: b.who(), Rate: b.optionalAmount(1)}
		},
	},
	{
		Name: "reopen", Args: "WHO [WOUND]", Least: 1, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotWound},
		Says:    "$1 bleeds again",
		Summary: "Start again the bleeding that first aid holds", Example: "reopen Orc-1",
		Details: "With no wound named, it is all of them. To close one for good, cure it.",
		build:   func(b *binder) engine.Action { return engine.Reopen{Who: b.who(), Wound: strings.Join(b.Args[1:], "")} },
	},
	{
		Name: "stun", Args: "WHO ROUNDS", Least: 2, Most: 2, Changes: true, Slots: whoThenText,
		Says:    "$1 is stunned",
		Flags:   []Flag{{Name: "penalty", Value: "N", Summary: "the penalty, without its minus sign (the ruleset's, if left out)"}},
		Summary: "Stun for some rounds", Example: "stun Orc-1 2 --penalty 25",
		Details: "Only the worst penalty applies, and it wears off first.",
		build: func(b *binder) engine.Action {
			return engine.GiveStun{Who: b.who(), Rounds: b.count("the rounds", b.Args[1]), Penalty: optional(b, "penalty", b.penaltyOrZero)}
		},
	},
	{
		Name: "injure", Args: "WHO NAME PENALTY", Least: 3, Most: 3, Changes: true, Slots: whoThenText,
		Says: "$1 is injured: $2",
		Flags: []Flag{typeFlag, headFlag,
			{Name: "days", Value: "N", Summary: "the days over which it fades; without them, it waits for treat"}},
		Summary: "Give an injury with a penalty", Example: `injure Aria "cracked rib" 15 --type bone`,
		build: func(b *binder) engine.Action {
			return engine.Injure{
				Who: b.who(), Name: b.Args[1], Penalty: b.penalty(b.Args[2], 1), Days: b.days(), Type: b.Value("type"), Head: b.Has("head"),
			}
		},
	},
	{
		Name: "treat", Says: "$1 has the $2 treated", Args: "WHO NAME", Least: 2, Most: 2, Changes: true,
		Slots: []Slot{SlotWho, SlotAilment},
		Flags: []Flag{
			{Name: "care", Value: "CARE", Summary: "how well it is treated, where the recovery roll asks"},
			rolledFlag, modifierFlag, typeFlag, headFlag,
			{Name: "days", Value: "N", Summary: "the days over which it fades, in place of the recovery roll"},
			{Name: "leaves", Value: "N", Summary: "the penalty that stays for good, in place of any roll for that"},
		},
		Summary: "Start an injury healing", Example: "treat Aria femur --rolled 84",
		Details: "It plays the ruleset's recovery roll; where there is none, give --days. Treating again replaces the days left. " +
			"The ruleset may stretch the days by race, and shorten them in bed. One word of the name, or the type, is enough. " +
			"Of two with one name, `arm:10` is the one at -10, here and for cure.",
		build: func(b *binder) engine.Action {
			treat := engine.Treat{
				Who: b.who(), Name: b.Args[1], Days: b.days(), Leaves: optional(b, "leaves", b.penaltyOrZero), Terms: b.terms(),
				Type: b.Value("type"), Head: b.Has("head"),
			}
			treat.Choice = b.Value("care")
			return treat
		},
	},
	{
		Name: "maim", Args: "WHO LIMB", Least: 2, Most: 2, Changes: true, Slots: whoThenText, Flags: []Flag{kindFlag},
		Says:    "$1 loses the $2",
		Summary: "Lose a limb", Example: `maim Orc-1 "left arm"`,
		build: func(b *binder) engine.Action {
			return engine.Maim{Who: b.who(), Limb: b.Args[1], Kind: b.Value("kind")}
		},
	},
	{
		Name: "cure", Args: "WHO WHAT", Least: 2, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotAilment},
		Says:    "$1 is cured of $2",
		Flags:   []Flag{{Name: "by", Value: "N", Summary: "only lower an injury's penalty by so much"}},
		Summary: "End stun, heal an injury or restore a limb", Example: "cure Aria stun",
		build: func(b *binder) engine.Action {
			cure := engine.Cure{Who: b.who(), What: b.Args[1]}
			if b.Has("by") {
				cure.By = b.penalty(b.Value("by"), 1)
			}
			return cure
		},
	},
}

// days is 0 if the line gives none.
func (b *binder) days() int64 {
	if !b.Has("days") {
		return 0
	}
	return b.whole("the days", b.Value("days"), 1, limits.Years*365)
}
