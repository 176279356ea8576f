package compare_test

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func ask(t *testing.T, source files.Source, text string) (*compare.Comparison, error) {
	line, err := command.Parse(text)
	if err != nil {
		return nil, err
	}
	noCampaign := func() (*engine.State, error) { return nil, errors.New("no campaign") }
	return compare.Run(t.Context(), compare.Request{Line: line, Files: source, State: noCampaign})
}

func run(t *testing.T, source files.Source, text string) *compare.Comparison {
	t.Helper()
	comparison, err := ask(t, source, text)
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

func scenario(lines ...string) files.Upload {
	return files.Upload{Name: "a.scenario", Content: []byte(strings.Join(lines, "\n"))}
}

func waits(side *compare.Side) (times []gametime.Duration) {
	for _, result := range side.Pools {
		times = append(times, *result.Full.In)
	}
	return times
}

func TestTheStudyShowsWhatItClaims(t *testing.T) {
	const folder = files.Folder("../../../examples/editions")
	text, err := os.ReadFile(folder.Path("study.scenario"))
	if err != nil {
		t.Fatal(err)
	}
	var study [][]*compare.Side
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "compare ") {
			study = append(study, run(t, folder, strings.TrimSpace(line)).Rulesets)
		}
	}
	healing, nights, levels := study[0], study[1], study[2]
	for _, result := range healing[0].Pools {
		if *result.Full.In != gametime.Duration(result.Max-1)*gametime.Hour {
			t.Errorf("rm2 heals %d hits in %s", result.Max, result.Full)
		}
	}
	if core := waits(healing[2]); len(core) < 5 || slices.Min(core) != slices.Max(core) {
		t.Errorf("a share of the maximum is not flat: %v", core)
	}
	for i, want := range []int64{60, 30, 30} {
		if got := nights[i].Pools[1].Recovered; got != want || len(nights[i].Problems) > 0 {
			t.Errorf("two nights under %s bring back %d, wanted %d: %v", nights[i].Label, got, want, nights[i].Problems)
		}
	}
	for _, side := range levels[:2] {
		if times := waits(side); len(times) != 50 || slices.Max(times) < 2*slices.Min(times) {
			t.Errorf("%s hardly varies with level: %v", side.Label, times)
		}
	}
	if second := waits(levels[1]); slices.Max(second) == second[0] || slices.Min(second) == second[0] {
		t.Errorf("the second draft does not both rise and fall: %v", second)
	}
	if third := waits(levels[2]); len(third) != 50 || slices.Min(third) != slices.Max(third) {
		t.Errorf("the third draft is not flat: %v", third)
	}
}

func TestALineThatCannotBePlayedIsReportedAndNeverClamped(t *testing.T) {
	lines := scenario("new rm2", "add Aria hits=9 pp=0/30", "sleep 8h", "expect Aria pp=30", "spend Aria 20", "sleep 1h")
	c := run(t, lines, "compare rm2 rmu@draft-3 rmss a.scenario")
	for i, want := range []string{
		"[]", "[{5 spend Aria 20 [] Aria has only 12 power points", "[{2 add Aria hits=9 pp=0/30 [] Aria lacks Constitution bonus",
	} {
		if got := fmt.Sprint(c.Rulesets[i].Problems); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, wanted %s", c.Rulesets[i].Label, got, want)
		}
	}
	stopped := c.Rulesets[1].Pools[1]
	if stopped.Current != 12 || stopped.Full != nil || stopped.Curve[len(stopped.Curve)-1].At != 8*gametime.Hour {
		t.Errorf("got %+v, wanted it left at 12 after 8 h", stopped)
	}
}

