package engine

import "github.com/recoup-rpg/recoup/internal/rules/ruleset"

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
	defer catch(&err)
	if len(s.Book.Actions)+len(s.Remedies) == 0 {
		return nil, nil
	}
	user := s.look(c)
	why := func(err error) string {
		if err == nil {
			return ""
		}
		return err.Error()
	}
	for _, action := range s.Book.Actions {
		if s.Remedy(action.ID) != nil {
			continue
		}
		offer := Offer{Name: action.ID, Action: action}
		if c.State != OK && !action.WhileDown {
			offer.Refusal = why(user.tooHurtFor(action))
		} else if action.Target == ruleset.OnSelf {
			offer.Refusal = why(usable{Action: action}.refusal(user, user))
		}
		offers = append(offers, offer)
	}
	for i := range s.Remedies {
		remedy := &s.Remedies[i]
		if c.DosesOf(remedy.Name) > 0 || (remedy.IsSpell() && c.Pool(remedy.From) != nil) {
			offers = append(offers, Offer{Name: remedy.Name, Remedy: remedy, Refusal: why(remedy.usable().refusal(user, user))})
		}
	}
	return offers, nil
}

// refusal is for offering an action, before any amount has been chosen.
func (u usable) refusal(user, target *sheet) error {
	at := u.attempt(user, target, nil)
	return at.refusal()
}

// Targets keeps those of the others on whom a character may use an action just now.
func (s *State) Targets(c *Character, action *ruleset.Action, others []*Character) (targets []*Character, err error) {
	defer catch(&err)
	user := s.look(c)
	for _, other := range others {
		target := s.look(other)
		if (usable{Action: action}).refusal(user, target) == nil {
			targets = append(targets, other)
		}
	}
	return targets, nil
}
