package ruleset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestCheckReportsEveryProblem(t *testing.T) {
	const head = "format = 1\nextends = \"rm2\"\n"
	const onRMU = "format = 1\nextends = \"rmu\"\n"
	for name, each := range map[string]struct {
		text string
		want []string
	}{
		"a sound file": {head + "[rule.hits-rest]\namount = 2\n", nil},
		"lines that are not TOML, and a fault after them": {
			head + "[rule.nap]\npool = pp\nduring = [\"rest\"]\namount = max / 8\nper = \"1h\"\npay = \"smoth\"\n",
			[]string{"house.toml:4:", "house.toml:6:", `house.toml:8:7: pay: "smoth" is not known here: did you mean "smooth"?`},
		},
		"an old version that a later one fixes": {
			head + "[version.a.rule.hits-rest]\namount = \"lvel\"\n[version.b.rule.hits-rest]\namount = \"level\"\n",
			[]string{`house.toml:4:10: amount: the formula reads "lvel"`},
		},
		"a proposal": {
			head + "[decision.x]\ntopic = \"t\"\nstatus = \"proposed\"\nsummary = \"s\"\n" +
				"[decision.x.change.rule.hits-rest]\namount = \"1 / 0\"\n",
			[]string{"house.toml:8:10: amount: \"1 / 0\" divides by zero"},
		},
		"a divisor that an option makes zero": {
			head + "[option.nights]\ndefault = 0\n[rule.pp-sleep]\namount = \"max / nights\"\n",
			[]string{"house.toml:5:7: with the options at their defaults, \"max / nights\" divides by zero"},
		},
		"a guarded divisor": {
			head + "[option.nights]\ndefault = 0\n[rule.pp-sleep]\nwhen = \"nights > 0\"\namount = \"max / nights\"\n", nil,
		},
		"an absurd size": {
			head + "[rule.hits-rest]\namount = \"999999999 * 999999999\"\n",
			[]string{"house.toml:4:10: amount: \"999999999 * 999999999\" comes to an absurd size"},
		},
		"a slip for a name that a base removed": {
			head + "[rule.hits-rest]\namount = \"pp_once_a_dai\"\npool = \"ppp\"\n",
			[]string{"house.toml:4:10: amount", "house.toml:5:8: pool"},
		},
		"a non-breaking space": {
			head + "name =\u00a0\"Ours\"\n", []string{"house.toml:3:7: this line has a non-breaking space"},
		},
		"a Windows editor's file": {
			"\ufeff" + strings.ReplaceAll(head+"[rule.hits-rest]\namount = two\nper = \"1x\"\n", "\n", "\r\n"),
			[]string{"house.toml:4:", "house.toml:5:7: per"},
		},
		"a limit in points kept for payments": {
			onRMU + "[rule.pp-recovery]\npay = \"period\"\n",
			[]string{
				`house.toml:4:7: pay: the inherited daily_limit of "4 * power_level * max" counts points, ` +
					`and would now count payments: clear it`,
			},
		},
		"a limit in payments kept for points": {
			head + "[rule.pp-sleep]\npay = \"smooth\"\namount = \"max\"\n",
			[]string{`house.toml:4:7: pay: the inherited daily_limit of "1" counts payments`},
		},
		"a limit given anew": {onRMU + "[rule.pp-recovery]\npay = \"period\"\ndaily_limit = 2\n", nil},
		"a limit cleared, and its condition with it": {
			head + "[rule.pp-sleep]\npay = \"smooth\"\namount = \"max\"\ndaily_limit = \"\"\n", nil,
		},
		"a limit that counts the same": {head + "[rule.pp-sleep]\npay = \"top-up\"\n", nil},
		"bare percentages": {onRMU + "[rule.pp-recovery]\namount = \"15%\"\ndaily_limit = \"50%\"\n", []string{
			`house.toml:4:10: amount: "15%" alone is a share of one point: for a share of the pool, write "15% * max"`,
			`house.toml:5:15: daily_limit: "50%" alone`,
		}},
		"a percentage of payments": {
			head + "[rule.pp-sleep]\ndaily_limit = \"50%\"\n",
			[]string{`house.toml:4:15: daily_limit: with pay = "period" this counts payments`},
		},
		"a key without its heading": {
			head + "amount = 2\n", []string{`house.toml:3:1: the file has no key "amount": it needs a [rule.ID] heading`},
		},
		"a mistyped id": {
			onRMU + "[rule.pp-recovry]\namount = 2\n",
			[]string{
				`house.toml:3:7: there is no [rule.pp-recovry] to change, ` +
					`and a new rule needs pool, during, amount and pay: did you mean "pp-recovery"?`,
			},
		},
		"a version with a dot": {
			head + "[version.1.0]\nname = \"x\"\n",
			[]string{`house.toml:3:12: [version.1] has no key "0": put an id that has a dot in quotes, as in [version."1.0"]`},
		},
		"a loop": {
			"format = 1\nextends = \"house.toml\"\n", []string{"house.toml:2:11: extends goes round in a loop"},
		},
		"a mistyped label": {
			head + "[labels]\nshow_takn = true\nwhy = \"We count up.\"\n",
			[]string{`house.toml:4:1: [labels] has no key "show_takn": did you mean "show_taken"?`},
		},
		"a pool goes with its rules": {head + "[pool.pp]\nremove = true\n", nil},
		"a stat that is still in need": {
			head + "[stat.sleep_hours]\nremove = true\n",
			[]string{"house.toml:3:7: [stat.sleep_hours] is removed, but [rule.pp-sleep] of rm2 still needs it"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			problems, err := ruleset.Check("house.toml", files.Upload{Name: "house.toml", Content: []byte(each.text)}.FindRules)
			if err != nil || len(problems) != len(each.want) {
				t.Fatalf("got %q, %v; want %q", []ruleset.Problem(problems), err, each.want)
			}
			for i, problem := range problems {
				if !strings.HasPrefix(problem.String(), each.want[i]) {
					t.Errorf("got %s, want %s", problem, each.want[i])
				}
			}
		})
	}
}

func TestAChangeToAnEntryThatIsNotThereNamesThoseThatAre(t *testing.T) {
	for text, fix := range map[string]string{
		on("rm2", "[rule.pp-recovery]\namount = 3"):        "choose from hits-rest, hits-active, pp-sleep",
		on("rm2", "[threshold.hit]\npenalty = [1, 2, 3]"):  `did you mean "hits"?`,
		on("5e", "[action.death-saev]\nagainst = 12"):      `did you mean "death-save"?`,
		on("5e", "[rest.lnog]\nlength = '6h'"):             `did you mean "long"?`,
		on("5e", "[trigger.third-failur]\nreaches = 4"):    `did you mean "third-failure"?`,
		on("5e", "[resistance.imunity]\nwhen = 'monster'"): `did you mean "immunity"?`,
	} {
		if problems := check(t, text); len(problems) != 1 || !strings.HasSuffix(problems[0].Message, fix) {
			t.Errorf("%s\n got %q\nwant %s", text, []ruleset.Problem(problems), fix)
		}
	}
}

func TestARemovalThatBreaksAStepNamesTheStepsHeading(t *testing.T) {
	problems := fmt.Sprint([]ruleset.Problem(check(t, on("5e", "[pool.hit_dice]\nremove = true"))))
	if !strings.Contains(problems, "[pool.hit_dice] is removed, but [trigger.hit-dice] of 5e still needs it") {
		t.Errorf("got %s", problems)
	}
}
