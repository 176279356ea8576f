package ruletext

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	// exampleSeed is not a campaign's, so that no example shows dice that are about to fall.
	exampleSeed dice.Seed = "example"
	horizon               = 60 * gametime.Day
	aNight                = 8 * gametime.Hour
	never                 = "never"
)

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
	c := state.Characters[0]
	// The maximum that was stored may count a boost that this character no longer has.
	trial, err := state.Trial(c.ID, exampleSeed)
	if err != nil {
		return nil, err
	}
	taken := trial.Character().Pool(pool).Max
	if pool == state.Book.Damage.Pool {
		taken /= 2
	}
	state, _, err = engine.Apply(state, engine.Set{
		Who: []engine.ID{c.ID}, Settings: []ruleset.Setting{{Name: pool + ".taken", Value: strconv.FormatInt(taken, 10)}},
	}, exampleSeed)
	return state, err
}

// course is how a pool fills during one activity, kept up without a break.
type course struct {
	// after is the pool's current value at each of the times asked for.
	after []int64
	// full reads "8 h" or "over 60 d".
	full string
}

// effort is how many more moments may be played. It keeps an odd ruleset, such as one that rolls each second, from holding up a page.
type effort int

const (
	effortPerPool  effort = 10_000
	effortPerReply effort = 200_000
)

var errTooBusy = usererror.New(usererror.TooLarge, "there is too much to work out here: ask forecast about one character")

func (e *effort) spend(cost int) bool {
	*e -= effort(cost)
	return *e >= 0
}

func (e *effort) follow(state *engine.State, pool string, activity ruleset.Activity, times []gametime.Duration) (course, error) {
	trial, err := state.Trial(state.Characters[0].ID, exampleSeed)
	if err != nil {
		return course{}, err
	}
	trial.Do(activity)
	filling, found, cost := trial.Fork(), course{}, state.Book.StepCost(activity)
	for _, time := range times {
		if err := trial.Pass(time-trial.Clock().Elapsed, func() bool { return e.spend(cost) }); err != nil || *e < 0 {
			return course{}, cmp.Or(err, errTooBusy)
		}
		found.after = append(found.after, trial.Character().Pool(pool).Current())
	}
	wanting := func() bool { return filling.Character().Pool(pool).Taken() > 0 }
	if own := effortPerPool; wanting() {
		if err := filling.Pass(horizon, func() bool { return wanting() && own.spend(1) && e.spend(cost) }); err != nil {
			return course{}, err
		}
	}
	switch {
	case !wanting():
		found.full = filling.Clock().Elapsed.String()
	case stalled(state.Book, trial.Character(), filling.Character(), pool, activity):
		found.full = never
	default:
		found.full = "over " + filling.Clock().Elapsed.String()
	}
	return found, nil
}

// stalled tells a pool that will never fill from one that is only slow. Rests are too various to reason
// about, so where there are any it goes by whether the pool gained anything between early and late.
func stalled(book *ruleset.Book, early, late *engine.Character, pool string, activity ruleset.Activity) bool {
	if len(book.Rests) > 0 {
		return late.Pool(pool).Taken() >= early.Pool(pool).Taken()
	}
	return !slices.ContainsFunc(writer{Book: book}.running(pool), func(rule *ruleset.Rule) bool {
		return slices.Contains(rule.Runs, activity) && (rule.From == "" || early.Pool(rule.From) != nil)
	})
}
