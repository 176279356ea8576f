package ruletext_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// rewrite changes the text of one of the files that a game is made from.
type rewrite func(file ruleset.File) string

func unchanged(file ruleset.File) string { return file.Text }

// begin gives nil if the rewritten rules cannot be played.
func begin(t *rapid.T, game randomgame.Game, edit rewrite) *engine.State {
	line, err := command.Parse(game.Lines[0])
	if err != nil {
		t.Fatal(err)
	}
	state, _, err := line.Start(func(name string, by ruleset.File) (ruleset.File, error) {
		file, err := files.Upload{Name: randomgame.House, Content: []byte(game.House)}.FindRules(name, by)
		file.Text = edit(file)
		return file, err
	})
	if err != nil {
		return nil
	}
	return state
}

// play tells how everyone stands after each line. It gives up on a line that makes too much happen for a test.
func play(state *engine.State, lines []string) (story []string) {
	errTooLong := errors.New("too long")
	for _, text := range lines {
		line, err := command.Parse(text)
		if err != nil {
			continue
		}
		action, err := line.Action(state, files.Upload{})
		if reports := 0; err == nil {
			var after *engine.State
			after, _, err = engine.ApplyMonitored(state, action, "1", func(_, _ int64) error {
				if reports++; reports > 5 {
					return errTooLong
				}
				return nil
			})
			if err == nil {
				state = after
			}
		}
		if errors.Is(err, errTooLong) {
			break
		}
		story = append(story, fmt.Sprint(text, ", refused ", err != nil, ": ", standing(state)))
	}
	return story
}

func standing(state *engine.State) (all []string) {
	for _, c := range state.Characters {
		parts := []string{string(c.State), string(c.Doing())}
		for _, pool := range c.Pools {
			parts = append(parts, fmt.Sprint(pool.Name, " ", pool.Current(), "/", pool.Max))
		}
		for _, condition := range c.Conditions {
			parts = append(parts, fmt.Sprint(condition.Name, condition.Number, condition.Penalty, condition.Rounds, condition.Ends))
		}
		if now, err := state.Standing(c); err == nil {
			parts = append(parts, fmt.Sprint(engine.FiguresOf(state.Book, c, now.Penalties)))
		}
		slices.Sort(parts)
		all = append(all, fmt.Sprint(c.Name, parts))
	}
	return all
}

var (
	heading = regexp.MustCompile(`(?m)^\[`)
	setting = regexp.MustCompile(`(?m)^(\w+) = (.*)\n`)
	digit   = regexp.MustCompile(`\d`)
	// additions are keys and entries that few files have.
	additions = []string{
		"[dying]\nrounds = 2", "[dying]\nkeeps_turn = true", "[dying]\nmonsters_die = false", "[day]\nbegins = '03:00'",
		"[stun]\npenalty = 5", "[pool.hits]\nfloor = -2", "[activity.watch]\nrecovers = false", "[injuries]\npace = 2",
		"[injuries]\nshared_clock = '1/4'", "[injuries]\nwounds_apart = false", "[condition.prone]\nstate = 'unconscious'",
		"[condition.prone]\nends_after_fight = false", "[condition.lifekeeping]\nholds_death = false", "[letters]\nb = 'stun'",
	}
)

// mutate makes one small edit, which may well break the file or change nothing.
func mutate(r *rand.Rand, text string) string {
	sections := heading.Split(text, -1)
	i := r.IntN(len(sections))
	for tries := 0; tries < 50 && (i == 0 || strings.HasPrefix(sections[i], "decision.")); tries++ {
		i = r.IntN(len(sections))
	}
	sort, _, _ := strings.Cut(sections[i], ".")
	j := r.IntN(len(sections))
	for tries := 0; tries < 50 && (j == i || !strings.HasPrefix(sections[j], sort+".")); tries++ {
		j = r.IntN(len(sections))
	}
	own, others := setting.FindAllString(sections[i], -1), setting.FindAllStringSubmatch(sections[j], -1)
	switch kind := r.IntN(8); {
	case kind == 0:
		return text + "\n" + additions[r.IntN(len(additions))] + "\n"
	case kind < 4 || len(own) == 0 || len(others) == 0:
		sections[i], sections[j] = sections[j], sections[i]
	case kind == 4:
		sections[i] = strings.Replace(sections[i], own[r.IntN(len(own))], "", 1)
	case kind == 5:
		line := own[r.IntN(len(own))]
		sections[i] = strings.Replace(sections[i], line, digit.ReplaceAllString(line, fmt.Sprint(1+r.IntN(9))), 1)
	default:
		borrowed := others[r.IntN(len(others))]
		sections[i] = regexp.MustCompile(`(?m)^`+borrowed[1]+` = .*\n`).ReplaceAllString(sections[i], "") + borrowed[0]
	}
	return strings.Join(sections, "[")
}

