package view

import (
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/recovery"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Fitness answers "When is everyone fit?" with no help from a healer.
type Fitness struct {
	Resting, Marching Way
	// Fit is true if there is nothing to wait for.
	Fit bool
	// NotCounted names the untreated injuries, and Dead those who are past waiting for.
	NotCounted, Dead []string
}

// Way is one way to spend the time.
type Way struct {
	// Wait reads "2 d 4 h" or "never". Range is for rules that roll dice, and Note says what is done, or left undone.
	Wait, Range, Note string
	// Slowest reads "Aria’s hits", or is "".
	Slowest string
	// Line plays it, and is "" if it never comes.
	Line string
}

func (t Table) Fitness(ctx context.Context) (Fitness, error) {
	resting, marching, err := forecast.WhenFit(ctx, t.state)
	if err != nil {
		return Fitness{}, err
	}
	shown := Fitness{Resting: wayOf(resting, "rest"), Marching: wayOf(marching, "travel"), Fit: resting.When.Now()}
	for _, c := range t.state.Present() {
		if !c.State.Alive() {
			shown.Dead = append(shown.Dead, c.Name)
			continue
		}
		for _, injury := range lists.Filter(c.Conditions, func(held engine.Condition) bool { return held.Untreated() }) {
			shown.NotCounted = append(shown.NotCounted, c.Name+"’s "+injury.Name)
		}
	}
	for _, way := range []*Way{&shown.Resting, &shown.Marching} {
		if len(shown.NotCounted) > 0 && way.Line != "" {
			way.Note = "Untreated injuries aside. " + way.Note
		}
	}
	return shown, nil
}

// Help is what one companion can do for another who is dying.
type Help struct{ Label, Line string }

// HelpForTheDying offers what the rules have only for others, such as stabilising, from the first companion who can give it.
func (t Table) HelpForTheDying() (all []Help, err error) {
	present := t.state.Present()
	dying := lists.Filter(present, func(c *engine.Character) bool { return c.State == engine.Dying })
	helper := lists.Find(present, func(c *engine.Character) bool { return c.State == engine.OK })
	if helper == nil || len(dying) == 0 {
		return nil, nil
	}
	offers, err := offersOf(t.state, helper)
	if err != nil {
		return nil, err
	}
	uses, err := usesOf(t.state, helper, lists.Filter(offers, func(o Offer) bool {
		return o.source.Action != nil && o.source.Action.Target == ruleset.OnOther && !o.Asks
	}), dying, true)
	for _, offer := range uses.Offers {
		for _, target := range offer.On {
			all = append(all, Help{fmt.Sprintf("%s (%s on %s)", phrase.Capital(offer.Label), helper.Name, target.Name), target.Line})
		}
	}
	return all, err
}

func wayOf(fit forecast.PartyFit, verb string) Way {
	when := fit.When
	if when.Outcome != forecast.Happens {
		reason := when.Reason
		if when.Reason = ""; reason != "" {
			reason = phrase.Capital(reason) + "."
		}
		return Way{Wait: when.String(), Note: reason}
	}
	wait := when.In.ToTheMinute()
	way := Way{Wait: wait.String(), Line: verb + " " + wait.Short()}
	if when.Range != nil {
		way.Range = roughlyWhen(when)
	}
	if fit.Who != "" {
		way.Slowest = fit.Who + "’s " + fit.What
	}
	return way
}

// WayOfHealing takes dry runs of recover with and without healing, and gives nil if nobody does anything in the first but rest.
func WayOfHealing(healing, resting Entry) *Way {
	if slices.Equal(healing.Commands, resting.Commands) {
		return nil
	}
	way := Way{Wait: waitIn(healing), Note: healing.Notes[0]}
	if slices.ContainsFunc(healing.Facts, recovery.LeavesSomething) {
		way.Note = notEveryone + way.Note
	}
	return &way
}

const notEveryone = "Not everyone is fit by then. "

// RestedBy gives resting the wait of a dry run of its line. Unlike rest, recover sleeps at night however short the wait is.
func (f *Fitness) RestedBy(line string, plan Entry) {
	if plan.Passed > 0 {
		if f.Resting.Line == "" {
			f.Resting.Note = notEveryone + f.Resting.Note
		}
		if f.Resting.Wait != waitIn(plan) {
			// Who is slowest with no sleep need not be with it.
			f.Resting.Slowest = ""
		}
		f.Resting.Line, f.Resting.Wait, f.Resting.Range = line, waitIn(plan), ""
	}
}

func waitIn(plan Entry) string {
	if plan.Passed == 0 {
		return "at once"
	}
	return plan.Passed.ToTheMinute().String()
}
