package command

import (
	"regexp"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// DefaultStart is the time of day at which a campaign begins.
const DefaultStart = 8 * gametime.Hour

var seedDigits = regexp.MustCompile(`^-?\d{1,20}$`)

// Start reads a "new" line. The seed is "" unless the line gives one.
func (l Line) Start(finder ruleset.Finder) (*engine.State, dice.Seed, error) {
	settings, err := l.Settings(l.Args[1:])
	if err != nil {
		return nil, "", err
	}
	state := &engine.State{Clock: gametime.Clock{Start: DefaultStart}}
	if state.Book, err = ruleset.Load(l.Args[0], settings, finder); err != nil {
		return nil, "", err
	}
	if start, given := l.Flag("start"); given {
		if state.Clock.Start, err = gametime.ParseTimeOfDay(start); err != nil {
			return nil, "", err
		}
	}
	seed, given := l.Flag("seed")
	if given && !seedDigits.MatchString(seed) {
		return nil, "", usererror.New(usererror.Invalid, "--seed must be a whole number of up to 20 digits, not %s", usererror.Quote(seed))
	}
	return state, dice.Seed(seed), nil
}
