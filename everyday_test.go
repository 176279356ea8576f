package recoup_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// everydayGame is a campaign some evenings in. A # in a line stands for the number of a group of six.
type everydayGame struct {
	name, ruleset string
	party         []string
	foe           string
	// sheet is a heading and a row of a party's spreadsheet.
	sheet [2]string
	own   []string
}

var everydayGames = []everydayGame{
	{
		name: "rolemaster", ruleset: "rmu@core", foe: "Orc hits=65 --monster", sheet: [2]string{"Name,Hits,Body Bonus", "New#,61,61"},
		party: []string{
			"add Healer# hits=38/47 pp=21/56 body_bonus=47 medicine=62", "add Mage# hits=19/34 pp=9/71 body_bonus=34",
			"add Guard# --count 4 hits=57/113 body_bonus=113 body_ranks=12 co_bonus=7", "give Healer# knit",
			"injure Guard#-1 arm 25 --type bone", "injure Guard#-2 leg 35 --type muscle --days 17",
		},
		own: []string{"damage Guard1-3 17 slash b3 s2:25 -20 bone", "treat Guard1-1 arm", "compare current rmu@draft-3"},
	},
	{
		name: "fifth", ruleset: "5e@2024", foe: "Ogre", sheet: [2]string{"Name,HP,Class,CON", "New#,52,Ranger 7,14"},
		party: []string{
			"add Healer# hits=41/59 cleric=7 con=14 wis=18", "add Mage# hits=17/44 wizard=7 con=12",
			"add Guard# --count 4 hits=33/67 fighter=4 paladin=3 con=16 cha=14", "spend Mage# 2 --pool slot3",
		},
		own: []string{
			"damage party 4d6 fire", "use Guard1-1 second-wind", "bestiary type=undead", "status Ogre-1", "compare current 5e@2014",
		},
	},
	{
		name: "dicemob", ruleset: "dicemob", foe: "Troll size=large defense=6 regeneration=race --monster",
		sheet: [2]string{"Name,Size,Mana", "New#,small,9"},
		party: []string{
			"add Healer# size=medium mana=7/23", "add Mage# size=small mana=3/31", "add Guard# --count 4 size=large defense=3",
			"damage Guard#-all 27", "give Healer# knit",
		},
		own: []string{"attack Troll-1 3d6 fire", "odds Troll-1 3d6 --rounds 10", "compare current current"},
	},
}

var (
	everydayLines = []string{
		"status", "damage Mage1 3", "heal Mage1 2", "mark Mage1 dazed --for 2 turns", "initiative everyone", "round", "rest 1h",
		"camp 8h --watch Guard1-1,Guard1-2", "travel 9d", "import party.csv", "log", "why Mage1", "forecast", "plan", "recover --dry-run",
		"recover", "odds Guard1-1 2d6 --rounds 10", "rules show",
	}
	everydayPages = []string{
		"/", "/table/fit", "/table/log", "/table/night", "/table/journey", "/table/foes", "/table/initiative", "/rules", "/rules/house",
		"/rules/change", "/players", "/me",
	}
)

// BenchmarkEveryday times each feature through every interface, for a party of six with eight foes and 300 entries, and for ten times that.
// It reports medians. The pages' figures are the server's answer, without a browser to draw it.
func BenchmarkEveryday(b *testing.B) {
	program := filepath.Join(b.TempDir(), "recoup.exe")
	if out, err := exec.Command("go", "build", "-o", program, "./cmd/recoup").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	for _, game := range everydayGames {
		for _, size := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/x%d", game.name, size), func(b *testing.B) { game.measure(b, program, size) })
		}
	}
}

func (game everydayGame) measure(b *testing.B, program string, size int) {
	numbered := func(times int, lines ...string) (all []string) {
		for n := range times {
			for _, line := range lines {
				all = append(all, strings.ReplaceAll(line, "#", fmt.Sprint(n+1)))
			}
		}
		return all
	}
	start := []string{"new " + game.ruleset + " --seed 26", "remedy knit heal=2d8"}
	if strings.Contains(strings.Join(game.party, " "), "knit") {
		start[1] += " cost=3"
	}
	table := browser.Serve(b, slices.Concat(start, numbered(size, game.party...),
		[]string{fmt.Sprintf("add %s --count %d", game.foe, 8*size)}, numbered(150*size, "damage Mage1 1", "heal Mage1 1"))...)
	b.Chdir(filepath.Dir(table.File))
	sheet := []byte(game.sheet[0] + "\n" + strings.Join(numbered(6*size, game.sheet[1]), "\n"))
	campaign, err := recoup.Open(b.Context(), table.File)
	if err = errors.Join(err, os.WriteFile("party.csv", sheet, 0o600)); err != nil {
		b.Fatal(err)
	}
	defer campaign.Close()

	for _, line := range slices.Concat(everydayLines, game.own) {
		b.Run(line, func(b *testing.B) { everydayLine{table, campaign, program, line, sheet}.measure(b) })
	}
	player := table.Invite("Mage1")
	for _, path := range everydayPages {
		token := map[bool]string{true: player, false: table.Token}[path == "/me"]
		b.Run("page "+strings.ReplaceAll(path, "/", " "), func(b *testing.B) {
			// A page is opened after something has changed, so nothing that it shows can be ready.
			race(b, func() { table.Do("note Meanwhile") }, way{"page", func() error { return refusal(table.Get(token, path)) }})
		})
	}
}

type everydayLine struct {
	table         *browser.Table
	campaign      *recoup.Campaign
	program, line string
	sheet         []byte
}

func (e everydayLine) measure(b *testing.B) {
	type upload struct {
		Name    string `json:"name"`
		Content []byte `json:"content"`
	}
	body, _ := json.Marshal(struct {
		Line string `json:"line"`
		File upload `json:"file"`
	}{e.line, upload{"party.csv", e.sheet}})
	post := func(path string) func() error {
		return func() error { return refusal(e.table.Send(e.table.Token, http.MethodPost, path, string(body))) }
	}
	first, err := e.campaign.Run(b.Context(), e.line)
	if err != nil && strings.Contains(err.Error(), "limit") {
		b.Skip(err)
	}
	var logged struct{ Entry int }
	_ = json.Unmarshal(first.JSON, &logged)
	reset := func() {
		if logged.Entry > 0 {
			e.table.Do("undo")
		}
	}
	reset()
	race(b, reset,
		way{"library", func() error { _, err := e.campaign.Run(b.Context(), e.line); return err }},
		way{"api", post("/api/v1/commands")}, way{"page", post("/do")},
		way{"terminal", func() error { return exec.Command(e.program, strings.Fields(e.line)...).Run() }})
}

type way struct {
	name string
	run  func() error
}

// race lets the ways take turns, and reports the median time of each.
func race(b *testing.B, after func(), ways ...way) {
	times := make([][]float64, len(ways))
	for b.Loop() {
		for i, way := range ways {
			start := time.Now()
			if err := way.run(); err != nil {
				b.Fatalf("%s: %v", way.name, err)
			}
			times[i] = append(times[i], time.Since(start).Seconds()*1000)
			after()
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, way := range ways {
		slices.Sort(times[i])
		b.ReportMetric(times[i][b.N/2], "ms/"+way.name)
	}
}

func refusal(answer browser.Answer) error {
	if answer.Status != http.StatusOK || strings.Contains(answer.Body, `"kind":"refused"`) {
		return fmt.Errorf("%d: %.300s", answer.Status, answer.Body)
	}
	return nil
}
