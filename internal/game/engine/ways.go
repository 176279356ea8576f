package engine

import (
	"fmt"
	"slices"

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
	// About is the injury or the wound, or nil. AboutWord names it in a command without its id, and is "" for the one that is taken unasked.
	About     *Condition
	AboutWord string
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
		for _, target := range targets {
			if action.Target == ruleset.OnAnyone || (target.ID == c.ID) == (action.Target == ruleset.OnSelf) {
				found = append(found, action.ways(sheetOf(c), sheetOf(target))...)
			}
		}
		return found
	}), nil
}

func (u usable) ways(user, target *sheet) (ways []Way) {
	choices, words := []string{""}, []string{""}
	if u.Choice != nil {
		choices = u.Choice.Choices
	}
	if u.About != "" {
		// The bare use comes last, for a wound with no name, and for a remedy that has more to do than treat.
		words = append(lists.NonZero(lists.Map(target.subjects(u.About, ""), wordFor)...), "")
	}
	for _, choice := range choices {
		for _, word := range words {
			at := u.attempt(user, target, Terms{Choice: choice, About: word})
			known := func(way Way) bool {
				return way.Choice == choice && way.About != nil && at.about != nil && way.About.ID == at.about.ID
			}
			if !slices.ContainsFunc(ways, known) && at.refusal() == nil {
				ways = append(ways, Way{target.ID, choice, at.about, word, at.knownCost(), at.dice()})
			}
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
