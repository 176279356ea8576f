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
	Icon                 ruleset.Icon
	// Amount is the hint for its amount, if it takes one.
	Amount                     string
	Asks, Rolls, Others, Plays bool
	// Checks is true if the GM may add a modifier, Lasts if it asks how long, and TakesTime if it can go on while others act.
	Checks, Lasts, TakesTime bool
	// Choice names what is chosen, such as "die", and is "" if nothing is. With no Chosen, the first that will do is taken.
	Choice, Chosen string
	// Pressing is for one that has just become possible, such as a hit die. Owed is for one that the rules have asked for.
	Pressing, Owed bool
	// Costs is true if it is paid for from a pool.
	Costs bool
	// Terms are filled in only by usesOf.
	Terms

	source engine.Offer
}

// Simple is true of an offer that one tap can use.
func (o Offer) Simple() bool {
	return o.Amount == "" && !o.Rolls && !o.Others && !o.Lasts && o.Choice == "" && len(o.On) == 0
}

// iconOfAction goes by the first step that says anything of the action's sort.
func iconOfAction(book *ruleset.Book, action *ruleset.Action) ruleset.Icon {
	if action.About != "" || (action.Target == ruleset.OnOther && action.Cost == nil) {
		return "bandage"
	} else if action.Check != nil {
		return "dice"
	}
	for _, step := range action.Do {
		absorbs := func(pool string) bool { return book.Pool(pool).Absorbs != "" }
		switch given := book.ConditionCalled(step.Condition); {
		case step.Verb == ruleset.DoMark && given != nil && given.Icon != "":
			return given.Icon
		case step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, book.Damage.Pool):
			return "healing"
		case step.Verb == ruleset.DoHeal && slices.ContainsFunc(step.Pools, absorbs):
			return "shield"
		}
	}
	return "feature"
}

func rollsDice(book *ruleset.Book, action *ruleset.Action) bool {
	return book.Rolls(action.Amount) || book.Rolls(action.Check) ||
		slices.ContainsFunc(action.Do, func(step *ruleset.Step) bool { return book.Rolls(step.Amount) })
}

func offersOf(state *engine.State, who *engine.Character) ([]Offer, error) {
	all, err := state.Offers(who)
	possible := lists.Filter(all, func(offer engine.Offer) bool { return offer.Refusal == "" })
	return each(possible, func(offer engine.Offer) Offer { return offerOf(state.Book, offer, who) }), err
}

func offerOf(book *ruleset.Book, source engine.Offer, who *engine.Character) (offer Offer) {
	if source.Remedy != nil {
		offer = remedyOffer(book, source.Remedy)
	} else {
		offer = actionOffer(book, source.Action, who)
	}
	offer.source = source
	return offer
}

func remedyOffer(book *ruleset.Book, remedy *engine.Remedy) Offer {
	icon := ruleset.Icon("herb")
	if remedy.IsSpell() {
		icon = "spell"
	}
	return Offer{
		Name: remedy.Name, Label: remedy.Name, Icon: icon, Summary: sentence.Say(remedy.Summary(book)), Others: true, Plays: true,
		Rolls: (remedy.Heal != nil && !remedy.Heal.IsFixed()) || (len(remedy.Treats) > 0 && remedy.Days == nil),
	}
}

func actionOffer(book *ruleset.Book, action *ruleset.Action, who *engine.Character) Offer {
	offer := Offer{
		Name: action.ID, Label: action.Label, Summary: action.Why, Plays: action.Players, Asks: action.AsksAmount,
		Others: action.Target != ruleset.OnSelf, Rolls: rollsDice(book, action), Icon: iconOfAction(book, action),
		Checks: action.Check != nil, Lasts: action.TakesDuration(), TakesTime: action.Takes != nil && !action.AtStart,
		Pressing: action.When != nil && action.Target == ruleset.OnSelf && action.Takes == nil, Costs: action.Cost != nil,
	}
	if action.Choice != nil {
		offer.Choice, offer.Chosen = action.Choice.Label, action.DefaultChoice
	}
	if action.Unanswered != "" {
		offer.Owed = who.Find(engine.Owed, action.ID) >= 0
		offer.Pressing = offer.Owed
	}
	if action.AsksAmount {
		offer.Amount = "how many"
	} else if action.Amount != nil && !offer.Pressing {
		offer.Amount = "usual"
	}
	return offer
}