func TestCurvesFollowTimeInsideALineAndThroughUndo(t *testing.T) {
	lines := scenario("new rmu@draft-3 power_level=epic", "add A hits=9 pp=0/8", "sleep 9h", "undo", "camp 4h", "spend A 3", "new rm2",
		"add B hits=5")
	c := run(t, lines, "compare rmu@draft-3 --scenario a.scenario")
	side := c.Rulesets[0]
	pp := side.Pools[1]
	for _, point := range []forecast.Point{
		{At: gametime.Hour, Current: 1}, {At: 4 * gametime.Hour, Current: 4}, {At: 4 * gametime.Hour, Current: 1},
	} {
		if !slices.Contains(pp.Curve, point) {
			t.Errorf("%v lacks %v", pp.Curve, point)
		}
	}
	second := compare.Subject{Part: 2, Name: "B", Pool: "hits"}
	if side.Label != "rmu@draft-3 power_level=epic" || pp.Recovered != 4 || side.Pools[2].Subject != second {
		t.Errorf("got %s, %+v and %+v", side.Label, pp, side.Pools[2])
	}
}

func TestRedoPutsBackOnlyWhatWasJustUndone(t *testing.T) {
	lines := scenario("add A hits=1/9", "rest 1h", "rest 2h", "undo", "undo", "redo", "rest 4h", "redo")
	side := run(t, lines, "compare rm2 a.scenario").Rulesets[0]
	if hits := side.Pools[0]; hits.Current != 6 || hits.Recovered != 5 || len(side.Problems) != 1 || side.Problems[0].Line != 8 {
		t.Errorf("got %+v, with %v", hits, side.Problems)
	}
}

func TestOptionsAndStatsMayBeTypedInSeveralWays(t *testing.T) {
	for _, text := range []string{
		`compare rmu@draft-3 power_level=epic rmu@draft-1 --sweep level=1..3 pp=10*level pp_ranks=level+1/2`,
		`compare "rmu@draft-3 Power_Level=Epic" rmu@draft-1 --sweep Level=1,2,3 ` +
			`--stats "pp = 10 * level, pp_ranks = if(level == 1, 1, pp / 10)"`,
	} {
		c := run(t, files.Upload{}, text)
		got := fmt.Sprint(c.Rulesets[0].Label, waits(c.Rulesets[0]), waits(c.Rulesets[1]))
		if got != "rmu@draft-3 power_level=epic[8 h 8 h 8 h] [40 h 40 h 40 h]" {
			t.Errorf("%s: got %s", text, got)
		}
	}
	c := run(t, files.Upload{}, "compare rm2-companion --sweep pp_nights=1..2 pp=10")
	if got := fmt.Sprint(waits(c.Rulesets[0])); got != "[6 h 30 h]" {
		t.Errorf("sweeping an option gives %s", got)
	}
}

func TestWhatCannotBeComparedIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"compare":                                "no ruleset is named",
		"compare rm2":                            "no campaign",
		"compare rm2 power_level=epic":           "no option",
		"compare rm3":                            "no built-in ruleset",
		"compare rm2 --sweep level=1..5":         "no pool",
		"compare --sweep lvel=1..5 pp=level":     "level",
		"compare rm2 --sweep level=1..5 pp=rank": "rank has no value",
		"compare rm2 --sweep pp=1..5 a.scenario": "not both",
		"compare rm2 other.scenario":             "cannot be opened by name",
		"compare rm2 a.scenario":                 "a.scenario:2: no command",
		`compare rm2 --sweep hits=1..900 --routine "sleep 5s, rest 5s"`: "would take at least",
		"compare" + strings.Repeat(" rm2", 13):                          "too many rulesets",
		"compare rm2 --sweep pp=1..5 --routine nap":                     "no activity",
	} {
		if _, err := ask(t, scenario("new rm2", "slepe 8h"), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, wanted %q", text, err, want)
		}
	}
}

func TestNamesStayTextInCSVAndSVG(t *testing.T) {
	const name = `=1+1<b>&"`
	c := run(t, scenario("add "+phrase.Typed(name)+" hits=-2/9", "rest 2h"), "compare rm2 a.scenario")
	data, err := c.CSV()
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || !slices.Equal(rows[1], []string{"rm2", "'" + name, "hits", "9", "0", "0", "-2", ""}) {
		t.Errorf("got %q, %v", rows, err)
	}
	var texts []string
	for picture := xml.NewDecoder(strings.NewReader(c.Figure().SVG())); ; {
		token, err := picture.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, isText := token.(xml.CharData); isText {
			texts = append(texts, string(text))
		}
	}
	if !slices.Contains(texts, name+": hits") {
		t.Errorf("the picture's texts are %q", texts)
	}
}
