package command

import (
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	kindFlag  = Flag{Name: "kind", Value: "K", Slot: SlotKind, Summary: "the kind of damage, such as fire or silver"}
	poolFlag  = Flag{Name: "pool", Value: "P", Slot: SlotPool, Summary: "another pool than the usual one"}
	blowFlags = []Flag{
		kindFlag,
		{Name: "half", Value: "WHO", Slot: SlotWho, Summary: "those of the targets who saved, and take half"},
		{Name: "subdue", Summary: "leave a monster unconscious, not dead"},
		{Name: "contact", Value: "N", Summary: "the total of the weakness dice, if rolled at the table"},
		{Name: "critical", Summary: "a critical hit, for rules that ask"},
		{Name: "bleed", Value: "N", Summary: "and bleeding, in hits a round"},
		{Name: "stun", Value: "ROUNDS[:PENALTY]", Summary: "and stun"},
		{Name: "penalty", Value: "N:TURNS", Summary: "and a penalty for some turns"},
		{Name: "injure", Value: "NAME:PENALTY", Summary: "and an injury, which waits for treatment"},
		{Name: "mark", Value: "NAME[=N][:TURNS],...", Slot: SlotCondition, Summary: "and conditions"},
	}
	whoThenText = []Slot{SlotWho, SlotText}
	blowSlots   = []Slot{SlotWho, SlotText, SlotBlow}
)

