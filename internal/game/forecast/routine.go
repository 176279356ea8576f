package forecast

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Routine is how time is spent. The zero Routine is wait --keep --no-sleep: everybody goes on as they are.
type Routine struct {
	// Activity, if not "", is given to the party, as by the command of that name.
	Activity ruleset.Activity
	// Nights puts them into a day or more, as those commands do unless they are given --no-sleep.
	Nights bool
	// Parts take the place of both. They follow one another, over and over, starting now.
	Parts []engine.Part
}

// Only is one activity, kept up without a break.
func Only(activity ruleset.Activity) Routine { return Routine{Activity: activity} }

// ParseRoutine reads "sleep 8h, active 16h", or one activity alone.
func ParseRoutine(text string, book *ruleset.Book) (_ Routine, err error) {
	defer usererror.Catch(&err)
	var parts [][]string
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(strings.ToLower(text))) {
		switch activity, err := book.ActivityCalled(word); {
		case err == nil:
			parts = append(parts, []string{string(activity)})
		case len(parts) == 0:
			return Routine{}, err
		default:
			parts[len(parts)-1] = append(parts[len(parts)-1], word)
		}
	}
	if len(parts) > limits.RoutineParts {
		return Routine{}, usererror.New(usererror.TooLarge,
			"a routine of %d parts is too long: the limit is %d", len(parts), limits.RoutineParts)
	}
	var routine []engine.Part
	for _, part := range parts {
		stretch := engine.Part{Activity: ruleset.Activity(part[0])}
		if len(part) > 1 {
			stretch.Length = usererror.Must(gametime.Parse(strings.Join(part[1:], " "), book.RoundLength))
		}
		routine = append(routine, stretch)
	}
	if len(routine) == 0 || (len(routine) > 1 && slices.ContainsFunc(routine, func(s engine.Part) bool { return s.Length == 0 })) {
		return Routine{}, usererror.New(usererror.Invalid,
			`each part of a routine needs an activity and a length: write it like "sleep 8h, active 16h"`)
	}
	if len(routine) == 1 {
		return Only(routine[0].Activity), nil
	}
	return Routine{Parts: routine}, nil
}

// String follows "time to full": "asleep", or "on sleep 8h, active 16h".
func (r Routine) String() string {
	switch {
	case r.Activity != "":
		return r.Activity.Doing()
	case len(r.Parts) == 0:
		return "as now"
	}
	parts := lists.Map(r.Parts, func(part engine.Part) string { return string(part.Activity) + " " + part.Length.Short() })
	return "on " + strings.Join(parts, ", ")
}
