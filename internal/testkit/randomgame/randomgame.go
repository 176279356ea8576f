// Package randomgame draws random games for property tests.
package randomgame

import (
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
)

// Seed makes property tests repeatable, unless -rapid.seed or -rapid.checks on the command line asks for others.
func Seed(checks int) {
	// Under -short, rapid makes a fifth of the checks, which is too few for a test that has chosen its own number.
	if flag.Parsed() && testing.Short() {
		checks *= 5
	}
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

const (
	// House stands among Rulesets for a file of random recovery rules. Every file that is drawn has this name.
	House = "house.toml"
	// Acting stands for a file of conditions, rests and triggers that go by seconds and rounds, and Slow for one that goes by hours.
	Acting = "acting"
	Slow   = "slow"
)

var (
	Rulesets = append([]string{House}, builtin.Names...)
	// AllRulesets has those too under which passing time may be refused, for a loop of triggers or too many marks.
	AllRulesets = append([]string{Acting, Slow}, Rulesets...)
)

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
	switch ruleset {
	case House:
		game.House = houseRules(t)
	case Acting, Slow:
		game.House, ruleset = actingRules(t, ruleset == Slow), House
	}
	start := pick(t, "08:00", "11:50", "21:30", "02:00", "06:00")
	game.Lines = []string{fmt.Sprintf("new %s %s --start %s --seed 1", ruleset, options(t, ruleset), start)}
	for _, who := range []string{"Ann", "Bo", "Orc --monster"} {
		game.Lines = append(game.Lines, "add "+who+" "+stats(t, ruleset))
	}
	game.Lines = append(game.Lines,
		"remedy moss heal=2 rounds=4", "remedy salve heal=1d6 stanch=1", "give party moss 2", "give Ann salve 2")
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
		return "half_pool=" + pick(t, "top-up", "exact", "extra") + " " + options(t, "rmss-book")
	case "rmss-book", House:
		return "track_exhaustion=" + pick(t, "off", "on")
	case "rmu@draft-3":
		return level + " pp_resting=" + pick(t, "0%", "50%", "1/3") + " pp_active=" + pick(t, "0%", "25%")
	case "rmu@core":
		return level
	case "dicemob":
		return "round=" + pick(t, "6s", "7s", "1m")
	case "5e@2014", "5e@2024":
		return "rests=" + pick(t, "standard", "standard", "epic", "gritty")
	}
	return ""
}

func isFifth(ruleset string) bool { return strings.HasPrefix(ruleset, "5e") }

func stats(t *rapid.T, ruleset string) string {
	hits := between(t, 5, 120)
	if ruleset == "dicemob" {
		return fmt.Sprintf("hits=%d mana=%d defense=%d recovery=%s regeneration=%s weakness=%s killed_by=%s", hits, between(t, 0, 60),
			between(t, 0, 4), pick(t, "1", "2", "1/2", "0"), pick(t, "none", "race"), pick(t, "none", "silver"), pick(t, "none", "stake"))
	}
	if isFifth(ruleset) {
		return fmt.Sprintf("hits=%d sorcery=%d slot1=3 ki=4 rage=3 level=%d con_mod=%d trance=%s "+
			"regeneration=%s resistant=%s stopped_by=%s %s",
			hits, between(t, 0, 60), between(t, 1, 9), between(t, -2, 4), pick(t, "off", "on"), pick(t, "0", "0", "3"),
			pick(t, "none", "fire"), pick(t, "none", "fire"),
			pick(t, "", "relentless_endurance=1", "undead_fortitude=on", "paladin=3 wizard=2", "druid=4 absorbs=cold", "recharge_on=5"))
	}
	return fmt.Sprintf("hits=%d pp=%d co_bonus=%d co_stat=%d realm_bonus=%d pp_ranks=%d body_ranks=%d body_bonus=%d sleep_hours=%s "+
		"medicine=60 first_aid=60%s",
		hits, between(t, 0, 150), between(t, -4, 12), between(t, 10, 90), between(t, -3, 15), between(t, 0, 12), between(t, 0, 9),
		between(t, 10, 90), pick(t, "8", "4", "6", "7"), pick(t, "", " race=dwarf", " race=wood-elf"))
}

// Duration is in seconds, of a length that suits the ruleset's periods.
func (g Game) Duration(t *rapid.T) int {
	if g.Ruleset == House || g.Ruleset == Acting {
		return between(t, 1, 1500)
	}
	return between(t, 0, 9)*3600 + between(t, 0, 3)*900 + between(t, 0, 1)*between(t, 1, 900)
}
