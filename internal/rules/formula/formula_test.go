package formula_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

var scope = formula.Scope{
	Roll: func(amount dice.Amount) int64 { return amount.Groups[0].Count * amount.Groups[0].Sides },
	Lookup: func(name string) (formula.Value, error) {
		switch name {
		case "max":
			return formula.Int(30), nil
		case "bonus", "in", "len":
			return formula.Int(-5), nil
		case "zero":
			return formula.Int(0), nil
		case "level":
			return formula.Value{Number: exact.Int(1).Div(exact.Int(5)), Text: "epic", Shown: "20%"}, nil
		case "mode":
			return formula.Word("exact"), nil
		}
		return formula.Value{}, errors.New("needs " + name)
	},
}

var worked = map[string]string{
	"max / 8": "3.75", "max(1, bonus / 2)": "1", "min(max, 7, 9)": "7", "20% * max": "6", "0.1 + 0.2": "0.3", "MAX ÷ 7 × 7": "30",
	"round(5 / 2)": "3", "round(bonus / 2)": "-2", "floor(-1/3)": "-1", "ceil(1/3)": "1", "abs(bonus)": "5", "2d10 + d4": "24",
	"if(zero, 1 / zero, 4)": "4", "bonus < 0 ? 1 : 2": "1", "zero and 1 / zero": "0", "not zero or 1 / zero": "1",
	"15% of max": "4.5", "1 + 1/2 OF (max + 2)": "17",

	strings.Repeat("2 - 1 + ", 40) + "1": "41",
	strings.Repeat("2 / 2 * ", 40) + "3": "3",

	"mode == 'exact'": "1", `level != "epic"`: "0", "level == 20%": "1", "in + len": "-10", "true + 1": "2", "2 + 3 * 4 - -1": "15",
	"not max > 40": "1", "not max > 20": "0", "!zero == 5": "1", "not bonus < 0 or max == 30": "1", "not max > 20 and zero": "0",
	"not not max > 20": "1", "(not max) > -1": "1", "if(not max <= 20, 7, 8)": "7", "not min(max, 5) >= 6": "1",
	"1 <= max <= 30": "1", "1 <= max < 30": "0", "not 1 <= max <= 3": "1", "dice(2, max / 5)": "12",
	// These are odd, but a stored campaign may hold them.
	"zero ?: 4": "4", "max ?: 4": "30", "min(1, 2,);": "1", "max / 4 | floor()": "7", "not zero + 1": "2", "not zero * 0": "1",
}

func TestNumber(t *testing.T) {
	for text, want := range worked {
		f, err := formula.Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		if got, err := f.Number(scope); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, cause := range map[string]string{
		"5 // 2": "divide with /", "max /": "cannot be read", "2 max": "cannot be read", "mode = 'exact'": "compare with ==", " ": "empty",
		"sqrt(4)": `no "sqrt"`, "2 ^ 8": `no "^"`, "round(1, 2)": "takes 1", "[1]": "cannot",
		"max.x": "needs max.x", "(1).x": "cannot", "1e3": "cannot be read",
		"1 / 0": "divides by zero", "1 / zero": "divides by zero", "mode + 1": "as a number",
		"luck": "needs luck", "2000d6": "number of dice",
		strings.Repeat("-(", 40) + "1" + strings.Repeat(")", 40): "too deep",
		strings.Repeat("1+", 300) + "1":                          "too long",
		strings.Repeat("99999999999999999999 * ", 5) + "1":       "absurd",
	} {
		f, err := formula.Parse(text)
		if err == nil {
			_, err = f.Number(scope)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestTheMiddleOfAChainIsRolledOnce(t *testing.T) {
	f, err := formula.Parse("if(5 <= 1d10 <= 6, 1, 0)")
	if err != nil {
		t.Fatal(err)
	}
	for face := int64(1); face <= 10; face++ {
		rolls := 0
		got, err := f.Number(formula.Scope{Roll: func(dice.Amount) int64 { rolls++; return face }})
		if err != nil || rolls != 1 || got.IsZero() == (face == 5 || face == 6) {
			t.Errorf("on a %d: got %s after %d rolls, %v", face, got, rolls, err)
		}
	}
}

func TestWithValues(t *testing.T) {
	for text, want := range map[string]string{
		"level * max": "20% of 30", "15% of max": "15% of 30", "max(1, max / 2)": "max(1, 30 ÷ 2)",
		"3 + bonus": "3 - 5", "luck * 2d6": "luck × 2d6",
	} {
		if f, _ := formula.Parse(text); f.WithValues(scope) != want {
			t.Errorf("%q: got %q, want %q", text, f.WithValues(scope), want)
		}
	}
}

func TestMeaningIgnoresSpelling(t *testing.T) {
	meaning := func(text string) string {
		f, _ := formula.Parse(text)
		return f.Meaning()
	}
	if meaning("(25% × Max)") != meaning("0.25*max") || meaning("1 + 2 * max") == meaning("(1 + 2) * max") {
		t.Error("meaning follows spelling, or misses brackets")
	}
}

func FuzzFormula(f *testing.F) {
	for text := range worked {
		f.Add(text)
	}
	f.Add("not target.hits.current <= 1d6 < penalty.actions")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := formula.Parse(text)
		if err != nil {
			return
		}
		unknown := formula.Scope{Lookup: func(string) (formula.Value, error) { return formula.Value{}, errors.New("unknown") }}
		parsed.Settle(unknown).Say(formula.Wording{Name: strings.ToUpper})
		again, err := formula.Parse(parsed.String())
		if err != nil || again.Meaning() != parsed.Meaning() {
			t.Fatalf("%q was kept as %q, which reads otherwise: %v", text, parsed, err)
		}
		if _, err := parsed.Number(scope); err == nil && parsed.WithValues(scope) == "" {
			t.Fatalf("%q has no explanation", text)
		}
	})
}
