package ruletext_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func open(t *testing.T, name, house string) *ruleset.Book {
	t.Helper()
	book, err := ruleset.Load(name, nil, files.Upload{Name: "house.toml", Content: []byte(house)}.FindRules)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func over(t *testing.T, base, changes string) *ruleset.Book {
	t.Helper()
	return open(t, "house.toml", "format = 1\nextends = \""+base+"\"\n"+changes)
}

func differences(from, to *ruleset.Book, audience ruletext.Audience) (lines []string) {
	for _, difference := range ruletext.Differences(from, to, audience) {
		lines = append(lines, difference.String())
	}
	return lines
}

func TestDifferencesAreByMeaning(t *testing.T) {
	const renamed = "[rule.pp-recovery]\nremove = true\n[rule.other]\npool = \"pp\"\nduring = \"sleep\"\npay = \"smooth\"\n"
	for name, each := range map[string]struct {
		base, changes string
		want          []string
	}{
		"another id, spelling and time": {
			"rmu@draft-3", renamed + "amount = \"max / 20\"\nper = \"60m\"\n", nil,
		},
		"a note and a label": {
			"rmss", "[rule.pp-rest]\nwhy = \"Because.\"\n[stat.realm_bonus]\nlabel = \"magic\"\n", nil,
		},
		"a rule that is switched off": {"rmu@draft-3", "[rule.pp-resting]\namount = \"max\"\n", nil},
		"a smooth rule split in two": {
			"rm2", "[rule.hits-rest]\nduring = [\"rest\", \"meditate\"]\n" +
				"[rule.b]\npool = \"hits\"\nduring = [\"sleep\", \"unconscious\"]\namount = 1\nper = \"1h\"\npay = \"smooth\"\n",
			nil,
		},
		"a rate": {
			"rmu@draft-3", renamed + "amount = \"max / 10\"\nper = \"1h\"\n",
			[]string{"power points while asleep: 10% of max per 2 h -> max ÷ 10 per hour"},
		},
		"the way of paying": {
			"rm2", "[rule.hits-active]\npay = \"period\"\n", []string{"hits while active: 1 per 3 h -> 1 per 3 h unbroken"},
		},
		"a second rule just like it": {
			"rm2", "[rule.b]\npool = \"hits\"\nduring = \"active\"\namount = 1\nper = \"3h\"\npay = \"smooth\"\n",
			[]string{"hits while active: 1 per 3 h -> 1 per 3 h; plus 1 per 3 h"},
		},
		"a ceiling": {
			"rm2", "[rule.hits-active]\nceiling = \"1/2\"\n", []string{"hits while active: 1 per 3 h -> 1 per 3 h, up to 0.5 of max"},
		},
		"a threshold": {
			"rm2", "[threshold.hits]\npast = [\"1/2\"]\npenalty = [25]\n",
			[]string{
				"penalties for low hits: -10 with more than 25% gone, -20 past 50% and -30 past 75%, each on actions -> " +
					"-25 with more than 50% gone on actions",
			},
		},
		"the round": {"rm2", "[round]\nlength = \"6s\"\n", []string{"round: 10 s -> 6 s"}},
		"a default": {
			"rm2", "[stat.sleep_hours]\ndefault = 6\n", []string{"stat sleep_hours: 0.25 to 24, usually 8 -> 0.25 to 24, usually 6"},
		},
		"an option's default": {
			"rm2-companion", "[option.pp_penalties]\ndefault = \"off\"\n",
			[]string{"penalties for low power points removed", "option pp_penalties: on -> off"},
		},
		"a period that is broken sooner": {
			"rm2-companion", "[rule.pp-sleep]\nduring = \"sleep\"\n" +
				"[rule.b]\npool = \"pp\"\nduring = \"meditate\"\namount = \"max\"\nper = \"6h\"\npay = \"period\"\n",
			[]string{
				"power points while meditating: max per 6 h unbroken, counted while meditating or asleep -> " +
					"max per 6 h unbroken, counted while meditating",
				"power points while asleep: max per 6 h unbroken, counted while meditating or asleep -> " +
					"max per 6 h unbroken, counted while asleep",
			},
		},
	} {
		if got := differences(open(t, each.base, ""), over(t, each.base, each.changes), ruletext.GM); !slices.Equal(got, each.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, each.want)
		}
	}
}

func TestEveryBuiltInDiffersFromEveryOtherAndNotFromItself(t *testing.T) {
	for _, from := range builtin.Names {
		for _, to := range builtin.Names {
			if found := differences(open(t, from, ""), open(t, to, ""), ruletext.Players); (len(found) == 0) != (from == to) {
				t.Errorf("%s to %s: %q", from, to, found)
			}
		}
	}
}

