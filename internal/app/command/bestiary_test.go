package command_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func TestEveryBuiltInMonsterCanBeAdded(t *testing.T) {
	for _, name := range []string{"5e@2014", "5e@2024"} {
		state := campaignOf(t, name)
		monsters := builtin.Monsters(state.Book)
		if len(monsters) < 300 {
			t.Fatalf("%s has only %d monsters", name, len(monsters))
		}
		for _, monster := range monsters {
			after, _, err := play(state, "add "+phrase.Typed(monster.Name))
			if err != nil {
				t.Errorf("%s, %s: %v", name, monster.Name, err)
				continue
			}
			checkMonster(t, state.Book, monster, after.Characters[0])
			if _, err := dice.Parse(monster.HitRoll); err != nil && monster.HitRoll != "" {
				t.Errorf("%s, %s: %v", name, monster.Name, err)
			}
		}
	}
}

func checkMonster(t *testing.T, book *ruleset.Book, row builtin.Monster, c *engine.Character) {
	t.Helper()
	if !c.Monster || c.State != engine.OK || !strings.EqualFold(c.Name, row.Name) {
		t.Errorf("%s, %s: got %+v", book.ID, row.Name, c)
	}
	for _, setting := range row.Settings {
		if pool := c.Pool(setting.Name); pool != nil && strconv.FormatInt(pool.Max, 10) != setting.Value {
			t.Errorf("%s, %s: %s is %d", book.ID, row.Name, setting, pool.Max)
		}
		if stat := book.Stat(setting.Name); stat == nil || stat.Type != ruleset.TypeKinds {
			continue
		}
		for _, kind := range strings.FieldsFunc(setting.Value, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
			if !slices.Contains(ruleset.IDs(book.Kinds), kind) {
				t.Errorf("%s, %s: no blow can be of the kind %q", book.ID, row.Name, kind)
			}
		}
	}
}
