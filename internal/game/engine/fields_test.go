package engine_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// visit calls see with every field under a value, as "Pools.Wounds.Kind", going into a slice by its first element.
// See may say not to go in.
func visit(v reflect.Value, path string, see func(path string, field reflect.Value) bool) {
	switch {
	case v.Kind() == reflect.Slice && v.Len() > 0:
		visit(v.Index(0), path, see)
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[exact.Number]():
		for i := range v.NumField() {
			if name := path + v.Type().Field(i).Name; see(name, v.Field(i)) {
				visit(v.Field(i), name+".", see)
			}
		}
	}
}

// alter gives a field another value. A slice gains an element.
func alter(t *testing.T, path string, field reflect.Value) {
	switch number, isNumber := field.Interface().(exact.Number); {
	case isNumber:
		field.Set(reflect.ValueOf(number.Add(exact.Int(1))))
	case field.CanInt():
		field.SetInt(field.Int() + 1)
	case field.Kind() == reflect.String:
		field.SetString(field.String() + "x")
	case field.Kind() == reflect.Bool:
		field.SetBool(!field.Bool())
	case field.Kind() == reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
	case field.Kind() == reflect.Slice:
		field.Set(reflect.Append(field, reflect.Zero(field.Type().Elem())))
	case field.Kind() != reflect.Struct:
		t.Fatalf("%s is a %s: teach this test, and copyFrom, about those", path, field.Kind())
	}
}

// withEveryField has one element in each of its slices, and nothing that is zero.
func withEveryField(t *testing.T) *engine.Character {
	c := new(engine.Character)
	visit(reflect.ValueOf(c).Elem(), "", func(path string, field reflect.Value) bool {
		alter(t, path, field)
		return true
	})
	return c
}

// trialOf puts any character into a trial under rules that act, where likeness can leave out the least.
func trialOf(t *testing.T, c *engine.Character) *engine.Trial {
	state := start(t, "", "new 5e", "add Ann hits=9")
	trial, err := state.Trial(state.Characters[0].ID, seed)
	if err != nil {
		t.Fatal(err)
	}
	*trial.Character() = *c
	return trial
}

func TestACopySharesNothingThatPlayChanges(t *testing.T) {
	neverChangedInPlace := []string{"Pools.EnteredMax", "Conditions.Effects", "Tallies.During", "Task", "Upload"}
	original, rewound := trialOf(t, withEveryField(t)), trialOf(t, new(engine.Character))
	rewound.Rewind(original)
	places := func(c *engine.Character) map[string]uintptr {
		all := map[string]uintptr{}
		visit(reflect.ValueOf(c).Elem(), "", func(path string, field reflect.Value) bool {
			if field.Kind() == reflect.Slice || field.Kind() == reflect.Pointer {
				all[path] = field.Pointer()
			}
			return true
		})
		return all
	}
	for _, copied := range []*engine.Trial{original.Fork(), rewound} {
		if !reflect.DeepEqual(copied.Character(), original.Character()) {
			t.Errorf("the copy is %+v, not %+v", copied.Character(), original.Character())
		}
		for path, place := range places(copied.Character()) {
			if shared := place == places(original.Character())[path]; shared != slices.Contains(neverChangedInPlace, path) {
				t.Errorf("%s is shared: %v. Have copyFrom copy it, or list it here if it is only ever replaced", path, shared)
			}
		}
	}
}

// A field that the comparison missed could change every day, and those days would still be skipped.
func TestTheComparisonThatAllowsSkippingSeesEveryField(t *testing.T) {
	plain, other := withEveryField(t), withEveryField(t)
	if !plain.Equal(other) {
		t.Fatal("two characters made alike should be equal")
	}
	visit(reflect.ValueOf(other).Elem(), "", func(path string, field reflect.Value) bool {
		before := reflect.ValueOf(field.Interface())
		if alter(t, path, field); field.Kind() == reflect.Pointer {
			field.SetZero()
		}
		if field.Kind() != reflect.Struct || field.Type() == reflect.TypeFor[exact.Number]() {
			if plain.Equal(other) {
				t.Errorf("a change to %s goes unseen: add it to equal, in likeness.go", path)
			}
		}
		field.Set(before)
		return true
	})
}

// beneathNotice gives the reason for each field that a likeness leaves out.
// A trial of rounds starts from one character, and its clock stands.
var beneathNotice = map[string][]string{
	"no blow or round changes it": {
		"ID", "Name", "Monster", "Hidden", "SeenAs", "Away", "Deals", "Stats", "Doses", "Pools.Name",
		"Tallies.Rule", "Tallies.Pool", "Tallies.During", "Tallies.Per",
		"Conditions.Effects", "Conditions.Pool", "Conditions.Natural", "Conditions.Leaves",
		"Note", "Origin", "Upload", "Pools.Back", "Conditions.Off", "Conditions.Began", "Conditions.Head",
	},
	"it matters only as the clock moves": {
		"Paused", "Since", "Timed", "Rests.Rest", "Rests.Count", "Rests.Slept",
		"Rests.Busy", "Rests.Break", "Rests.Added", "Rests.Interrupted",
		"Rests.Done", "Rests.Gap", "Pools.Carry", "Tallies.Count", "Tallies.Offered",
		"Tallies.PaymentsToday", "Tallies.NotBefore", "Conditions.Fades", "Conditions.Slowest", "Conditions.Paced", "Conditions.Earned",
		"Conditions.Worn", "Conditions.Every", "Conditions.Alone", "Conditions.Rate", "Conditions.From", "Task",
	},
	"another field says the same":           {"Pools.EnteredMax"},
	"no rule reads it":                      {"Subdued", "Conditions.ID", "Conditions.About"},
	"the trial is told how each roll falls": {"Rolls"},
}

func TestLikenessConsidersEveryField(t *testing.T) {
	// likeness has one field altered, and reports whether there is such a field.
	likeness := func(altered string) (key []byte, found bool) {
		c := withEveryField(t)
		c.State, c.Activity, c.Pursuit, c.Pools[0].Wounds[0].Weakness = engine.OK, "rest", "", false
		visit(reflect.ValueOf(c).Elem(), "", func(path string, field reflect.Value) bool {
			if path == altered {
				alter(t, path, field)
				found = true
			}
			return true
		})
		return trialOf(t, c).AppendLikeness(nil), found
	}
	var leftOut []string
	for _, paths := range beneathNotice {
		leftOut = append(leftOut, paths...)
	}
	plain, _ := likeness("")
	for _, path := range leftOut {
		if key, found := likeness(path); !found || !bytes.Equal(key, plain) {
			t.Errorf("%s is gone, or is in the likeness after all: take it off the list", path)
		}
	}
	visit(reflect.ValueOf(withEveryField(t)).Elem(), "", func(path string, field reflect.Value) bool {
		if slices.Contains(leftOut, path) {
			return false
		}
		if key, _ := likeness(path); field.Kind() != reflect.Slice && bytes.Equal(key, plain) {
			t.Errorf("%s makes no difference to a likeness: add it to AppendLikeness, or to the list here under its reason", path)
		}
		return true
	})
}
