package formula_test

import (
	"errors"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

func settled(t *testing.T, text string) formula.Settled {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	known := map[string]formula.Value{
		"share": {Number: exact.Int(1).Div(exact.Int(10)), Shown: "10%"}, "nights": formula.Int(1),
		"off": formula.Int(0), "half": formula.Word("exact"),
	}
	return f.Settle(formula.Scope{Lookup: func(name string) (formula.Value, error) {
		if value, ok := known[name]; ok {
			return value, nil
		}
		return formula.Value{}, errors.New("unknown")
	}})
}

func TestSettledFormulasAreSaidPlainly(t *testing.T) {
	for text, want := range map[string]string{
		"4 * share * max":              "40% of max",
		"max / nights":                 "max",
		"max / 8":                      "max ÷ 8",
		"(a + b) / 2":                  "(a + b) ÷ 2",
		"a - (b - c)":                  "a - (b - c)",
		"a / (2 * b)":                  "a ÷ (2 × b)",
		"max(1, round(a / 2))":         "a ÷ 2 (rounded, at least 1)",
		"round(current * 2d10 / 100)":  "current × 2d10 ÷ 100 (rounded)",
		"if(inn, 3, if(tent, 1, 0))":   "3 if inn, else 1 if tent, else 0",
		"if(off, a, b)":                "b",
		"half == 'exact' and a > 2":    "a is over 2",
		"half != 'exact' and a > 2":    "0",
		"min(a, b) + 1":                "(the least of a and b) + 1",
		"min(30, max(10, floor(a)))":   "a (rounded down, at least 10, at most 30)",
		"dice(2, a)":                   "2d(a)",
		"1 <= a <= 3":                  "a is at least 1 and a is at most 3",
		"not a > b":                    "a is at most b",
		"a or b and c":                 "a, or b and c",
		"a / off":                      "a ÷ 0",
		"not (a or b) and c != 'none'": "not (a or b) and c is not none",
	} {
		if got := settled(t, text).Say(formula.Wording{Name: func(name string) string { return name }}); got != want {
			t.Errorf("%s is said as %q, want %q", text, got, want)
		}
	}
}

func TestSettledMeaning(t *testing.T) {
	for _, each := range []struct {
		a, b string
		same bool
	}{
		{"max / 10", "share * max", true},
		{"a + b * 2", "2 * b + a", true},
		{"max(1, a)", "max(a, 1)", true},
		{"a - b", "b - a", false},
		{"a / b", "b / a", false},
		{"max / 10", "max / 8", false},
		{"2 * 1d6", "2d6", false},
		{"2 * 1d6", "1d6 + 1d6", false},
		{"(a - 4 + b) / 2", "b / 2 + 0.5 * a - 2", true},
		{"a - (b - c)", "a - b - c", false},
		{"a > b", "not b >= a", true},
		{"a > b", "b > a", false},
		{"a and (b and c)", "c != 0 && b && a", true},
		{"a or luck", "luck or a", false},
		{"a and 1 / a", "1 / a and a", false},
		{"nights and a", "a", false},
	} {
		mayLack := func(name string) bool { return name == "luck" }
		if same := settled(t, each.a).Meaning(mayLack) == settled(t, each.b).Meaning(mayLack); same != each.same {
			t.Errorf("%s and %s: same is %v, want %v", each.a, each.b, same, each.same)
		}
	}
}