// layeredResistances meet the same blows, so that their order matters.
const layeredResistances = "[resistance.a]\nbecomes = 'damage / 2'\n[resistance.b]\nbecomes = 'max(0, damage - 4)'\n"

func drawGame(t *rapid.T) (game randomgame.Game, r *rand.Rand) {
	r = rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	names := slices.Concat(randomgame.AllRulesets, slices.Repeat([]string{randomgame.House, randomgame.Acting}, 5))
	if game = randomgame.NewGame(t, names[r.IntN(len(names))]); game.House != "" {
		game.House += layeredResistances
	}
	return game, r
}

func TestRulesThatPlayDifferentlyNeverHaveAnEmptyDiff(t *testing.T) {
	randomgame.Seed(25)
	var played, empty int
	rapid.Check(t, func(t *rapid.T) {
		game, r := drawGame(t)
		lines := slices.Clone(game.Lines[1:])
		for range 8 {
			lines = append(lines, "damage party 9", game.Event(t), game.Event(t))
			lines = append(append(lines, game.Episode(t)...), game.Passing(t))
		}
		state := begin(t, game, unchanged)
		story := play(state, lines)
		for range 12 {
			target := state.Book.Text[r.IntN(len(state.Book.Text))*r.IntN(2)]
			text := mutate(r, target.Text)
			other := begin(t, game, func(file ruleset.File) string {
				return map[bool]string{true: text, false: file.Text}[file.Name == target.Name]
			})
			if other == nil || text == target.Text {
				continue
			}
			found, otherStory := differences(state.Book, other.Book, ruletext.GM), play(other, lines)
			if len(found) == 0 {
				empty++
			}
			for i := range min(len(story), len(otherStory)) {
				if story[i] == otherStory[i] {
					continue
				}
				if played++; len(found) == 0 {
					t.Fatalf("the diff is empty, but one plays\n%s\nand the other\n%s\nThey are\n%s\nand\n%s",
						story[i], otherStory[i], target.Text, text)
				}
				break
			}
			checkReadable(t, ruletext.Differences(state.Book, other.Book, ruletext.GM))
		}
	})
	// With -short, rapid plays too few games to reach these counts.
	if t.Logf("%d pairs played differently, and %d had an empty diff", played, empty); !testing.Short() && min(played, empty) < 10 {
		t.Error("the edits are too few to show anything")
	}
}

func checkReadable(t interface{ Errorf(string, ...any) }, found []ruletext.Difference) {
	for _, d := range found {
		if d.Subject == "" || d.Label == "" || d.Change == ruletext.Changed && (d.From == d.To || d.From == "" || d.To == "") {
			t.Errorf("this shows nothing: %+v", d)
		}
	}
}

var (
	formulaLine = regexp.MustCompile(`(?m)^(when|begins_when|limit_when|amount|becomes|check|below|ceiling|daily_limit) = "([^"]+)"`)
	respellings = map[string]func(string) string{
		"brackets and capitals": func(f string) string { return "( " + strings.ToUpper(f) + " )" },
		"other signs":           strings.NewReplacer("*", "×", "/", "÷", " and ", " && ", " or ", " || ", "not ", "!", ">=", "≥").Replace,
		"no spaces":             strings.NewReplacer(" * ", "*", " / ", "/", " + ", "+", " - ", "-", ", ", ",").Replace,
		"arithmetic":            func(f string) string { return "200% * (" + f + ") / 2" },
	}
)

func TestAFormulaThatIsOnlySpeltDifferentlyGivesAnEmptyDiff(t *testing.T) {
	randomgame.Seed(25)
	rapid.Check(t, func(t *rapid.T) {
		game, r := drawGame(t)
		ways, edits := slices.Sorted(maps.Keys(respellings)), 0
		respelt := begin(t, game, func(file ruleset.File) string {
			return formulaLine.ReplaceAllStringFunc(file.Text, func(line string) string {
				parts := formulaLine.FindStringSubmatch(line)
				if parts[2] == "all" || parts[2] == "ask" {
					return line
				}
				edits++
				return parts[1] + ` = "` + respellings[ways[r.IntN(len(ways))]](parts[2]) + `"`
			})
		})
		if respelt == nil || edits == 0 {
			t.Fatalf("%d formulas of %s were respelt, and the rules open: %v", edits, game.Ruleset, respelt != nil)
		}
		if found := differences(begin(t, game, unchanged).Book, respelt.Book, ruletext.GM); found != nil {
			t.Fatalf("%q", found)
		}
	})
}
