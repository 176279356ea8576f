package ruleset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func on(base, text string) string { return "format = 1\nextends = \"" + base + "\"\n" + text }

func TestAHouseFileChangesOnlyTheKeysThatItGives(t *testing.T) {
	book := mustOpen(t, "house.toml", on("rmu@core", "[stat.healing_time]\ndefault = 2\n[condition.bed_rest]\n[condition.mortal_wound]"))
	if stat := book.Stat("healing_time"); stat.Default.Formula.String() != "2" || stat.Max == nil {
		t.Errorf("got %+v", stat)
	}
	if book.Injuries.TimeFactor == nil || book.Injuries.Pace == nil || !book.Condition("bed_rest").OffWatch || len(book.Triggers) == 0 {
		t.Errorf("the built-in rules no longer use these names: %+v and %v", book.Injuries, book.Triggers)
	}
}

func TestAClashOfTwoSortsSaysWhatToRename(t *testing.T) {
	builtin := map[string]string{"pp": "pool", "db": "stat", "reroll_initiative": "option", "prone": "condition"}
	for name, was := range builtin {
		for sort, keys := range map[string]string{"pool": "max = 5", "stat": "", "option": "default = 3", "condition": ""} {
			if sort == was {
				continue
			}
			own := "[" + sort + "." + name + "]"
			want := fmt.Sprintf("house.toml:3:%d: %s has the same name as [%s.%s] in rolemaster: rename %[2]s", len(sort)+3, own, was, name)
			problems := check(t, on("rm2", own+"\n"+keys))
			if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), want) {
				t.Errorf("got %v, want %q", problems, want)
			}
		}
	}
}

func TestRemovingABuiltInEntryFreesItsName(t *testing.T) {
	if book := mustOpen(t, "house.toml", on("rm2", "[stat.db]\nremove = true\n[pool.db]\nmax = 5")); book.Pool("db") == nil {
		t.Error("there is no pool db")
	}
}

func TestRemovingWhatABuiltInEntryNeedsSaysWhichEntry(t *testing.T) {
	problems := check(t, on("rmss", "[stat.sleep_hours]\nremove = true"))
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "[rule.pp-short-sleep] of rmss still needs it") {
		t.Errorf("got %v", problems)
	}
}

func TestAnOptionCanBeListedLast(t *testing.T) {
	book := mustOpen(t, "house.toml", on("rm2", "[option.grit]\ndefault = 1"))
	if got := strings.Join(ruleset.IDs(book.Options), " "); got != "pp_once_a_day grit reroll_initiative" {
		t.Errorf("got %s", got)
	}
}
