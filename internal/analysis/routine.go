package analysis

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Routine is activities that follow one another, over and over, starting now.
// With none a character goes on as it is; a single one is kept up without a break.
type Routine []Stretch

type Stretch struct {
	Activity rules.Activity
	Length   gametime.Duration
}

func Only(activity rules.Activity) Routine { return Routine{{Activity: activity}} }

var ownActivities = []string{string(rules.Sleep), string(rules.Meditate), string(rules.Rest), string(rules.Active), "travel"}

// ParseRoutine reads "sleep 8h, active 16h", or one activity alone.
func ParseRoutine(text string, round gametime.Duration) (Routine, error) {
	var parts [][]string
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(strings.ToLower(text))) {
		switch {
		case slices.Contains(ownActivities, word):
			parts = append(parts, []string{word})
		case len(parts) == 0:
			return nil, refusal.Unknown("activity", word, ownActivities)
		default:
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	if len(parts) > limits.RoutineParts {
		return nil, refusal.New(refusal.TooLarge, "a routine of %d parts is too long: the limit is %d", len(parts), limits.RoutineParts)
	}
	var routine Routine
	for _, part := range parts {
		stretch := Stretch{Activity: rules.Activity(strings.Replace(part[0], "travel", string(rules.Active), 1))}
		if len(part) > 1 {
			var err error
			if stretch.Length, err = gametime.Parse(strings.Join(part[1:], " "), round); err != nil {
				return nil, err
			}
		}
		routine = append(routine, stretch)
	}
	if len(routine) == 0 || (len(routine) > 1 && slices.ContainsFunc(routine, func(s Stretch) bool { return s.Length == 0 })) {
		return nil, refusal.New(refusal.Invalid, `each part of a routine needs an activity and a length: write it like "sleep 8h, active 16h"`)
	}
	if len(routine) == 1 {
		return Only(routine[0].Activity), nil
	}
	return routine, nil
}

// String follows "time to full": "asleep", or "on sleep 8h, active 16h".
func (r Routine) String() string {
	switch len(r) {
	case 0:
		return "as now"
	case 1:
		return r[0].Activity.Doing()
	}
	parts := make([]string, len(r))
	for i, stretch := range r {
		parts[i] = string(stretch.Activity) + " " + stretch.Length.Short()
	}
	return "on " + strings.Join(parts, ", ")
}

func (r Routine) cycle() (length gametime.Duration) {
	for _, stretch := range r {
		length += stretch.Length
	}
	return length
}

// longestIn is the longest unbroken time that the routine spends in some activities.
func (r Routine) longestIn(activities []rules.Activity) gametime.Duration {
	var longest, run gametime.Duration
	// Twice round, for a run that spans the routine's end.
	for _, stretch := range slices.Concat(r, r) {
		if run += stretch.Length; !slices.Contains(activities, stretch.Activity) {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest == 2*r.cycle() {
		return gametime.Longest
	}
	return longest
}

// life is a trial that follows a routine.
type life struct {
	*engine.Trial
	routine Routine
	began   gametime.Duration
	// next is the stretch that starts at change.
	next   int
	change gametime.Duration
}

func newLife(trial *engine.Trial, routine Routine) *life {
	l := &life{Trial: trial, routine: routine, began: trial.Clock().Elapsed}
	if len(routine) == 1 {
		trial.Do(routine[0].Activity)
	}
	return l
}

func (l *life) age() gametime.Duration { return l.Clock().Elapsed - l.began }

// liveTo is Trial.Pass, up to an age.
func (l *life) liveTo(age gametime.Duration, watch func() bool) error {
	if len(l.routine) < 2 {
		return l.Pass(age-l.age(), watch)
	}
	for going := true; going && l.age() < age; {
		if l.age() == l.change {
			stretch := l.routine[l.next]
			l.Do(stretch.Activity)
			l.next, l.change = (l.next+1)%len(l.routine), l.change+stretch.Length
		}
		err := l.Pass(min(l.change, age)-l.age(), func() bool {
			going = watch()
			return going
		})
		if err != nil {
			return err
		}
	}
	return nil
}
