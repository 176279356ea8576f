package describe

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Specimen is the made-up character of the worked examples, as one ruleset has it.
type Specimen struct {
	Settings []rules.Setting
	// Drained has a campaign of one for each pool, in which that pool alone is low.
	Drained map[string]*engine.State
}

// NewSpecimen takes its figures from like wherever that has them, so that two rulesets are tried on one character.
func NewSpecimen(book, like *rules.Book) (Specimen, error) {
	specimen := Specimen{exampleSettings(book), map[string]*engine.State{}}
	for _, shared := range exampleSettings(like) {
		if i := slices.IndexFunc(specimen.Settings, func(own rules.Setting) bool { return own.Name == shared.Name }); i >= 0 {
			specimen.Settings[i] = shared
		}
	}
	add := engine.Add{Recruits: []engine.Recruit{{Name: "Someone", Settings: specimen.Settings}}}
	whole, _, err := engine.Apply(alone(book), add, exampleSeed)
	if err != nil {
		return Specimen{}, err
	}
	for _, pool := range whole.Characters[0].Pools {
		if book.Pool(pool.Name).Open {
			continue
		}
		if specimen.Drained[pool.Name], err = drained(whole, pool.Name); err != nil {
			return Specimen{}, err
		}
	}
	return specimen, nil
}
