package ruletext

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Example is the rules as the engine plays them for one made-up character.
type Example struct {
	// Text introduces the character.
	Text string `json:"text"`
	// Times are the lengths, in seconds, that each row's After is for.
	Times []gametime.Duration `json:"times"`
	Rows  []ExampleRow        `json:"rows"`
	// Night is the engine's own account of a night's sleep.
	Night []string `json:"night"`
}

type ExampleRow struct {
	Pool     string           `json:"pool"`
	Label    string           `json:"-"`
	Start    int64            `json:"start"`
	Max      int64            `json:"max"`
	Activity ruleset.Activity `json:"activity"`
	After    []int64          `json:"after"`
	// Full reads "8 h", "over 60 d" or "never".
	Full string `json:"full"`
}

func newExample(book *ruleset.Book) *Example {
	specimen, err := NewSampleCharacter(book, book)
	if err != nil {
		return nil
	}
	example := &Example{
		Text: fmt.Sprintf("Take someone with %s, who keeps up one activity without a break from %s.",
			phrase.Join(specimen.Traits, "and"), alone(book).Clock.ShortTime()),
		Times: []gametime.Duration{gametime.Hour, 2 * gametime.Hour, 4 * gametime.Hour, aNight}, Night: []string{},
	}
	if book.RecoversByDice() {
		example.Text += " The dice fall one way here, and will fall otherwise for you."
	}
	work := effortPerReply
	for _, pool := range book.Pools {
		state := specimen.Drained[pool.ID]
		if state != nil && (example.addRows(state, pool.ID, &work) != nil || example.addNight(state, pool.ID) != nil) {
			return nil
		}
	}
	return example
}

func (e *Example) addRows(state *engine.State, pool string, work *effort) error {
	held, label := state.Characters[0].Pool(pool), state.Book.Pool(pool).Label
	var previous course
	for _, activity := range []ruleset.Activity{ruleset.Active, ruleset.Rest, ruleset.Meditate, ruleset.Sleep} {
		course, err := work.follow(state, pool, activity, e.Times)
		if err != nil {
			return err
		}
		// Meditation earns a row only where it is more than rest.
		if activity != ruleset.Meditate || course.full != previous.full || !slices.Equal(course.after, previous.after) {
			e.Rows = append(e.Rows, ExampleRow{pool, label, held.Current(), held.Max, activity, course.after, course.full})
		}
		previous = course
	}
	return nil
}

func (e *Example) addNight(state *engine.State, pool string) error {
	_, outcome,
		err := engine.Apply(state, engine.Pass{Time: aNight, Who: engine.IDs(state.Characters), Activity: ruleset.Sleep}, exampleSeed)
	for _, change := range view.ChangesOf(outcome.Changes) {
		for _, moved := range change.Pools {
			if moved.Pool != pool {
				continue
			}
			causes := make([]string, len(moved.Causes))
			for i, cause := range moved.Causes {
				causes[i] = fmt.Sprintf("%+d (%s)", cause.Amount, cause.Brief())
			}
			e.Night = append(e.Night, fmt.Sprintf("%s of sleep take %s from %d to %d: %s.",
				aNight, state.Book.Pool(pool).Label, moved.From, moved.To, phrase.Join(causes, "and")))
		}
	}
	return err
}
