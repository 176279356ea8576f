package view

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Offer is an action or a remedy that a character could use just now.
type Offer struct {
	Name, Label, Summary string
	// Amount is the hint for its amount, if it takes one.
	Amount                                 string
	Asks, Rolls, Others, OthersOnly, Plays bool
	// On names the others on whom it can be used. Only usesOf fills it in.
	On []Named
	// Pressing is for one that has just become possible, such as a death save. Owed is for one that the rules have asked for.
	Pressing, Owed bool
}

// Uses is what someone can use, and on whom.
type Uses struct {
	ID     engine.ID
	Name   string
	Offers []Offer
	// Unhurt is true if help is more likely meant for another, so that a form left alone must not spend it on the user.
	Unhurt bool
}

// Targets lists those on whom it can be used, as one word of a command.
func (o Offer) Targets() string { return refsOf(o.On) }

func offersOf(state *engine.State, who *engine.Character) (shown []Offer, err error) {
	all, err := state.Offers(who)
	for _, each := range all {
		next := Offer{Name: each.Name, Label: each.Name, Others: true, Plays: true}
		switch action, remedy := each.Action, each.Remedy; {
		case each.Refusal != "":
			continue
		case remedy != nil:
			next.Summary = sentence.Say(remedy.Summary(state.Book))
			next.Rolls = (remedy.Heal != nil && !remedy.Heal.IsFixed()) || (len(remedy.Treats) > 0 && remedy.Days == nil)
		default:
			next.Label, next.Summary, next.Plays, next.Asks = action.Label, action.Why, action.Players, action.AsksAmount
			next.Others, next.OthersOnly = action.Target != ruleset.OnSelf, action.Target == ruleset.OnOther
			rolls := func(step *ruleset.Step) bool { return state.Book.Rolls(step.Amount) }
			next.Rolls = state.Book.Rolls(action.Amount) || state.Book.Rolls(action.Check) || slices.ContainsFunc(action.Do, rolls)
			next.Pressing = action.When != nil && action.Target == ruleset.OnSelf && action.Takes == nil
			if action.Unanswered != "" {
				next.Owed = who.Find(engine.Owed, action.ID) >= 0
				next.Pressing = next.Owed
			}
			if action.AsksAmount {
				next.Amount = "how many"
			} else if action.Amount != nil && !next.Pressing {
				next.Amount = "usual"
			}
		}
		shown = append(shown, next)
	}
	return shown, err
}

// usesOf leaves out what is only for others while none of them can be given it.
func usesOf(state *engine.State, user *engine.Character, offers []Offer, others []*engine.Character) (shown Uses, err error) {
	// Only those of the user's own side count.
	isHurt := func(c *engine.Character) bool {
		hits := c.Pool(state.Book.Damage.Pool)
		return c.Monster == user.Monster && hits != nil && hits.Taken() > 0
	}
	shown = Uses{ID: user.ID, Name: user.Name, Unhurt: !isHurt(user) && slices.ContainsFunc(others, isHurt)}
	for _, each := range offers {
		targets := others
		if each.OthersOnly {
			if targets, err = state.Targets(user, state.Book.ActionCalled(each.Name), others); err != nil {
				return Uses{}, err
			}
			if len(targets) == 0 {
				continue
			}
		}
		// The order never changes with anyone's state, as a redraw keeps a choice by its place.
		each.On = lists.Map(targets, func(c *engine.Character) Named { return Named{c.ID, c.Name} })
		shown.Offers = append(shown.Offers, each)
	}
	return shown, nil
}
