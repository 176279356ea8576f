package engine

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Way is one way in which an offer can be used just now.
type Way struct {
	On ID
	// Choice is "" for an action that takes none.
	Choice string
	// About is the injury or the wound, or nil. AboutWord names it in a command without its id, and is "" for a wound with no name.
	// OnlyByID is true of such a wound if another would be taken first.
	About     *Condition
	AboutWord string
	OnlyByID  bool
	// Cost is 0 where there is none, or where it depends on the amount.
	Cost int64
	// Dice are those that a roll from the table stands for. There are none if only a step of the action would throw them.
	Dice dice.Amount
}

// Ways lists, for each of a character's offers, every target, choice and injury or wound with which it would not be refused.
// The targets may include the character itself.
func (s *State) Ways(c *Character, offers []Offer, targets []*Character) (ways [][]Way, err error) {
	defer usererror.Catch(&err)
	sheets := map[ID]*sheet{}
	sheetOf := func(who *Character) *sheet {
		if sheets[who.ID] == nil {
			sheets[who.ID] = s.look(who)
		}
		return sheets[who.ID]
	}
	return lists.Map(offers, func(offer Offer) (found []Way) {
		action := usable{Action: offer.Action}
		if offer.Remedy != nil {
			action = offer.Remedy.usable()
		}
		// Someone who is busy can start nothing else that takes time.
		if action.Takes != nil && c.Task != nil {
			return nil
		}
		for _, target := range targets {
			if action.Target == ruleset.OnAnyone || (target.ID == c.ID) == (action.Target == ruleset.OnSelf) {
				found = append(found, action.ways(sheetOf(c), sheetOf(target))...)
			}
		}
		return found
	}), nil
}

func (u usable) ways(user, target *sheet) (ways []Way) {
	choices, subjects := []string{""}, []string{""}
	if u.Choice != nil {
		choices = u.Choice.Choices
	}
	if u.About != "" {
		// Naming none comes last. It is for a remedy that has more to do than treat.
		subjects = append(lists.Map(target.subjects(u.About, ""), func(subject Condition) string { return subject.ID.Ref() }), "")
	}
	for _, choice := range choices {
		unasked := u.attempt(user, target, Terms{Choice: choice})
		for _, subject := range subjects {
			at := unasked
			if subject != "" {
				at = u.attempt(user, target, Terms{Choice: choice, About: subject})
			}
			if (subject == "" && at.about != nil) || at.refusal() != nil {
				continue
			}
			way := Way{On: target.ID, Choice: choice, About: at.about, Cost: at.knownCost(), Dice: at.dice()}
			if way.About != nil {
				way.AboutWord = wordFor(*way.About)
				way.OnlyByID = way.AboutWord == "" && (unasked.about == nil || unasked.about.ID != way.About.ID)
			}
			ways = append(ways, way)
		}
	}
	return ways
}

func wordFor(subject Condition) string {
	if subject.Sort == Injured {
		return fmt.Sprint(subject.Name, ":", subject.Penalty)
	}
	return subject.Name
}

func (at *attempt) knownCost() int64 {
	if at.Cost == nil || (!at.amountKnown && at.who.book.NeedsAmountFirst(at.Action)) {
		return 0
	}
	return max(at.who.number(at.Label, at.Cost, &at.moment).Whole(), 0)
}

func (at *attempt) dice() (thrown dice.Amount) {
	note := func(amount dice.Amount) int64 {
		thrown.Groups = append(thrown.Groups, amount.Groups...)
		return amount.Average()
	}
	// A stat that is missing is for the command to tell of, and the dice before it are still the right ones.
	switch {
	case at.remedy != nil && at.remedy.Heal != nil:
		note(*at.remedy.Heal)
	case at.Check != nil:
		_, _ = at.evaluate(at.Check, note)
	case at.Amount != nil:
		_, _ = at.evaluate(at.Amount, note)
	}
	return thrown
}
