package campaign_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const oldFifth = "testdata/fifth-edition/"

func TestAnOldCharacterKeepsEveryNumberUnderTheNewRules(t *testing.T) {
	g := openCopy(t, oldFifth)
	var then struct {
		Characters []struct {
			Name, State string
			Stats       []ruleset.Setting
			Pools       map[string]struct{ Current, Max int64 }
		}
	}
	data, err := os.ReadFile(oldFifth + "status.json")
	g.check(err)
	g.check(json.Unmarshal(data, &then))
	g.play("adopt latest@2014")
	now, err := view.ForGM(g.state())
	g.check(err)
	g.want("characters", 4, len(then.Characters))
	for i, old := range then.Characters {
		c := now.Characters[i]
		g.want(old.Name+"'s state", old.State, string(c.State))
		for name, pool := range old.Pools {
			g.want(old.Name+"'s "+name, []int64{pool.Current, pool.Max}, []int64{c.Pools[name].Current, c.Pools[name].Max})
		}
		if len(c.Pools) > len(old.Pools) ||
			slices.ContainsFunc(old.Stats, func(s ruleset.Setting) bool { return !slices.Contains(c.Stats, s) }) {
			t.Errorf("%s had %v, and has %v with %v", old.Name, old.Stats, c.Stats, c.PoolOrder)
		}
	}
	g.play("unboost Ann drain")
	g.want("Ann's HP", int64(18), g.character("Ann").Pool("hits").Current())
}

func TestOldRulesPlayAsBeforeAndSayWhatAMonsterLacks(t *testing.T) {
	g := openCopy(t, oldFifth)
	notes := strings.Join(g.play("add Vampire").Notes, " ")
	if !strings.Contains(notes, "slashing unless magical; regeneration") || !strings.Contains(notes, "adopt latest@2014") {
		t.Errorf("the notes are %q", notes)
	}
	g.play("damage Vampire 10 slashing")
	g.want("the vampire's HP", int64(134), g.character("Vampire").Pool("hits").Current())
	g.play("unboost Ann drain")
	g.want("Ann's HP", int64(25), g.character("Ann").Pool("hits").Current())
}

func TestACounterBecomesThePoolThatNewRulesHaveForIt(t *testing.T) {
	g := openCopy(t, oldFifth)
	g.play(`counter Ann "Arcane Recovery" 2 --back long`)
	g.play(`spend Ann 1 --pool "Arcane Recovery"`)
	g.play("adopt latest@2014")
	ann := g.character("Ann")
	if pool := ann.Pool("arcane_recovery"); pool == nil || pool.Current() != 1 || pool.Max != 2 || ann.Pool("Arcane Recovery") != nil {
		t.Errorf("Ann has %+v", ann.Pools)
	}
}

func TestAClassFollowsAChangeOfEdition(t *testing.T) {
	g := startSavedGame(t, "new 5e@2014", "add Cor paladin=3 hits=30", "adopt @2024")
	g.want("Cor", []string{"Cor ok 30/30 0/0 3/3 3/3 2/2 15/15 1/1"}, g.summary())
}
