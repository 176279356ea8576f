package ruletext

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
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
	// Full is Wait in words: "8 h", "about 20 h (12 h to 36 h)" or "never".
	Full string        `json:"full"`
	Wait forecast.When `json:"-"`
}

// Table gives the worked example's cells, headings first.
func (e *Example) Table() [][]string {
	rows := [][]string{slices.Concat([]string{"From", "While"}, lists.Map(e.Times, gametime.Duration.String), []string{"Full after"})}
	for i, row := range e.Rows {
		from := onlyIf(i == 0 || e.Rows[i-1].Pool != row.Pool, fmt.Sprintf("%s %d/%d", row.Label, row.Start, row.Max))
		after := lists.Map(row.After, func(current int64) string { return fmt.Sprint(current) })
		rows = append(rows, slices.Concat([]string{from, row.Activity.Doing()}, after, []string{row.Full}))
	}
	return rows
}

const aNight = 8 * gametime.Hour

// budget is how many more moments may be played. It keeps an odd ruleset, such as one that rolls each second, from holding up a page.
type budget int

const (
	stepsPerPool         = 2_500
	stepsPerReply budget = 500_000
)

var errTooBusy = usererror.New(usererror.TooLarge, "there is too much to work out here: ask forecast about one character")

// recovery is how a pool fills during one activity, kept up without a break.
type recovery struct {
	// after is the pool's current value at each of the times asked for.
	after []int64
	full  forecast.When
}

// recoveryOf asks the forecast about a state's only character.
func (b *budget) recoveryOf(state *engine.State, pool string, activity ruleset.Activity, times []gametime.Duration) (recovery, error) {
	c, routine, cost := state.Characters[0], forecast.Only(activity), state.Book.StepCost(activity)
	after, taken, err := forecast.ValuesAt(state, c, pool, routine, times, int(*b)/cost)
	if *b -= budget(taken * cost); err != nil || len(after) < len(times) {
		return recovery{}, cmp.Or(err, errTooBusy)
	}
	full, taken, err := forecast.Refill(context.Background(), state, c, pool, routine, min(stepsPerPool, int(*b)/cost))
	*b -= budget(taken * cost)
	return recovery{after, full}, err
}

func newExample(book *ruleset.Book) *Example {
	sample, err := NewSampleCharacter(book, book)
	if err != nil {
		return nil
	}
	example := &Example{
		Text: fmt.Sprintf("Take someone with %s, who keeps up one activity without a break from %s.",
			phrase.Join(sample.Traits, "and"), alone(book).Clock.ShortTime()),
		Times: []gametime.Duration{gametime.Hour, 2 * gametime.Hour, 4 * gametime.Hour, aNight}, Night: []string{},
	}
	if book.RecoversByDice() {
		example.Text += " The points show one fall of the dice. " +
			"The time to full is the median, and nine falls in ten land within its brackets."
	}
	work := stepsPerReply
	for _, pool := range book.Pools {
		state := sample.Drained[pool.ID]
		if state != nil && (example.addRows(state, pool.ID, &work) != nil || example.addNight(state, pool.ID) != nil) {
			return nil
		}
	}
	return example
}

func (e *Example) addRows(state *engine.State, pool string, work *budget) error {
	held, label := state.Characters[0].Pool(pool), state.Book.Pool(pool).Label
	var previous recovery
	for _, activity := range []ruleset.Activity{ruleset.Active, ruleset.Rest, ruleset.Meditate, ruleset.Sleep} {
		found, err := work.recoveryOf(state, pool, activity, e.Times)
		if err != nil {
			return err
		}
		// Meditation earns a row only where it is more than rest.
		if activity != ruleset.Meditate || found.full.String() != e.Rows[len(e.Rows)-1].Full || !slices.Equal(found.after, previous.after) {
			e.Rows = append(e.Rows,
				ExampleRow{pool, label, held.Current(), held.Max, activity, found.after, found.full.String(), found.full})
		}
		previous = found
	}
	return nil
}

func (e *Example) addNight(state *engine.State, pool string) error {
	night := engine.Pass{Time: aNight, Who: engine.IDs(state.Characters), Activity: ruleset.Sleep}
	_, outcome, err := engine.Apply(state, night, forecast.Seed)
	for _, change := range view.ChangesOf(outcome.Changes) {
		for _, moved := range change.Pools {
			if moved.Pool != pool {
				continue
			}
			causes := lists.Map(moved.Causes, func(cause view.Cause) string { return fmt.Sprintf("%+d (%s)", cause.Amount, cause.Text) })
			e.Night = append(e.Night, fmt.Sprintf("%s of sleep take %s from %d to %d: %s.",
				aNight, state.Book.Pool(pool).Label, moved.From, moved.To, phrase.Join(causes, "and")))
		}
	}
	return err
}
