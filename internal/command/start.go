package command

import (
	"regexp"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// DefaultStart is the time of day at which a campaign begins.
const DefaultStart = 8 * gametime.Hour

var seedDigits = regexp.MustCompile(`^-?\d{1,20}$`)

// Start reads a "new" line. The seed is "" unless the line gives one.
func (l Line) Start(finder rules.Finder) (*engine.State, dice.Seed, error) {
	settings, err := l.Settings(l.Args[1:])
	if err != nil {
		return nil, "", err
	}
	state := &engine.State{Clock: gametime.Clock{Start: DefaultStart}}
	if state.Book, err = rules.Load(l.Args[0], settings, finder); err != nil {
		return nil, "", err
	}
	if start, given := l.Flag("start"); given {
		if state.Clock.Start, err = gametime.ParseTimeOfDay(start); err != nil {
			return nil, "", err
		}
	}
	seed, given := l.Flag("seed")
	if given && !seedDigits.MatchString(seed) {
		return nil, "", refusal.New(refusal.Invalid, "--seed must be a whole number of up to 20 digits, not %s", refusal.Quote(seed))
	}
	return state, dice.Seed(seed), nil
}
