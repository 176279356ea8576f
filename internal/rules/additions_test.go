package rules_test

import (
	"slices"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
)

func on(base, text string) string { return "format = 1\nextends = \"" + base + "\"\n" + text }

// Each of these files could have been written before the built-in rulesets gained the name in it.
func TestAHouseFilesOwnIdWinsOverALaterBuiltInOne(t *testing.T) {
	names := []string{"qu_bonus", "healing_time", "db", "at", "reroll_initiative", "prone", "bed_rest", "mortal_wound", "must_parry"}
	for _, base := range rulesets.Names[:9] {
		for _, name := range names {
			for sort, text := range map[string]string{
				"stat":      "[stat." + name + "]\nchoices = [\"low\", \"high\"]",
				"pool":      "[pool." + name + "]\nmax = 5",
				"option":    "[option." + name + "]\ndefault = 3",
				"condition": "[condition." + name + "]",
			} {
				book, err := openText("house.toml", on(base, text))
				if err != nil {
					t.Errorf("%s with the %s %s: %v", base, sort, name, err)
					continue
				}
				has := map[string]bool{
					"stat": book.Stat(name) != nil, "pool": book.Pool(name) != nil,
					"option": book.Option(name) != nil, "condition": book.Condition(name) != nil,
				}
				for other, held := range has {
					if held != (other == sort) {
						t.Errorf("%s with the %s %s: being a %s is %v", base, sort, name, other, held)
					}
				}
			}
		}
	}
}

func TestAHouseFilesOwnEntryTakesNothingFromTheBuiltInOne(t *testing.T) {
	book := mustOpen(t, "house.toml", on("rmu", "[stat.db]\n[stat.qu_bonus]\n[condition.bed_rest]\n[rule.hits-recovery-x]\n"+
		"pool = \"hits\"\nduring = \"rest\"\namount = \"db + qu_bonus\"\nper = \"1h\"\npay = \"smooth\""))
	if book.Stat("db").Type != rules.TypeNumber || book.Stat("qu_bonus").Default.Exists() || book.Condition("bed_rest").OffWatch {
		t.Errorf("got %+v, %+v and %+v", book.Stat("db"), book.Stat("qu_bonus"), book.Condition("bed_rest"))
	}
}

func TestNoAdditionActsOnAHouseFilesOwnName(t *testing.T) {
	const own = "[stat.healing_time]\ndefault = 8\n[condition.bed_rest]\n[condition.mortal_wound]\n"
	book := mustOpen(t, "house.toml", on("rmu", ""))
	if book.Injuries.TimeFactor == nil || book.Injuries.Pace == nil || len(book.Triggers) != 1 {
		t.Fatalf("without the house file's names: %+v and %v", book.Injuries, book.Triggers)
	}
	book = mustOpen(t, "house.toml", on("rmu", own))
	if book.Injuries.TimeFactor != nil || book.Injuries.Pace != nil || len(book.Triggers) > 0 {
		t.Errorf("got %+v and %v", book.Injuries, book.Triggers)
	}
	book = mustOpen(t, "house.toml", on("rmu", own+"[injuries]\ntime_factor = \"healing_time\""))
	if book.Injuries.TimeFactor == nil {
		t.Error("the house file's own factor is gone")
	}
}

func TestWhatAHouseFileCouldRemoveItStillCan(t *testing.T) {
	for _, each := range []struct{ base, text string }{
		{"rmss", "[pool.pp]\nremove = true"},
		{"rmss-book", "[pool.pp]\nremove = true"},
		{"rmss", "[stat.sleep_hours]\nremove = true"},
		{"rmss-book", "[stat.sleep_hours]\nremove = true"},
		{"rmu", "[pool.pp]\nremove = true"},
		{"rmu", "[threshold.hits]\nremove = true"},
		{"rmss", "[injuries]\nfade_every = \"12h\""},
		{"rmss", "[pool.hits]\nremove = true\n[pool.life]\n[damage]\npool = \"life\"\n[dying]\nremove = true\n" +
			"[stat.co_stat]\nremove = true\n[stat.body_bonus]\nremove = true"},
	} {
		if _, err := openText("house.toml", on(each.base, each.text)); err != nil {
			t.Errorf("%s with %s: %v", each.base, each.text, err)
		}
	}
}

func TestAnAdditionCanBeChangedOrRemoved(t *testing.T) {
	book := mustOpen(t, "house.toml", on("rm2", "[option.reroll_initiative]\nlabel = \"rolling again\"\n[condition.prone]\nremove = true\n"+
		"[initiative]\nroll = \"1d100\"\n[condition.must_parry]\npenalty = 10"))
	if option := book.Option("reroll_initiative"); option.Label != "rolling again" || option.Default != "off" {
		t.Errorf("got %+v", option)
	}
	if book.Condition("prone") != nil || book.Initiative.Roll.String() != "1d100" || book.Initiative.Reroll != "reroll_initiative" {
		t.Errorf("got %v and %+v", rules.IDs(book.Conditions), book.Initiative)
	}
	// The first format had no keys for a condition, so this is no older file's own.
	if parry := book.Condition("must_parry"); parry.Penalty == nil || parry.Combine != rules.KeepHigher || !parry.Seen {
		t.Errorf("got %+v", parry)
	}
}

func TestANewDefaultForAnAddedChoiceKeepsTheChoices(t *testing.T) {
	book := mustOpen(t, "house.toml", on("rm2", "[option.reroll_initiative]\ndefault = \"auto\""))
	option := book.Option("reroll_initiative")
	if option.Default != "auto" || !slices.Contains(option.Choices, "ask") || book.Initiative == nil {
		t.Errorf("got %+v", option)
	}
}

func TestAFaultOfTheHouseFilesOwnIsStillTold(t *testing.T) {
	if problems := check(t, on("rm2", "[stat.qu_bonus]\ntype = \"hole\"")); len(problems) != 1 || problems[0].Line != 4 {
		t.Errorf("got %q", []rules.Problem(problems))
	}
}
