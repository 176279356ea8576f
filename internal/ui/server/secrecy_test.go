package server_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// evening is played on two campaigns. The plain one has no secrets: the other adds hidden monsters, gives
// the visible ones other numbers, and plays commands, turns and rounds of its own.
var evening = []struct {
	// secrets come first, and must not be noticed at all.
	secrets []string
	// plain and secretive look the same to a player; "" means the same as plain.
	plain, secretive string
}{
	{
		secrets: []string{
			"add Lurker size=large weakness=garlic --hidden", "add Arioch size=huge mana=9 --hidden",
			"add Orc size=large --hidden --count 3",
		},
	},
	{plain: "add Orc size=small --monster", secretive: "reveal Orc-3"},
	{secrets: []string{"set Orc-3 defense=4 weakness=iron", "boost Orc-3 Fury hits=3"}},
	{plain: "add Orc-2 size=small --monster", secretive: "reveal Orc-1"},
	{secrets: []string{"initiative Arioch 30", "damage Lurker 3 --kind garlic", "undo", "redo", "set Brann level=7"}},
	{plain: "initiative Aria 20"},
	{plain: "initiative Orc 15", secretive: "initiative Orc-1 17"},
	{plain: "initiative Brann 10"},
	{secrets: []string{"initiative Orc-2 12", "initiative Lurker 1", "next"}},
	{plain: "damage Aria,Orc 2", secretive: "damage Aria,Lurker,Orc-1 2"},
	{secrets: []string{"damage Orc-1 5", "stun Orc-1 1", "bleed Lurker 1", "maim Lurker tail", "boost Arioch Shroud mana=1"}},
	{plain: "next"},
	{plain: "next"},
	{secrets: []string{"next", "next"}},
	{plain: "next"},
	{plain: "damage Aria 1d4"},
	{plain: "undo"},
	{plain: "kill Orc-2", secretive: "kill Orc-3,Arioch"},
	{secrets: []string{"rename Lurker Bramble", "remove Orc-2", "stanch Bramble"}},
	{
		secrets: []string{
			"bestiary save Bramble", "encounter save ford Bramble:2", "note Bramble --secret", "mark Bramble cursed --penalty 5",
		},
	},
	{plain: "note Rain"},
	{plain: "option die=8"},
	{plain: "fight end"},
	{plain: "remove Orc", secretive: "hide Orc-1"},
	{plain: "camp 8h --watch Brann,Aria --ambush 1h"},
	{plain: "adopt dicemob round=10s"},
}

var (
	probingLines = []string{
		"status", "status Orc", "status Orc-1", "status Orc-3", "status Lurker", "status Lurkr", "status A", "status Br", "status party",
		"log", "log --last 2", "log --all --markdown", "log Lurker", "log Orc-1", "log A", "why Aria",
		"why Ari hits", "why Lurker", "why Orc",
		"forecast", "forecast Lurker", "damage Lurker 1", "damage Nobody 1", "damage Orc-2 1",
		"damage Ari 1 --dry-run", "damage Aria,Lurker 1",
		"damage Aria 1 --kind garlic", "damage Aria 1 --kind garlik", "damage Aria 1 --kind iron",
		"heal Aria 1d6 --dry-run", "spend Aria 99",
		"sleep Lurker", "sleep", "sleep Aria 8h", "undo", "next", "reveal Lurker", "invite --list",
		"bestiary", "bestiary Bra", "encounter", "encounter start ford", "add Bramble", "log --recap", "status Orc-all", "status monsters",
	}
	probingStarts = []string{
		"", "damage ", "damage A", "status L", "damage Aria 1 --kind ", "cure Aria ", "unboost Aria ",
		"add B", "encounter start ", "use Aria ",
	}
)

var campaignID = regexp.MustCompile(`data-campaign="\w+"`)

// withoutCampaignID leaves out what stands for the campaign's file, which two tables never share.
func withoutCampaignID(page string) string { return campaignID.ReplaceAllString(page, "") }

// everythingSeen asks in every way that a player can.
func everythingSeen(table *browser.Table, token string) map[string]string {
	seen := map[string]string{}
	keep := func(how string, answer browser.Answer) {
		answer.Header.Del("Date")
		seen[how] = withoutCampaignID(fmt.Sprint(answer))
	}
	for route, forPlayers := range pageRoutes() {
		if forPlayers {
			keep(route[1], table.Send(token, route[0], route[1], ""))
		}
	}
	for _, line := range probingLines {
		keep(line, table.Post(token, line))
		keep("on the page, "+line, table.Send(token, "POST", "/me/do", fmt.Sprintf(`{"line": %q}`, line)))
	}
	for _, start := range probingStarts {
		keep("completing "+start, table.Get(token, "/api/v1/completions?line="+url.QueryEscape(start)))
	}
	seen["the page's stream"] = must(table.Listen(token, "/me/live?feed=table").Until(`id="topbar"`))
	return seen
}

// changesStatus plays a line, and reports whether a token is due an event for it. A note, for one, is in no status.
func changesStatus(table *browser.Table, token, line string) bool {
	before := table.Get(token, "/api/v1/status").Body
	table.Do(line)
	return table.Get(token, "/api/v1/status").Body != before
}

