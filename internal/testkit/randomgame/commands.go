package randomgame

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// Event is a command that passes no time. It may well be refused.
func (g Game) Event(t *rapid.T) string {
	who := pick(t, "Ann", "Bo", "Orc", "party")
	if between(t, 0, 2) == 2 {
		return g.conditionEvent(t, who)
	}
	magic, stat, kinds := g.magic(), "co_bonus", []string{"", "", "--kind fire", "--kind silver", "--kind stake"}
	if g.Ruleset == "dicemob" {
		stat = "recovery"
	} else if isFifth(g.Ruleset) {
		stat, kinds = "level", []string{"", "", "--kind fire", "--critical"}
	}
	amount, kind := between(t, 0, 70), pick(t, kinds...)
	return strings.TrimSpace(pick(t,
		fmt.Sprintf("damage %s %d %s", who, amount, kind),
		fmt.Sprintf("damage %s %d %s", who, 2*amount, kind),
		fmt.Sprintf("damage %s %d fire 2 cold b1 -%d", who, amount/3, 1+amount/4),
		fmt.Sprintf("attack %s 3d10 %s --subdue", who, kind),
		fmt.Sprintf("spend %s %d --pool %s", who, amount, magic),
		fmt.Sprintf("set %s %s.current=%d", who, magic, amount/10),
		fmt.Sprintf("set %s hits.taken=%d", who, amount),
		fmt.Sprintf("heal %s %d", who, amount/4),
		fmt.Sprintf("boost %s Aid hits=%d %s=x1.5 --for %ds", who, amount/4-5, magic, g.Duration(t)),
		fmt.Sprintf("boost %s Vigour %s=2 --for %ds", who, stat, g.Duration(t)),
		fmt.Sprintf("bleed %s %d %s", who, 1+amount/30, strings.TrimPrefix(kind, "--critical")),
		"stanch "+who,
		fmt.Sprintf("stun %s %d --penalty %d", who, 1+amount/10, 25*(amount%3)),
		fmt.Sprintf("injure %s rib %d --days %d", who, 1+amount, 1+amount%4),
		fmt.Sprintf("maim %s arm %s", who, kind),
		fmt.Sprintf("kill %s %s", who, kind),
		"revive "+who,
		Activity(t)+" "+who,
		Activity(t)+" "+who,
	))
}

// magic is the pool that pays for spells.
func (g Game) magic() string {
	if g.Ruleset == "dicemob" {
		return "mana"
	} else if isFifth(g.Ruleset) {
		return "sorcery"
	}
	return "pp"
}

// declared gives some of the ruleset's conditions.
func (g Game) declared() []string {
	if isFifth(g.Ruleset) {
		return []string{"exhaustion", "concentrating", "prone", "unconscious", "drained", "stunned", "death_ward"}
	} else if g.acts() {
		return marks
	}
	return []string{"prone", "bed_rest", "mortal_wound", "unconscious", "staggered", "lifekeeping"}
}

// conditionEvent is an Event about marks, remedies, actions or turns.
func (g Game) conditionEvent(t *rapid.T, who string) string {
	own := []string{"mark " + who + " bed_rest"}
	switch {
	case isFifth(g.Ruleset):
		own = []string{
			"use " + who + " " + pick(t, "hit-die", "temp 7", "potion", "death-save", "short-rest", "long-rest", "stabilise --on Bo"),
			fmt.Sprintf("spend %s 2 --pool %s", who, pick(t, "slot1", "ki", "rage", "hit_dice")),
			fmt.Sprintf("mark %s exhaustion %d", who, between(t, 1, 5)),
		}
	case g.acts():
		own = []string{"activity " + pick(t, "march", "doze") + " " + who, "use " + who + " rally", "spend " + who + " 5 --pool wind"}
	}
	mark, number := pick(t, g.declared()...), between(t, 1, 4)
	end := pick(t, "", fmt.Sprintf("--for %ds", g.Duration(t)+1), fmt.Sprintf("--for %d turns", number), "--until-turn Bo", "--penalty 10",
		"--until-turn-end Ann")
	return strings.TrimSpace(pick(t,
		pick(t, own...),
		pick(t, own...),
		fmt.Sprintf("mark %s %s %s %s", who, mark, pick(t, "", "2", "1d4"), end),
		fmt.Sprintf("injure %s femur %d %s", who, 9*number, pick(t, "", "--days 3", "--days 9")),
		fmt.Sprintf("treat %s femur --days %d --leaves %d", who, number, number-1),
		fmt.Sprintf("damage %s %d --bleed %d --stun 2:10 --penalty 10:%d --injure femur:20 --mark %s%s",
			who, 3*number, number, number, mark, pick(t, ":2", "=2", "=1d3:2")),
		fmt.Sprintf("unmark %s %s %s", who, mark, pick(t, "", "1")),
		fmt.Sprintf("boost %s Ward hits=5 %s", who, pick(t, "--for 2 turns", "--until-turn Ann")),
		fmt.Sprintf("bleed %s %d --name leg", who, number),
		fmt.Sprintf("use %s %s --on %s", pick(t, "Ann", "Bo"), pick(t, "moss", "salve"), who),
		pick(t, "initiative party,Orc", "initiative "+who, "initiative "+who+" none"),
		"activity watch "+who,
		pick(t, "away Bo", "back Bo", "rota Ann,Bo", "rota Bo:3h", "rota none"),
	))
}

func Activity(t *rapid.T) string { return pick(t, "sleep", "rest", "meditate", "active") }

// Passing is a command that moves the clock. It may be refused.
func (g Game) Passing(t *rapid.T) string {
	time := g.Duration(t)
	return pick(t,
		fmt.Sprintf("wait %ds --anyway", time),
		fmt.Sprintf("%s %ds --anyway", Activity(t), time),
		fmt.Sprintf("sleep Ann %ds --anyway", time),
		fmt.Sprintf("round %d", between(t, 1, 20)),
		fmt.Sprintf("camp %ds --watch Ann,Bo --anyway", time),
		fmt.Sprintf("camp %ds --watch Bo --ambush %ds --anyway", 2*time, time),
		fmt.Sprintf("travel %ds --ambush %ds --anyway", 2*time, time),
		"resume --anyway",
		"next",
	)
}

// Commands are at least so many of any that change a campaign, but undo and redo. They may well be refused.
func (g Game) Commands(t *rapid.T, count int) (lines []string) {
	for len(lines) < count {
		if between(t, 0, 4) == 4 {
			lines = append(lines, g.Episode(t)...)
		}
		lines = append(lines, g.command(t))
	}
	return lines
}

func (g Game) command(t *rapid.T) string {
	switch between(t, 0, 9) {
	case 0, 1, 2:
		return g.Passing(t)
	case 3:
		return pick(t, "initiative party 1d20", "initiative Orc 12", "next", "next", "fight end", "hide Orc", "reveal Orc", "rename Bo Bob",
			"remove Orc", "add Orc "+stats(t, g.Ruleset), "unboost Ann Aid", "cure Bo rib", "adopt rmss-book", "adopt rmu", "adopt 5e",
			"option "+options(t, g.Ruleset), "fight end --clear", "remedy moss heal=1d4 unstun=1",
			"give Bo salve 1", "note Rain", "memo Bo Owes the guild", "evening")
	}
	return g.Event(t)
}
