package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func TestWaysAreThoseThatWouldNotBeRefused(t *testing.T) {
	for _, c := range []struct {
		offer string
		lines []string
		want  []string
	}{
		{"hit-die", []string{"new 5e@2024", "add Ann hits=9/40 fighter=3 wizard=2", "rest 1h"}, []string{"ann d10 1 1d10", "ann d6 1 1d6"}},
		{"hit-die", []string{"new 5e@2024", "add Ann hits=9/40 fighter=3"}, nil},
		{"create-slot", []string{"new 5e@2014", "add Ann hits=20 sorcerer=4"}, []string{"ann 1 2 0", "ann 2 3 0"}},
		{"stabilise", []string{"new 5e@2014", "add Ann hits=9", "add Bo hits=9", "add Cy hits=9", "damage Cy 9"}, []string{"cy 0 0"}},
		{
			"stitches", []string{"new rmu", "add Ann hits=50", "add Bo hits=50", "bleed Bo 8 --name leg", "bleed Bo 2 --name arm"},
			[]string{"bo arm 0 1d100oe"},
		},
		{
			"knit", []string{"new rmu", "add Ann hits=50 pp=9", "remedy knit treats=bone cost=4", "injure Ann rib 10 --type bone",
				"injure Ann rib 20 --type bone", "injure Ann calf 30 --type muscle"},
			[]string{"ann rib:20 4 0", "ann rib:10 4 0"},
		},
	} {
		state := gametest.Start(t, "", c.lines...)
		ann := state.Characters[0]
		offers, err := state.Offers(ann)
		gametest.Must(t, err)
		ways, err := state.Ways(ann, offers, state.Characters)
		gametest.Must(t, err)
		var got []string
		for _, way := range ways[slices.IndexFunc(offers, func(o engine.Offer) bool { return o.Name == c.offer })] {
			said := fmt.Sprintln(strings.ToLower(state.Character(way.On).Name), way.Choice, way.AboutWord, way.Cost, way.Dice)
			got = append(got, strings.Join(strings.Fields(said), " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("after %q, %s can be used as %q, not %q", c.lines, c.offer, got, c.want)
		}
	}
}
