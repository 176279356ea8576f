package ruletext

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// SampleCharacter is the made-up character of the worked examples, as one ruleset has it.
type SampleCharacter struct {
	// Traits read "60 hits" or "level 5".
	Traits []string
	// Drained has a campaign of one for each pool, in which that pool alone is low.
	Drained map[string]*engine.State
}

// NewSampleCharacter takes its figures from like wherever that has them, so that two rulesets are tried on one character.
func NewSampleCharacter(book, like *ruleset.Book) (SampleCharacter, error) {
	sample, settings := SampleCharacter{Drained: map[string]*engine.State{}}, exampleSettings(book)
	for _, shared := range exampleSettings(like) {
		if i := slices.IndexFunc(settings, func(own ruleset.Setting) bool { return own.Name == shared.Name }); i >= 0 {
			settings[i] = shared
		}
	}
	for _, setting := range settings {
		if stat := book.Stat(setting.Name); stat != nil {
			sample.Traits = append(sample.Traits, stat.Label+" "+setting.Value)
		} else {
			sample.Traits = append(sample.Traits, writerFor(book, GM).points(setting.Value, []string{setting.Name}))
		}
	}
	add := engine.Add{Recruits: []engine.Recruit{{Name: "Someone", Settings: settings}}}
	whole, _, err := engine.Apply(alone(book), add, forecast.Seed)
	if err != nil {
		return SampleCharacter{}, err
	}
	for _, pool := range whole.Characters[0].Pools {
		if book.Pool(pool.Name).Open {
			continue
		}
		if sample.Drained[pool.Name], err = drained(whole, pool.Name); err != nil {
			return SampleCharacter{}, err
		}
	}
	return sample, nil
}

// alone is a campaign of one, at bedtime.
func alone(book *ruleset.Book, characters ...*engine.Character) *engine.State {
	state := &engine.State{Book: book, Characters: characters}
	if book.Night != nil {
		state.Clock.Start = book.Night.From
	}
	return state
}

// drained empties one pool of a state's only character. Hits are only halved, to keep it conscious.
func drained(state *engine.State, pool string) (*engine.State, error) {
	if pool == state.Book.Damage.Pool {
		return lessBy(state, pool, func(most int64) int64 { return most / 2 })
	}
	return lessBy(state, pool, func(most int64) int64 { return most })
}

func lessBy(state *engine.State, pool string, takenOf func(most int64) int64) (*engine.State, error) {
	c := state.Characters[0]
	// The maximum that was stored may count a boost that this character no longer has.
	trial, err := state.Trial(c.ID, forecast.Seed)
	if err != nil {
		return nil, err
	}
	taken := takenOf(trial.Character().Pool(pool).Max)
	state, _, err = engine.Apply(state, engine.Set{
		Who: []engine.ID{c.ID}, Settings: []ruleset.Setting{{Name: pool + ".taken", Value: strconv.FormatInt(taken, 10)}},
	}, forecast.Seed)
	return state, err
}

// For a pool or a stat whose file gives no example.
const (
	plainMaximum  = 20
	plainStat     = 4
	mostInExample = 8
)

func exampleSettings(book *ruleset.Book) (settings []ruleset.Setting) {
	for _, pool := range book.Pools {
		// Of many pools that only some have, those with an example stand for all.
		if pool.Max == nil && pool.When == nil && (pool.Example > 0 || len(book.Pools) <= mostInExample) {
			settings = append(settings, ruleset.Setting{Name: pool.ID, Value: strconv.FormatInt(cmp.Or(pool.Example, plainMaximum), 10)})
		}
	}
	for _, stat := range book.Stats {
		if book.Uses(stat.ID) && !book.IsExtra(stat) && stat.Type != ruleset.TypeText && (stat.Example != "" || !stat.Default.Exists()) {
			settings = append(settings, ruleset.Setting{Name: stat.ID, Value: cmp.Or(stat.Example, plainValue(stat.Field))})
		}
	}
	return settings
}

var plainValues = map[ruleset.FieldType]string{
	ruleset.TypeSwitch: "on", ruleset.TypeDuration: aNight.Short(), ruleset.TypeDice: "1d8", ruleset.TypeKinds: ruleset.None,
}

func plainValue(field ruleset.Field) string {
	if field.Type == ruleset.TypeChoice {
		return field.Choices[0]
	}
	least, most := field.Range()
	return cmp.Or(plainValues[field.Type], exact.Min(exact.Max(exact.Int(plainStat), least), most).String())
}
