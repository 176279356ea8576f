package command

import (
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

var (
	kindFlag  = Flag{Name: "kind", Value: "K", Slot: SlotKind, Summary: "the kind of damage, such as fire or silver"}
	poolFlag  = Flag{Name: "pool", Value: "P", Slot: SlotPool, Summary: "another pool than the usual one"}
	blowFlags = []Flag{
		kindFlag,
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
)

var harmVerbs = []*Verb{
	{
		Name: "damage", Args: "WHO AMOUNT", Least: 2, Most: 2, Changes: true, Slots: whoThenText, Flags: blowFlags,
		saidAs: []string{"hit", "hurt", "dmg"},
		Says:   "$1 takes $2 damage", Players: true,
		Summary: "Take hits", Example: "damage Aria 2d6+1 --kind fire",
		Details: "Defence does not count. Dice are rolled for each character named. A sleeper wakes. " +
			"With the flags that begin with and, it is a whole critical, with one undo; whoever the damage kills is spared the rest.",
		build: func(b *binder) engine.Action { return b.critical(b.blow(false)) },
	},
	{
		Name: "attack", Args: "WHO AMOUNT", Least: 2, Most: 2, Changes: true, Slots: whoThenText, Flags: blowFlags,
		Says: "$1 is attacked for $2", Players: true,
		Summary: "Take hits, less WHO's defence", Example: "attack Orc-1 3d6",
		build: func(b *binder) engine.Action { return b.critical(b.blow(true)) },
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
		Name: "boost", Args: "WHO NAME STAT=N...", Least: 3, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho, SlotBoost, SlotStat},
		Says:    "$1 gains $2",
		Flags:   endFlags,
		Summary: "Give a skill, potion or item that raises a pool or a stat", Example: "boost Aria Vigour hits=10 --for 1h",
		Details: "pp=x1.5 multiplies, after the additions, rounding up. A second boost of the same name replaces the first.",
		build: func(b *binder) engine.Action {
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
		Says:    "$1 is injured: $2",
		Flags:   []Flag{{Name: "days", Value: "N", Summary: "the days over which it fades; without them, it waits for treat"}},
		Summary: "Give an injury with a penalty", Example: `injure Aria "cracked rib" 15 --days 10`,
		build: func(b *binder) engine.Action {
			injury := engine.Injure{Who: b.who(), Name: b.Args[1], Penalty: b.penalty(b.Args[2], 1)}
			if b.Has("days") {
				injury.Days = b.days()
			}
			return injury
		},
	},
	{
		Name: "treat", Says: "$1 has the $2 treated", Args: "WHO NAME", Least: 2, Most: 2, Changes: true,
		Slots: []Slot{SlotWho, SlotAilment},
		Flags: []Flag{
			{Name: "days", Value: "N", Summary: "the days over which it fades, from now (required)"},
			{Name: "leaves", Value: "N", Summary: "the penalty that stays for good"},
		},
		Summary: "Start an injury healing", Example: "treat Aria femur --days 20 --leaves 5",
		Details: "Treating again replaces the days left. The ruleset may stretch the days by race, and shorten them in bed. " +
			"Of two with one name, `arm:10` is the one at -10, here and for cure.",
		build: func(b *binder) engine.Action {
			if !b.Has("days") {
				fail(b.Verb.Misused("--days is missing"))
			}
			return engine.Treat{Who: b.who(), Name: b.Args[1], Days: b.days(), Leaves: optional(b, "leaves", b.penaltyOrZero)}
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
		Summary: "End stun, heal an injury or restore a limb", Example: "cure Aria stun",
		build: func(b *binder) engine.Action { return engine.Cure{Who: b.who(), What: b.Args[1]} },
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

func (b *binder) blow(attack bool) engine.Damage {
	blow := engine.Damage{Who: b.who(), Amount: b.amount(b.Args[1]), Kind: b.Value("kind"), Attack: attack, Subdue: b.Has("subdue")}
	blow.Critical, blow.Contact = b.Has("critical"), optional(b, "contact", b.amount)
	if b.player != nil {
		// A player cannot invent a kind of damage.
		must(b.state.KindCalled(blow.Kind))
	}
	return blow
}

func (b *binder) days() int64 { return b.whole("the days", b.Value("days"), 1, limits.Years*365) }