var harmVerbs = []*Verb{
	{
		Name: "damage", Args: "WHO AMOUNT [WORD...]", Least: 2, Most: Unbounded, Changes: true, Slots: blowSlots, Flags: blowFlags,
		saidAs: []string{"hit", "hurt", "dmg"},
		Says:   "$1 takes $2 damage", saysInstead: ifMoreWords("$1 takes $2+"), Players: true,
		Summary: "Take hits, and all that comes with them", Example: "damage Orc-1 17 b3 s2:25 -20",
		Details: "The words are a type (`12 fire`, `8 slashing 6 fire`), half (`28/2`), a quality (`crit`, `silvered`), bleeding (`b3`), " +
			"rounds of stun and its penalty (`s2`, `s2:25`), the ruleset's other letters (`f10`), an injury (`-20`, `-20 bone`), " +
			"a penalty for some turns (`-20:3`) and a condition (`prone`, or `must_parry:2` for two turns). It is all one entry " +
			"with one undo, and whoever the damage kills is spared the rest. Defence does not count, and a sleeper wakes. " +
			"Dice are rolled for each character named, unless the ruleset rolls them once.",
		build: func(b *binder) engine.Action { return b.readBlow(false) },
	},
	{
		Name: "attack", Args: "WHO AMOUNT [WORD...]", Least: 2, Most: Unbounded, Changes: true, Slots: blowSlots, Flags: blowFlags,
		Says: "$1 is attacked for $2+", Players: true,
		Summary: "Take hits, less WHO's defence", Example: "attack Orc-1 3d6 silver",
		Details: "It takes the same words as damage.",
		build:   func(b *binder) engine.Action { return b.readBlow(true) },
	},
	{
		Name: "expose", Args: "WHO KIND [AMOUNT]", Least: 2, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotKind, SlotText},
		Says:    "$1 touches $2",
		Summary: "Bring a character into contact with its weakness", Example: "expose Wolf silver",
		Details: "AMOUNT is the total of the weakness dice, if they were rolled at the table.",
		build: func(b *binder) engine.Action {
			return engine.Expose{Who: b.who(), Kind: b.Args[1], Amount: b.optionalAmount(2)}
		},
	},
	{
		Name: "spend", Args: "WHO AMOUNT", Least: 2, Most: 2, Changes: true, Slots: whoThenText, Flags: []Flag{poolFlag},
		saidAs: []string{"cast"},
		Says:   "$1 spends $2", Players: true,
		Summary: "Use power points, mana or a slot", Example: "spend Aria 5",
		Details: "A slot or a feature is a pool of its own: `spend Ann 1 --pool slot2`. Refused if too few are left, or WHO is not " +
			"conscious.",
		build: func(b *binder) engine.Action {
			return engine.Spend{Who: b.who(), Amount: b.amount(b.Args[1]), Pool: b.Value("pool")}
		},
	},
	{
		Name: "heal", Args: "WHO AMOUNT", Least: 2, Most: 2, Changes: true, Slots: whoThenText,
		Says: "$1 is healed by $2", Players: true,
		Flags:   []Flag{poolFlag, {Name: "natural", Summary: "first aid or herbs, which leave weakness damage"}},
		Summary: "Heal by a spell or a potion", Example: "heal Aria 1d10",
		Details: "It heals the hardest kinds first, up to the maximum. Refused for the dead.",
		build: func(b *binder) engine.Action {
			return engine.Heal{Who: b.who(), Amount: b.amount(b.Args[1]), Pool: b.Value("pool"), Natural: b.Has("natural")}
		},
	},
	{
		Name: "boost", Args: "WHO NAME STAT=N...|off|on", Least: 3, Most: Unbounded, Changes: true,
		Slots: []Slot{SlotWho, SlotBoost, SlotStat},
		Says:  "$1 gains $2", saysInstead: byWord(2, map[string]string{"off": "$1 switches $2 off", "on": "$1 switches $2 on"}),
		Flags:   endFlags,
		Summary: "Give a skill, potion or item that raises a pool or a stat", Example: "boost Aria Vigour hits=10 --for 1h",
		Details: "pp=x1.5 multiplies, after the additions, rounding up. A second boost of the same name replaces the first. " +
			"resistant=fire adds to a stat that is a list. An item that works only while worn is switched off and on again.",
		build: func(b *binder) engine.Action {
			if on, err := ruleset.ReadSwitch("", b.Args[2]); err == nil && len(b.Args) == 3 {
				check(b.RefuseFlags("does not go with on or off", lists.Map(endFlags, func(flag Flag) string { return flag.Name })...))
				return engine.SwitchBoost{Who: b.who(), Name: b.Args[1], On: on}
			}
			return engine.GiveBoost{Who: b.who(), Name: b.nameBeforeStats(1), Settings: b.settings(b.Args[2:]), End: b.end()}
		},
	},
	{
		Name: "unboost", Args: "WHO NAME", Least: 2, Most: 2, Changes: true, Slots: []Slot{SlotWho, SlotBoost},
		Says:    "$1 loses $2",
		Summary: "End a boost", Example: "unboost Aria Vigour",
		build: func(b *binder) engine.Action { return engine.Unboost{Who: b.who(), Name: b.Args[1]} },
	},
	{
		Name: "counter", Args: "WHO NAME MAX|none", Least: 3, Most: 3, Changes: true, Slots: []Slot{SlotWho, SlotPool, SlotText},
		Says: "$1 has the counter $2", saysInstead: byWord(2, map[string]string{ruleset.None: "$1 loses the counter $2"}),
		Flags: []Flag{{Name: "back", Value: "WHEN",
			Summary: "when it fills again: one of the ruleset's rests, day, or never (if left out)"}},
		Summary: "Give a character a pool of their own, such as a wand", Example: "counter Aria adder 2 --back day",
		Details: "Use it with spend --pool NAME. Giving it again changes it, and keeps what was spent. " +
			"One that comes back with a rest also comes back with any longer rest.",
		build: func(b *binder) engine.Action {
			counter := engine.SetCounter{Who: b.who(), Name: b.Args[1], Back: b.Value("back")}
			if b.Word(2) != ruleset.None {
				counter.Max = b.whole("a counter's maximum", b.Args[2], 1, limits.Amount)
			}
			return counter
		},
	},
	{
		Name: "kill", Args: "WHO", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWho}, Flags: []Flag{kindFlag},
		Says:    "$1 is killed",
		Summary: "Kill, by the GM's word", Example: "kill Orc-1",
		build: func(b *binder) engine.Action { return engine.Kill{Who: b.who(), Kind: b.Value("kind")} },
	},
	{
		Name: "revive", Args: "WHO", Least: 1, Most: 1, Changes: true, Slots: []Slot{SlotWho},
		Says:    "$1 is revived",
		Summary: "Bring back the dead, with at least 1 hit", Example: "revive Orc-1",
		build: func(b *binder) engine.Action { return engine.Revive{Who: b.who()} },
	},
}

func ifMoreWords(says string) func(Line) string {
	return func(l Line) string {
		if len(l.Args) > 2 {
			return says
		}
		return ""
	}
}
