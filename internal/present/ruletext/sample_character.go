package ruletext

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/game/engine"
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
	specimen, settings := SampleCharacter{Drained: map[string]*engine.State{}}, exampleSettings(book)
	for _, shared := range exampleSettings(like) {
		if i := slices.IndexFunc(settings, func(own ruleset.Setting) bool { return own.Name == shared.Name }); i >= 0 {
			settings[i] = shared
		}
	}
	for _, setting := range settings {
		if stat := book.Stat(setting.Name); stat != nil {
			specimen.Traits = append(specimen.Traits, stat.Label+" "+setting.Value)
		} else {
			specimen.Traits = append(specimen.Traits, writer{Book: book}.points(setting.Value, []string{setting.Name}))
		}
	}
	add := engine.Add{Recruits: []engine.Recruit{{Name: "Someone", Settings: settings}}}
	whole, _, err := engine.Apply(alone(book), add, exampleSeed)
	if err != nil {
		return SampleCharacter{}, err
	}
	for _, pool := range whole.Characters[0].Pools {
		if book.Pool(pool.Name).Open {
			continue
		}
		if specimen.Drained[pool.Name], err = drained(whole, pool.Name); err != nil {
			return SampleCharacter{}, err
		}
	}
	return specimen, nil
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
		if book.Uses(stat.ID) && stat.Type != ruleset.TypeText && (stat.Example != "" || !stat.Default.Exists()) {
			settings = append(settings, ruleset.Setting{Name: stat.ID, Value: cmp.Or(stat.Example, plainValue(stat.Field))})
		}
	}
	return settings
}

func plainValue(field ruleset.Field) string {
	switch field.Type {
	case ruleset.TypeChoice:
		return field.Choices[0]
	case ruleset.TypeSwitch:
		return "on"
	case ruleset.TypeDuration:
		return aNight.Short()
	case ruleset.TypeDice:
		return "1d8"
	case ruleset.TypeKinds:
		return ruleset.None
	}
	least, most := field.Range()
	return exact.Min(exact.Max(exact.Int(plainStat), least), most).String()
}
