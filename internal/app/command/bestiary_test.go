package command_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// specimen is a monster in play, beside the figures that its bestiary gives.
type specimen struct {
	t *testing.T
	builtin.Monster
	state   *engine.State
	figures map[string]string
}

func TestEveryBuiltInMonsterPlaysAsItsFiguresSay(t *testing.T) {
	for name, want := range map[string]struct{ monsters, regenerate int }{"5e@2014": {322, 5}, "5e@2024": {331, 4}} {
		empty, regenerate := campaignOf(t, name), 0
		listings := builtin.Monsters(empty.Book)
		for _, listing := range listings {
			m := specimen{t: t, Monster: listing.Read(), state: empty, figures: map[string]string{}}
			settings, leftOut := m.Under(empty.Book)
			for _, setting := range settings {
				m.figures[setting.Name] = setting.Value
			}
			if _, err := dice.Parse(m.HitRoll); err != nil || m.Name != listing.Name || len(leftOut) > 0 {
				t.Fatalf("%s, %s: %v; left out: %v", name, listing.Name, err, leftOut)
			}
			m.state = m.after("add " + phrase.Typed(listing.Name))
			m.checkPools()
			// With so many hit points, no blow below can kill it.
			m.state = m.after("rename "+phrase.Typed(listing.Name)+" It", "set It hits=500/1000")
			m.checkDefences()
			m.checkAttacks()
			if m.figures["regeneration"] != "" {
				regenerate++
				m.checkRegeneration()
			}
		}
		if len(listings) != want.monsters || regenerate != want.regenerate {
			t.Errorf("%s has %d monsters, of which %d regenerate", name, len(listings), regenerate)
		}
	}
}

func (m specimen) after(lines ...string) *engine.State {
	state := m.state
	for _, line := range lines {
		var err error
		if state, _, err = play(state, line); err != nil {
			m.t.Fatalf("%s, %s: %s: %v", m.state.Book.ID, m.Name, line, err)
		}
	}
	return state
}

func (m specimen) wantHits(want int64, lines ...string) {
	if got := m.after(lines...).Characters[0].Pool("hits").Current(); got != want {
		m.t.Errorf("%s, %s: %q leaves %d HP, want %d", m.state.Book.ID, m.Name, lines, got, want)
	}
}

func (m specimen) lists(id, word string) bool {
	return slices.Contains(ruleset.Kinds(m.figures[id]), word)
}

func (m specimen) checkPools() {
	c := m.state.Characters[0]
	for id, value := range m.figures {
		if m.state.Book.Pool(id) != nil && (c.Pool(id) == nil || strconv.FormatInt(c.Pool(id).Max, 10) != value) {
			m.t.Errorf("%s: %s is not %s", c.Name, id, value)
		}
		if stat := m.state.Book.Stat(id); stat != nil && stat.Type == ruleset.TypeKinds {
			for _, kind := range ruleset.Kinds(value) {
				if !slices.Contains(ruleset.IDs(m.state.Book.Kinds), kind) {
					m.t.Errorf("%s: no blow can be of the kind %q", c.Name, kind)
				}
			}
		}
	}
	for _, counter := range m.Counters {
		if pool := c.Pool(counter.Name); pool == nil || pool.Max != counter.Max {
			m.t.Errorf("%s lacks %+v", c.Name, counter)
		}
	}
}

func (m specimen) checkDefences() {
	for _, kind := range ruleset.IDs(m.state.Book.Kinds) {
		qualities := []string{""}
		if slices.Contains([]string{"bludgeoning", "piercing", "slashing"}, kind) {
			qualities = append(qualities, "magical", "silvered", "adamantine")
		}
		for _, quality := range qualities {
			m.wantHits(500-m.takes(21, kind, quality), fmt.Sprintf("damage It 21 %s %s", kind, quality))
		}
	}
	for _, condition := range ruleset.Kinds(m.figures["condition_immune"]) {
		if _, _, err := play(m.state, "mark It "+condition); err == nil || !strings.Contains(err.Error(), "immune") {
			m.t.Errorf("%s, marked %s: %v", m.Name, condition, err)
		}
	}
}

func (m specimen) takes(damage int64, kind, quality string) int64 {
	has := func(defence string) bool {
		return m.lists(defence, kind) || slices.ContainsFunc([]string{"magical", "silvered", "adamantine"}, func(overcomes string) bool {
			return m.lists(defence+"_non"+overcomes, kind) && quality != "magical" && quality != overcomes
		})
	}
	switch {
	case m.lists("absorbs", kind):
		return -damage
	case has("immune"):
		return 0
	case has("resistant"):
		damage /= 2
	}
	if m.lists("vulnerable", kind) {
		return 2 * damage
	}
	return damage
}

func (m specimen) checkAttacks() {
	for _, section := range view.StatBlockOf(m.state, m.state.Characters[0].Origin).Sections {
		for _, entry := range section.Entries {
			if entry.Blow != "" {
				m.after("damage It " + entry.Blow)
			}
		}
	}
}

func (m specimen) checkRegeneration() {
	amount, _ := strconv.ParseInt(m.figures["regeneration"], 10, 64)
	m.wantHits(500+2*amount, "round", "round")
	for _, kind := range ruleset.Kinds(m.figures["stopped_by"]) {
		m.wantHits(490, "damage It 10 "+kind, "round")
		m.wantHits(490+amount, "damage It 10 "+kind, "round", "round")
	}
	if m.figures["needs_1_hp"] != "" {
		amount = 0
	}
	m.wantHits(amount, "damage It 500 force", "round")
}
