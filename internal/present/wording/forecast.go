package wording

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/planner"
)

// Foreseen is whom a forecast is about, for Fit.
func Foreseen(answer forecast.Forecast) string {
	if len(answer.Characters) == 1 {
		return answer.Characters[0].Name
	}
	return "every one of them"
}

// Away tells of those whom a command for the party leaves out, and whose waits therefore hold only if they are named.
func Away(answer forecast.Forecast) (lines []string) {
	for _, p := range answer.Characters {
		if p.Away && len(p.Rows()) > 0 {
			lines = append(lines, fmt.Sprintf("%s is away, and rests or sleeps as shown only if you name %[1]s in the command.", p.Name))
		}
	}
	return lines
}

// Fit says for each way when someone is well. who takes a singular verb.
func Fit(ways []forecast.Fit, who string) (lines []string) {
	differs := func(fit forecast.Fit) bool {
		return fit.When.Outcome != forecast.Never || fit.When.Reason != ways[0].When.Reason
	}
	if len(ways) > 1 && !slices.ContainsFunc(ways, differs) {
		return []string{"No way leads back to full health (" + ways[0].When.Reason + ")."}
	}
	for _, fit := range ways {
		switch lead := phrase.Capital(fit.Label); {
		case fit.When.Now():
			return []string{"There is nothing to wait for: " + who + " is fit already."}
		case fit.When.Outcome == forecast.Happens:
			lines = append(lines, fmt.Sprintf("%s, %s is fit in %s: %s.", lead, who, fit.When, fit.On))
		case fit.When.Outcome == forecast.Later:
			lines = append(lines, fmt.Sprintf("%s, it takes %s.", lead, fit.When))
		default:
			lines = append(lines, fmt.Sprintf("%s, full health never comes (%s).", lead, fit.When.Reason))
		}
	}
	return lines
}

// Verdict is a plan's answer in sentences. Timed tells that the night's length was given.
func Verdict(plan planner.Plan, timed bool) []string {
	lines := []string{nightsNeeded(plan, timed)}
	for _, short := range plan.OutOfReach {
		lines = append(lines, fmt.Sprintf("%s gets no further than %d %s: %s.", short.Name, short.Reaches, short.Label, short.Reason))
	}
	if !plan.Reaches && plan.Command != "" {
		lines = append(lines, fmt.Sprintf("This night of %s brings back the most.", plan.Length))
	}
	if plan.Dice {
		lines = append(lines, "The rules roll dice, so the real night may go better or worse.")
	}
	return lines
}

func nightsNeeded(plan planner.Plan, timed bool) string {
	switch {
	case plan.Reaches && plan.Command == "":
		return "The party is at the target already: no night is needed."
	case plan.Reaches && timed:
		return fmt.Sprintf("A night of %s reaches the target.", plan.Length)
	case plan.Reaches:
		return fmt.Sprintf("The shortest night that reaches the target is %s.", plan.Length)
	case plan.Nights == nil:
		return "The nights do not reach the target."
	case *plan.Nights == 1:
		return fmt.Sprintf("A night of %s falls short of the target, but the active day after it makes up the rest.", plan.Length)
	case plan.Length == gametime.Day:
		return fmt.Sprintf("One night cannot reach the target: %d nights of %s, one after another, would.", *plan.Nights, plan.Length)
	}
	return fmt.Sprintf("One night of %s cannot reach the target: %d nights would, each followed by an active day.", plan.Length,
		*plan.Nights)
}
