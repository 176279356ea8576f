package forecast

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Routine is activities that follow one another, over and over, starting now.
// With none a character goes on as it is; a single one is kept up without a break.
type Routine []Stretch

type Stretch struct {
	Activity ruleset.Activity
	Length   gametime.Duration
	// Nights, on a routine's only stretch, puts them into a day or more, as passing that time would. Its Activity may then be "".
	Nights bool
	// Long has the nights from the start, since the time is known to last for days.
	Long bool
}

func Only(activity ruleset.Activity) Routine { return Routine{{Activity: activity}} }

// forDays is a journey or a stay.
func forDays(activity ruleset.Activity) Routine {
	return Routine{{Activity: activity, Nights: true, Long: true}}
}

// WithNights is a routine as one command would play it. One of several parts has none put in.
func (r Routine) WithNights() Routine {
	switch len(r) {
	case 0:
		return Routine{{Nights: true}}
	case 1:
		return Routine{{Activity: r[0].Activity, Nights: true}}
	}
	return r
}

// ParseRoutine reads "sleep 8h, active 16h", or one activity alone.
func ParseRoutine(text string, book *ruleset.Book) (Routine, error) {
	var parts [][]string
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(strings.ToLower(text))) {
		switch activity, err := book.ActivityCalled(word); {
		case err == nil:
			parts = append(parts, []string{string(activity)})
		case len(parts) == 0:
			return nil, err
		default:
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	if len(parts) > limits.RoutineParts {
		return nil, usererror.New(usererror.TooLarge, "a routine of %d parts is too long: the limit is %d", len(parts), limits.RoutineParts)
	}
	var routine Routine
	for _, part := range parts {
		stretch := Stretch{Activity: ruleset.Activity(part[0])}
		if len(part) > 1 {
			var err error
			if stretch.Length, err = gametime.Parse(strings.Join(part[1:], " "), book.RoundLength); err != nil {
				return nil, err
			}
		}
		routine = append(routine, stretch)
	}
	if len(routine) == 0 || (len(routine) > 1 && slices.ContainsFunc(routine, func(s Stretch) bool { return s.Length == 0 })) {
		return nil, usererror.New(usererror.Invalid,
			`each part of a routine needs an activity and a length: write it like "sleep 8h, active 16h"`)
	}
	if len(routine) == 1 {
		return Only(routine[0].Activity), nil
	}
	return routine, nil
}

// String follows "time to full": "asleep", or "on sleep 8h, active 16h".
func (r Routine) String() string {
	switch {
	case len(r) == 0 || r[0].Activity == "":
		return "as now"
	case len(r) == 1:
		return r[0].Activity.Doing()
	}
	parts := make([]string, len(r))
	for i, stretch := range r {
		parts[i] = string(stretch.Activity) + " " + stretch.Length.Short()
	}
	return "on " + strings.Join(parts, ", ")
}

// longestIn is the longest unbroken time that a schedule spends in some activities.
func longestIn(schedule engine.Schedule, activities []ruleset.Activity) gametime.Duration {
	var longest, run gametime.Duration
	// Twice round, for a run that spans the routine's end.
	for _, stretch := range slices.Concat(schedule.Parts, schedule.Parts) {
		run += stretch.Length
		if !slices.Contains(activities, stretch.Activity) {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest == 2*schedule.Cycle() {
		return gametime.Longest
	}
	return longest
}

// life is a trial that follows a routine.
type life struct {
	*engine.Trial
	routine  Routine
	schedule engine.Schedule
	began    gametime.Duration
}

// newLife starts now. With nights it lays them out, if the routine has any.
func newLife(state *engine.State, id engine.ID, seed dice.Seed, routine Routine, nights bool) (*life, error) {
	trial, err := state.Trial(id, seed)
	if err != nil {
		return nil, err
	}
	l := &life{Trial: trial, routine: routine, began: state.Clock.Elapsed}
	if nights {
		l.schedule = routine.days(state, id)
	}
	switch {
	case len(routine) > 1:
		for _, stretch := range routine {
			l.schedule.Parts = append(l.schedule.Parts, engine.Part{Activity: stretch.Activity, Length: stretch.Length})
		}
		l.schedule.Began = state.Clock.Elapsed
	case len(routine) == 1 && routine[0].Activity != "":
		trial.Intend(routine[0].Activity)
	}
	return l, nil
}

// days is empty for a routine that gives a character no nights.
func (r Routine) days(state *engine.State, id engine.ID) engine.Schedule {
	if len(r) != 1 || !r[0].Nights {
		return engine.Schedule{}
	}
	var watches []engine.Watch
	c := state.Character(id)
	if night := engine.NightLength(state.Book); night > 0 && !c.Monster && !c.Away {
		watches, _ = state.StandingWatches(night, func(sentry *engine.Character) bool {
			return r[0].Activity != "" || len(state.Days(sentry.ID, sentry.Own(), nil).Parts) > 0
		})
	}
	return state.Days(id, cmp.Or(r[0].Activity, c.Own()), watches)
}

func (l *life) age() gametime.Duration { return l.Clock().Elapsed - l.began }

// liveTo is Trial.Live, up to an age.
func (l *life) liveTo(age gametime.Duration, observer func() bool) error {
	return l.Live(l.schedule, age-l.age(), observer)
}