func TestWhatPeopleReadHasNoIds(t *testing.T) {
	// An id may follow its label in brackets, for the GM to type.
	bracketed, id := regexp.MustCompile(`\(\w+\)`), regexp.MustCompile(`\w+[_=]\w+|\bpp\b|->`)
	for i, name := range builtin.Names {
		book := open(t, name, "")
		reference := ruletext.NewReference(book, ruletext.GM)
		said := append([]string{reference.Summary, reference.Example.Text}, reference.Example.Night...)
		for _, section := range reference.Sections {
			for _, statement := range section.Statements {
				said = append(said, statement.Text)
			}
		}
		for _, difference := range ruletext.Differences(book, open(t, builtin.Names[(i+1)%len(builtin.Names)], ""), ruletext.GM) {
			said = append(said, difference.Sentence(), difference.From)
		}
		for _, text := range said {
			if id.MatchString(bracketed.ReplaceAllString(text, "")) {
				t.Errorf("%s: %s", name, text)
			}
		}
	}
}

func TestPlayersAreToldNothingOfMonsters(t *testing.T) {
	const trolls = "[rule.trolls]\npool = \"hits\"\nduring = \"always\"\nwhen = \"monster\"\namount = 777\npay = \"round\"\n"
	secret := regexp.MustCompile(`(?i)monster|killed.by|777`)
	for _, name := range builtin.Names {
		book := over(t, name, trolls)
		for audience, told := range map[ruletext.Audience]bool{ruletext.GM: true, ruletext.Players: false} {
			reference := ruletext.NewReference(book, audience)
			reference.Example = nil
			text, err := json.Marshal([]any{reference, ruletext.Differences(open(t, "rm2", ""), book, audience)})
			if found := secret.Find(text); err != nil || (found != nil) != told {
				t.Errorf("%s for audience %d: found %q, %v", name, audience, found, err)
			}
		}
	}
}

func TestTheWorkedExampleFollowsTheRules(t *testing.T) {
	example := ruletext.NewReference(over(t, "rm2", "[rule.pp-sleep]\namount = \"max / 4\"\nper = \"2h\"\n"), ruletext.GM).Example
	last := example.Rows[len(example.Rows)-1]
	if last.Pool != "pp" || last.Activity != ruleset.Sleep || !slices.Equal(last.After, []int64{0, 10, 20, 40}) || last.Full != "8 h" {
		t.Errorf("got %+v", last)
	}
}

func TestAStarterChangesNothingEvenWithItsRulesUncommented(t *testing.T) {
	setting := regexp.MustCompile(`(?m)^#(\S)`)
	for _, name := range builtin.Names {
		base := open(t, name, "")
		starter := ruletext.Starter(base, name)
		if long := regexp.MustCompile(`(?m)^# .{69,}`).FindString(starter); long != "" {
			t.Errorf("%s: this would be cut off in the editor: %s", name, long)
		}
		inherited, _, _ := strings.Cut(starter, "# A new rule")
		for _, text := range []string{starter, setting.ReplaceAllString(inherited, "$1")} {
			if found := differences(base, open(t, "house.toml", text), ruletext.GM); found != nil {
				t.Errorf("%s: %q", name, found)
			}
		}
		if book := open(t, "house.toml", setting.ReplaceAllString(starter, "$1")); book.Rule("short-rest") == nil {
			t.Errorf("%s: the starter's new rule is not played", name)
		}
	}
}

func TestAnExampleThatTakesTooLongIsCutShort(t *testing.T) {
	const rareDice = "[rule.hits-active]\namount = \"if(1d1000 == 1, 1, 0)\"\nper = \"1m\"\npay = \"period\"\n"
	if first := ruletext.NewReference(over(t, "rm2", rareDice), ruletext.GM).Example.Rows[0]; !strings.HasPrefix(first.Full, "over ") {
		t.Errorf("got %+v", first)
	}
}

func TestAStarterShowsEveryKeyOfARule(t *testing.T) {
	const keys = `during = ["rest"]
amount = "2"
per = "1 h"
pay = "period"
when = "max > 3"
daily_limit = "4"  # payments a day at most
limit_when = "max > 5"
ceiling = "1/2"
from = "pp"
cannot_heal = ["weakness"]
only_heals = ["fire"]`
	starter := ruletext.Starter(over(t, "rm2", "[kind.fire]\n[rule.all]\npool = \"hits\"\n"+keys), "house.toml")
	commented := "#[rule.all]\n#" + strings.ReplaceAll(keys, "\n", "\n#")
	if !strings.Contains(starter, commented) || !strings.Contains(starter, `daily_limit = ""`) {
		t.Errorf("got %s", starter)
	}
}

func TestAnExampleWithTooManyRulesAtOnceIsCutShort(t *testing.T) {
	var many strings.Builder
	many.WriteString("[pool.pp]\nexample = 2000\n")
	for i := range 100 {
		fmt.Fprintf(&many, "[rule.r%d]\npool = \"pp\"\nduring = \"rest\"\namount = 1\nper = \"10h\"\npay = \"smooth\"\n", i)
	}
	rows := ruletext.NewReference(over(t, "rm2", many.String()), ruletext.GM).Example.Rows
	if i := slices.IndexFunc(rows, func(row ruletext.ExampleRow) bool { return row.Wait.Outcome == forecast.Later }); i < 0 {
		t.Errorf("got %+v", rows)
	}
}

