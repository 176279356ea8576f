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
	// Checks is true if the GM may add a modifier, Lasts if it asks how long, and TakesTime if it can go on while others act.
	Checks, Lasts, TakesTime bool
	// Choice names what is chosen, such as "die", and is "" for one with no Choices. With no Chosen, the first that will do is taken.
	Choice, Chosen string
	Choices        []string
	// On are those on whom it can be used, the user too. Only usesOf fills it in, and not for one that is only for oneself.
	On []Target
	// Pressing is for one that has just become possible, such as a hit die. Owed is for one that the rules have asked for.
	Pressing, Owed bool
	// Costs is true if it is paid for from a pool.
	Costs bool

	about ruleset.Subject
}

// Target is someone on whom an offer can be used, or one of their injuries or wounds.
type Target struct {
	Named
	// Detail reads "ankle −25", or "12/30" for one who is hurt.
	Detail string
	// Words are the flags that aim at it. None holds a space.
	Words string
	// Opponent is true of one who is not on the user's side.
	Opponent bool
}

// Simple is true of an offer that one tap can use.
func (o Offer) Simple() bool {
	return o.Amount == "" && !o.Rolls && !o.Others && !o.Lasts && o.Choice == "" && len(o.On) == 0
}

// Allies and Opponents are the two halves of On.
func (o Offer) Allies() []Target {
	return lists.Filter(o.On, func(t Target) bool { return !t.Opponent })
}
func (o Offer) Opponents() []Target {
	return lists.Filter(o.On, func(t Target) bool { return t.Opponent })
}

// Uses is what someone can use, and on whom.
type Uses struct {
	ID     engine.ID
	Name   string
	Offers []Offer
	// ByGM is true if the form may have what only the GM can say, such as a modifier.
	ByGM bool
}

func rollsDice(book *ruleset.Book, action *ruleset.Action) bool {
	return book.Rolls(action.Amount) || book.Rolls(action.Check) ||
		slices.ContainsFunc(action.Do, func(step *ruleset.Step) bool { return book.Rolls(step.Amount) })
}

func offersOf(state *engine.State, who *engine.Character) (shown []Offer, err error) {
	all, err := state.Offers(who)
	for _, each := range all {
		switch {
		case each.Refusal != "":
		case each.Remedy != nil:
			shown = append(shown, remedyOffer(state.Book, each.Remedy))
		default:
			shown = append(shown, actionOffer(state.Book, each.Action, who))
		}
	}
	return shown, err
}

func remedyOffer(book *ruleset.Book, remedy *engine.Remedy) Offer {
	offer := Offer{
		Name: remedy.Name, Label: remedy.Name, Summary: sentence.Say(remedy.Summary(book)), Others: true, Plays: true,
		Rolls: (remedy.Heal != nil && !remedy.Heal.IsFixed()) || (len(remedy.Treats) > 0 && remedy.Days == nil),
	}
	if len(remedy.Treats) > 0 && remedy.Heal == nil && remedy.Stanch == 0 {
		offer.about = ruleset.AnInjury
	}
	return offer
}

func actionOffer(book *ruleset.Book, action *ruleset.Action, who *engine.Character) Offer {
	offer := Offer{
		Name: action.ID, Label: action.Label, Summary: action.Why, Plays: action.Players, Asks: action.AsksAmount, about: action.About,
		Others: action.Target != ruleset.OnSelf, OthersOnly: action.Target == ruleset.OnOther, Rolls: rollsDice(book, action),
		Checks: action.Check != nil, Lasts: action.TakesDuration(), TakesTime: action.Takes != nil && !action.AtStart,
		Pressing: action.When != nil && action.Target == ruleset.OnSelf && action.Takes == nil, Costs: action.Cost != nil,
	}
	if action.Choice != nil {
		offer.Choice, offer.Choices, offer.Chosen = action.Choice.Label, action.Choice.Choices, action.DefaultChoice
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

// usesOf leaves out what is owed, which has a prompt, and what nobody can be given just now.
func usesOf(state *engine.State, user *engine.Character, offers []Offer, others []*engine.Character, byGM bool) (Uses, error) {
	shown := Uses{ID: user.ID, Name: user.Name, ByGM: byGM}
	for _, offer := range offers {
		var patients []*engine.Character
		if offer.OthersOnly {
			var err error
			if patients, err = state.Targets(user, state.Book.ActionCalled(offer.Name), others); err != nil {
				return Uses{}, err
			}
		} else if offer.Others {
			patients = append([]*engine.Character{user}, others...)
		}
		for _, patient := range patients {
			if patient.State.Alive() {
				offer.On = append(offer.On, offer.targetsOn(state, user, patient, byGM)...)
			}
		}
		if !offer.Owed && (!offer.Others || len(offer.On) > 0) {
			shown.Offers = append(shown.Offers, offer)
		}
	}
	return shown, nil
}

// targetsOn tells a player nothing of injuries, which companions do not see, so the worst is taken for them.
func (o Offer) targetsOn(state *engine.State, user, patient *engine.Character, byGM bool) (targets []Target) {
	whole := Target{Named: Named{patient.ID, patient.Name}, Words: "--on=" + patient.ID.Ref(), Opponent: patient.Monster != user.Monster}
	if o.about == "" || !byGM {
		if o.about == ruleset.AWound && patient.Bleeding() == 0 {
			return nil
		}
		if pool := patient.Pool(state.Book.Damage.Pool); pool != nil && pool.Taken() > 0 {
			whole.Detail = Pool{Current: pool.Current(), Max: pool.Max}.Fraction()
		}
		return []Target{whole}
	}
	sort, flag := engine.Injured, " --injury="
	if o.about == ruleset.AWound {
		sort, flag = engine.Bleeding, " --wound="
	}
	for _, held := range conditionsOf(state, patient, nil) {
		if held.Kind == sort {
			part := whole
			part.Detail, part.Words = held.Tag.Short, whole.Words+flag+held.ID.Ref()
			targets = append(targets, part)
		}
	}
	return targets
}