func TestCampaignsThatDifferOnlyInSecretsGiveAPlayerTheSameBytes(t *testing.T) {
	start := []string{"new dicemob --seed 7", "add Aria size=medium mana=10", "add Brann size=large"}
	plain, secretive := browser.Serve(t, start...), browser.Serve(t, start...)
	plainToken, secretiveToken := plain.Invite("Aria"), secretive.Invite("Aria")
	plainEvents, secretiveEvents := plain.Listen(plainToken, "/api/v1/events"), secretive.Listen(secretiveToken, "/api/v1/events")
	sameEvent := func(after string) {
		if a, b := must(plainEvents.Next()), must(secretiveEvents.Next()); a != b {
			t.Fatalf("the event after %s differs:\n%s\n%s", after, a, b)
		}
	}
	sameEvent("the start")
	gm := secretive.Listen(secretive.Token, "/api/v1/events")
	must(gm.Next())
	// Once the GM has heard of a line, any event for the player is on its way too, and would be read next.
	playSecretive := func(line string) {
		if changesStatus(secretive, secretive.Token, line) {
			must(gm.Next())
		}
	}
	for _, step := range evening {
		for _, line := range step.secrets {
			playSecretive(line)
		}
		if step.plain != "" {
			playSecretive(cmp.Or(step.secretive, step.plain))
			if changesStatus(plain, plainToken, step.plain) {
				sameEvent(step.plain)
			}
		}
		a, b := everythingSeen(plain, plainToken), everythingSeen(secretive, secretiveToken)
		for _, how := range slices.Sorted(maps.Keys(a)) {
			if a[how] != b[how] {
				t.Fatalf("after %v, %s differs:\n%s\n%s", step, how, a[how], b[how])
			}
		}
	}
	wantAnswer(t, "news of the rules", secretive.Post(secretiveToken, "log --last 1"), 200, "round")
}

func TestWhatAPlayerSees(t *testing.T) {
	table := smallTable(t, "add Orc-3 hits=20 --monster", "add Orc-4 hits=20 --monster",
		"add Wolf hits=9 --hidden --count 2", "reveal Wolf-2",
		"hide Orc-2", "damage Orc-1 9", "damage Orc-3 10", "damage Orc-4 20", "boost Brann Secret hits=1", "damage Aria 4 --kind fire")
	aria := table.Invite("Aria")
	status := table.Get(aria, "/api/v1/status")
	wantAnswer(t, "the monsters",
		status, 200, `{"name":"Orc-1","monster":true,"health":"hurt"},{"name":"Orc-3","monster":true,"health":"badly hurt"},`+
			`{"name":"Orc-4","monster":true,"health":"down"},{"name":"Wolf","monster":true,"health":"unhurt"}]`)
	wantAnswer(t, "her own wounds", status, 200, `"kind":"fire"`)
	wantAnswer(t, "a companion's pool", status, 200, `"current":89,"max":89`)
	if strings.Contains(status.Body, "Secret") {
		t.Errorf("a companion's boost is shown: %s", status.Body)
	}
	wolf := table.Do("status Wolf-2").(dispatch.Status).Characters[0].ID
	wantAnswer(t, "the GM's side pane", table.Get(table.Token, "/table/character?id="+string(wolf)), 200, "seen as <bdi>Wolf</bdi>")
	log := table.Post(aria, "log").Body
	if strings.Contains(log, `"entry"`) || strings.Contains(log, `"command"`) || !strings.Contains(log, "fire damage") {
		t.Errorf("her log is %s", log)
	}
}

func TestEveryVerbWithAPlayersToken(t *testing.T) {
	table := smallTable(t, "damage party 10", "initiative party 5", "remedy leaf heal=1", "give party leaf 1")
	aria := table.Invite("Aria")
	allowed := map[string]string{
		"damage": "Aria 1", "spend": "Aria 1", "heal": "Aria 1", "sleep": "Aria", "meditate": "Aria",
		"rest": "Aria", "active": "Aria", "wake": "Aria",
		"log": "Aria", "why": "Aria", "forecast": "Aria", "status": "", "rules": "show", "use": "Aria leaf",
		"stop": "Aria",
	}
	everything := func() string {
		return table.Post(table.Token, "log --all").Body + table.Post(table.Token, "invite --list").Body
	}
	for _, verb := range command.Verbs() {
		before := everything()
		args, mayUse := allowed[verb.Name]
		forbidden := []string{verb.Example}
		if mayUse {
			forbidden = beyondTheirOwn(verb, args)
		}
		for _, line := range forbidden {
			wantAnswer(t, line, table.Post(aria, line), 403, `"forbidden"`)
		}
		if everything() != before {
			t.Errorf("a refused %s changed the campaign", verb.Name)
		}
		if verb.Name == "stop" {
			wantAnswer(t, "stop, with nothing under way", table.Post(aria, "stop Aria"), 422, "busy")
		} else if mayUse {
			wantAnswer(t, verb.Name, table.Post(aria, verb.Name+" "+args), 200, "")
		}
	}
}

// beyondTheirOwn turns an allowed line on others, and on the clock.
func beyondTheirOwn(verb *command.Verb, args string) (lines []string) {
	if !strings.Contains(args, "Aria") {
		return nil
	}
	for _, other := range []string{"Brann", "Orc-1", "party", "Aria,Brann"} {
		lines = append(lines, verb.Name+" "+strings.Replace(args, "Aria", other, 1))
	}
	if strings.Contains(verb.Args, "DURATION") {
		lines = append(lines, verb.Name, verb.Name+" Aria 8h", verb.Name+" Aria --until 06:00", verb.Name+" Aria 1h --dry-run")
	}
	return lines
}
