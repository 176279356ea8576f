package diff

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Every exported field of a compiled ruleset is compared unless it is named here, so a new key needs no work in this package.
var (
	// Wording lists the fields that change only what people read or may type.
	Wording = []string{
		"Summary", "Lineage", "Warnings", "Note", "Label", "Labels", "Aliases", "Refusal", "Example", "Shown", "MonstersAssumed",
		"BesideName", "Heading", "Icon", "ListedIfSet", "MonstersQuiet", "Weapon", "IsClass",
	}
	// redundant fields are names, or follow from other fields.
	redundant = []string{"ID", "Ruleset.Name", "Rule.During", "Stretch.During", "Condition.Shapes"}
	// secret fields are about monsters, and players are not told of them.
	secret = []string{"Monsters", "Bestiary", "MonstersDie", "MonsterDefault"}
)

// Key is one value of an entry. A key that is not set is left out.
type Key struct {
	// Path reads "keeps turn", or "do 2 amount" for the amount of the second step.
	Path string
	// Field is the Go type and field that hold it, such as "Step.Amount".
	Field string
	// The value is Formula or Span if either is set, and otherwise Text.
	Text    string
	Formula *formula.Formula
	Span    *ruleset.Span
	// meaning is the same for two values that play the same.
	meaning string
}

func textKey(field, path, text string) Key {
	return Key{Field: field, Path: path, Text: text, meaning: text}
}

func (r Rules) skips(owner reflect.Type, field reflect.StructField) bool {
	return !field.IsExported() || slices.Contains(Wording, field.Name) || r.ForPlayers && slices.Contains(secret, field.Name) ||
		slices.Contains(redundant, field.Name) || slices.Contains(redundant, owner.Name()+"."+field.Name)
}

var capital = regexp.MustCompile(`\B[A-Z]`)

// Words turns a field's name into words: KeepsTurn is "keeps turn".
func Words(field string) string { return strings.ToLower(capital.ReplaceAllString(field, " $0")) }

// fields gives the keys of a struct, and of all that is inside it.
func (r Rules) fields(v reflect.Value, path string) (keys []Key) {
	for field, value := range v.Fields() {
		if r.skips(v.Type(), field) || value.IsZero() {
			continue
		}
		key := Key{Path: path, Field: v.Type().Name() + "." + field.Name}
		if !field.Anonymous {
			key.Path = strings.TrimSpace(path + " " + Words(field.Name))
		}
		keys = append(keys, r.keys(key, value)...)
	}
	return keys
}

func (r Rules) keys(key Key, v reflect.Value) []Key {
	switch value := v.Interface().(type) {
	case *formula.Formula:
		key.Formula, key.meaning = value, r.formulaMeaning(key.Field, value)
	case *ruleset.Span:
		key.Span, key.meaning = value, r.spanMeaning(value)
	case *ruleset.Action:
		// The action is compared as an entry of its own.
		key = textKey(key.Field, key.Path, value.ID)
	case exact.Number, *exact.Number, gametime.Duration:
		key = textKey(key.Field, key.Path, fmt.Sprint(value))
	case bool:
		key = textKey(key.Field, key.Path, map[bool]string{true: "on", false: "off"}[value])
	case []ruleset.Activity:
		key = textKey(key.Field, key.Path, r.activities(value))
	default:
		return r.contents(key, reflect.Indirect(v))
	}
	if key.meaning == "" {
		return nil
	}
	return []Key{key}
}

func (r Rules) contents(key Key, v reflect.Value) (keys []Key) {
	switch v.Kind() {
	case reflect.Struct:
		return r.fields(v, key.Path)
	case reflect.Slice:
		count := 0
		for _, item := range v.Seq2() {
			if !r.SwitchedOff(item.Interface()) {
				count++
				keys = append(keys, r.keys(Key{Path: fmt.Sprint(key.Path, " ", count), Field: key.Field}, item)...)
			}
		}
		return keys
	}
	return []Key{textKey(key.Field, key.Path, fmt.Sprint(v))}
}

// activities names a declared one only where it parts from the one that it counts as, so that declaring one changes no other entry.
func (r Rules) activities(list []ruleset.Activity) string {
	var words []string
	for _, activity := range r.allActivities() {
		switch base, in := r.Base(activity), slices.Contains(list, activity); {
		case in && (base == activity || !slices.Contains(list, base)):
			words = append(words, string(activity))
		case !in && slices.Contains(list, base):
			words = append(words, "not "+string(activity))
		}
	}
	return strings.Join(words, ", ")
}

func (r Rules) allActivities() []ruleset.Activity {
	return lists.Union(ruleset.Activities, slices.Sorted(slices.Values(r.OwnActivities())))
}

// formulaMeaning gives "" for a condition that always holds, since that is what an absent one does.
func (r Rules) formulaMeaning(field string, f *formula.Formula) string {
	settled := f.Settle(r.Known())
	if _, name, _ := strings.Cut(field, "."); name == "When" || name == "LimitWhen" || name == "BeginsWhen" {
		if n, known := settled.Constant(); known && !n.IsZero() {
			return ""
		}
		settled = settled.Truth()
	}
	if f.Chained() && r.Rolls(f) {
		return r.meaning(settled) + " as " + strings.ReplaceAll(f.String(), " ", "")
	}
	return r.meaning(settled)
}

func (r Rules) meaning(settled formula.Settled) string {
	return settled.Meaning(func(name string) bool {
		stat := r.Stat(strings.TrimPrefix(name, ruleset.TargetPrefix))
		return stat != nil && !stat.Default.Exists()
	})
}

func (r Rules) spanMeaning(span *ruleset.Span) string {
	if length, err := span.Length(r.Known(), r.RoundLength); err == nil {
		return length.Number().String()
	}
	if span.Count == nil {
		return span.Fixed.Number().String()
	}
	// A round of no length stands for the round, whose own length is compared elsewhere.
	if unit, _ := gametime.Unit(span.Unit, 0); unit > 0 {
		return r.meaning(span.Count.Settle(r.Known()).Times(unit.Number()))
	}
	return r.formulaMeaning("", span.Count) + " " + span.Unit[:min(len(span.Unit), 1)]
}