func TestRulesThatActAreSaidInSentences(t *testing.T) {
	for file, want := range map[string]string{
		"12-hit-die": "when you start being active, if you are marked rested, you regain hits equal to hit die",
		"13-clotting": "takes a number of rounds equal to 10 × bleeding while resting, asleep or unconscious. " +
			"It counts only if your bleeding is at least 1",
		"14-standing-guard":     "counts as resting, but nothing comes back during it",
		"15-sleeping-in-armour": "if your armour is heavy, you lose 4 endurance. If your armour is light, you lose 2 endurance",
		"16-two-short-rests":    "takes 4 hours (1 if you have no rests today) while resting",
		"17-expedition":         "If you are not marked travel worn, you regain all hits",
		"18-treatment": "Roll 1d100 + First Aid bonus against 60. They are marked treated for 1 h. " +
			"If the margin is at least 40, they regain 4d8 hits",
		"19-forced-march": "for each 10 min marching, you lose 1 exhaustion point",
		"20-burning":      "you take 1d6 fire damage. Then, if 1d20 is at least 15, you are no longer marked burning",
		"21-fear":         "when your turn ends, you take 1 off your fear",
	} {
		text, err := os.ReadFile("../../../examples/house-rules/" + file + ".toml")
		if err != nil {
			t.Fatal(err)
		}
		book := open(t, "house.toml", string(text))
		for what, said := range map[string]string{
			"reference":  fmt.Sprint(ruletext.NewReference(book, ruletext.Players).Sections),
			"difference": strings.Join(differences(open(t, "rm2", ""), book, ruletext.Players), "\n"),
		} {
			if !strings.Contains(said, want) {
				t.Errorf("%s: the %s lacks %q:\n%s", file, what, want, said)
			}
		}
	}
}

func TestADifferenceInStepsIsNarrowedToWhatChanged(t *testing.T) {
	const renamed = "[trigger.seared]\nremove = true\n" +
		"[trigger.burnt]\non = \"damage\"\nkinds = \"stopped_by\"\ndo = [{ mark = \"seared\" }]"
	for changes, want := range map[string][]string{
		"[action.death-save]\nagainst = 12": {
			"action death-save: Roll 1d20 against 10 -> Roll 1d20 against 12",
		},
		"[rest.long]\ngap = \"\"":        {"long rest: From the end of one, 24 h must pass before the next ends -> no longer so"},
		"[bestiary]\nname = \"5e-2024\"": {"bestiary: 5e-2014 -> 5e-2024"},
		renamed: {"order of triggers: stopping regeneration, then the beast falling -> " +
			"the beast falling, then burnt"},
		"[dying]\nrounds = 2": {"dying: with HP below 1 (0 if you are marked stable or you are a monster), and still have a turn -> " +
			"with HP below 1 (0 if you are marked stable or you are a monster), and die after 2 rounds of it, and still have a turn"},

		// No sentence tells of pips, whether or not something else changes too.
		"[condition.stable]\npips = 2": {"pips in condition stable: not set -> 2"},
		"[condition.seared]\npips = 2\npenalty = 5": {
			"condition seared: only a name -> the penalty is 5", "pips in condition seared: not set -> 2",
		},

		"[rest.short]\nlabel = \"breather\"\n[action.death-save]\nlabel = \"last gasp\"\n[condition.stable]\nlabel = \"steady\"": nil,
	} {
		if got := differences(open(t, "5e@2014", ""), over(t, "5e@2014", changes), ruletext.GM); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", changes, got, want)
		}
	}
}

func TestTheFifthEditionsReferenceCarriesItsNotices(t *testing.T) {
	file, err := os.ReadFile("../../../NOTICE.md")
	notices := regexp.MustCompile(`(?m)^> (.*)$`).FindAllStringSubmatch(string(file), -1)
	if err != nil || len(notices) != 2 {
		t.Fatal("NOTICE.md has lost its two notices", err)
	}
	for name, needed := range map[string][][]string{"5e@2014": notices[:1], "5e@2024": notices} {
		for _, audience := range []ruletext.Audience{ruletext.GM, ruletext.Players} {
			sources := ruletext.NewReference(open(t, name, ""), audience).Sources
			for _, notice := range needed {
				if !slices.Contains(sources, ruletext.Source{Text: notice[1]}) {
					t.Errorf("%s for audience %d cites only %q", name, audience, sources)
				}
			}
		}
	}
}

func TestAQuotationMarkInALabelDoesNotChangeTheHeading(t *testing.T) {
	house := over(t, "5e@2014", "[rest.long]\nlabel = \"“good” night\"\ngap = \"\"")
	found := ruletext.Differences(open(t, "5e@2014", ""), house, ruletext.GM)
	if len(found) != 1 || found[0].Heading() != "“good” night" {
		t.Errorf("got %q", found)
	}
}
