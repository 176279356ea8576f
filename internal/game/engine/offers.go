package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Offer is an action or a remedy as it stands for one character.
type Offer struct {
	// Name is what use takes. One of Action and Remedy is nil.
	Name   string
	Action *ruleset.Action
	Remedy *Remedy
	// Refusal is why it cannot be used now, or "". One for someone else is not refused for what it needs of them.
	Refusal string
}

// Offers lists the ruleset's actions, the table's spells, and the remedies of which the character has a dose.
func (s *State) Offers(c *Character) (offers []Offer, err error) {
	defer usererror.Catch(&err)
	if len(s.Book.Actions)+len(s.Remedies) == 0 {
		return nil, nil
	}
	user := s.look(c)
	add := func(offer Offer, refused error) {
		if refused != nil {
			offer.Refusal = usererror.Plain(refused)
		}
		offers = append(offers, offer)
	}
	for _, action := range s.Book.Actions {
		switch offer := (Offer{Name: action.ID, Action: action}); {
		// The recovery roll is offered as treat.
		case s.Remedy(action.ID) != nil || action.ID == s.Book.Injuries.Treatment:
		case action.OnlyWhenAsked && c.Find(Owed, action.ID) < 0:
		// A feature is not offered to those who lack it.
		case action.CostPool != "" && s.Book.Pool(action.CostPool).Optional && c.Pool(action.CostPool) == nil:
		case !user.canAct() && !action.WhileDown:
			add(offer, user.tooHurtFor(action))
		case action.Target == ruleset.OnSelf:
			add(offer, usable{Action: action}.refusal(user, user))
		default:
			add(offer, nil)
		}
	}
	for i := range s.Remedies {
		if remedy := &s.Remedies[i]; c.DosesOf(remedy.Name) > 0 || (remedy.IsSpell() && c.Pool(remedy.From) != nil) {
			// It may be meant for someone else's injury.
			forAnyone := remedy.usable()
			forAnyone.About = ""
			add(Offer{Name: remedy.Name, Remedy: remedy}, forAnyone.refusal(user, user))
		}
	}
	return offers, nil
}

// refusal is for offering an action, before any amount has been chosen.
func (u usable) refusal(user, target *sheet) error {
	at := u.attempt(user, target, Terms{})
	return at.refusal()
}
