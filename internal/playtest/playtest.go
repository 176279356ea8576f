// Package playtest draws random games for property tests.
package playtest

import (
	"flag"
	"fmt"
	"strings"
	"sync"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/rulesets"
)

// Seed makes property tests repeatable, unless -rapid.seed or -rapid.checks on the command line asks for others.
func Seed(checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": fmt.Sprint(checks), "rapid.nofailfile": "true"} {
		if !givenFlags()[name] {
			_ = flag.Set(name, value)
		}
	}
}

// givenFlags is read once, since a flag that Seed has set looks like one that was given.
var givenFlags = sync.OnceValue(func() map[string]bool {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return given
})

// House stands among Rulesets for a file of random rules.
const House = "house.toml"

var Rulesets = append([]string{House}, rulesets.Names...)

// Game is the lines that start a campaign, and the text of House if they name it.
type Game struct {
	Ruleset string
	House   string
	Lines   []string
}

func pick(t *rapid.T, words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
func between(t *rapid.T, least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }

func NewGame(t *rapid.T, ruleset string) Game {
	game := Game{Ruleset: ruleset}
	if ruleset == House {
		game.House = houseRules(t)
	}
	game.Lines = []string{fmt.Sprintf("new %s %s --start %s --seed 1", ruleset, options(t, ruleset), pick(t, "08:00", "11:50", "21:30", "02:00", "06:00"))}
	for _, who := range []string{"Ann", "Bo", "Orc --monster"} {
		game.Lines = append(game.Lines, "add "+who+" "+stats(t, ruleset))
	}
	return game
}

func options(t *rapid.T, ruleset string) string {
	level := "power_level=" + pick(t, "average", "superior", "heroic", "legendary", "epic")
	switch ruleset {
	case "rm2":
		return "pp_once_a_day=" + pick(t, "on", "off")
	case "rm2-companion":
		return fmt.Sprintf("pp_nights=%d", between(t, 1, 7))
	case "rmss":
		return "half_pool=" + pick(t, "top-up", "exact", "extra")
	case "rmu@draft-3":
		return level + " pp_resting=" + pick(t, "0%", "50%", "1/3") + " pp_active=" + pick(t, "0%", "25%")
	case "rmu@core":
		return level
	case "dicemob":
		return "round=" + pick(t, "6s", "7s", "1m")
	}
	return ""
}

func stats(t *rapid.T, ruleset string) string {
	hits := between(t, 5, 120)
	if ruleset == "dicemob" {
		return fmt.Sprintf("hits=%d mana=%d defense=%d recovery=%s regeneration=%s weakness=%s killed_by=%s", hits, between(t, 0, 60),
			between(t, 0, 4), pick(t, "1", "2", "1/2", "0"), pick(t, "none", "race"), pick(t, "none", "silver"), pick(t, "none", "stake"))
	}
	return fmt.Sprintf("hits=%d pp=%d co_bonus=%d co_stat=%d realm_bonus=%d pp_ranks=%d body_ranks=%d body_bonus=%d sleep_hours=%s",
		hits, between(t, 0, 150), between(t, -4, 12), between(t, 10, 90), between(t, -3, 15), between(t, 0, 12), between(t, 0, 9),
		between(t, 10, 90), pick(t, "8", "4", "6", "7"))
}

// Duration is in seconds, of a length that suits the ruleset's periods.
func (g Game) Duration(t *rapid.T) int {
	if g.Ruleset == House {
		return between(t, 1, 1500)
	}
	return between(t, 0, 9)*3600 + between(t, 0, 3)*900 + between(t, 0, 1)*between(t, 1, 900)
}

// Event is a command that passes no time. It may well be refused.
func (g Game) Event(t *rapid.T) string {
	who := pick(t, "Ann", "Bo", "Orc", "party")
	magic, stat := "pp", "co_bonus"
	if g.Ruleset == "dicemob" {
		magic, stat = "mana", "recovery"
	}
	amount, kind := between(t, 0, 70), pick(t, "", "", "--kind fire", "--kind silver", "--kind stake")
	return strings.TrimSpace(pick(t,
		fmt.Sprintf("damage %s %d %s", who, amount, kind),
		fmt.Sprintf("damage %s %d %s", who, 2*amount, kind),
		fmt.Sprintf("attack %s 3d10 %s --subdue", who, kind),
		fmt.Sprintf("spend %s %d", who, amount),
		fmt.Sprintf("set %s %s.current=%d", who, magic, amount/10),
		fmt.Sprintf("set %s hits.taken=%d", who, amount),
		fmt.Sprintf("heal %s %d", who, amount/4),
		fmt.Sprintf("boost %s Aid hits=%d %s=x1.5 --for %ds", who, amount/4-5, magic, g.Duration(t)),
		fmt.Sprintf("boost %s Vigour %s=2 --for %ds", who, stat, g.Duration(t)),
		fmt.Sprintf("bleed %s %d", who, 1+amount/30),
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
		"resume --anyway",
	)
}

// Command is any command that changes a campaign, but undo and redo. It may well be refused.
func (g Game) Command(t *rapid.T) string {
	switch between(t, 0, 9) {
	case 0, 1, 2:
		return g.Passing(t)
	case 3:
		return pick(t, "initiative party 1d20", "initiative Orc 12", "next", "next", "fight end", "hide Orc", "reveal Orc", "rename Bo Bob",
			"remove Orc", "add Orc "+stats(t, g.Ruleset), "unboost Ann Aid", "cure Bo rib", "adopt rmss-book", "adopt rmu", "option "+options(t, g.Ruleset))
	}
	return g.Event(t)
}
