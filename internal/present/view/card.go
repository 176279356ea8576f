package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// CardSource is all that a character's card depends on. It is cheap to make and to compare, and Card does the work.
type CardSource struct {
	// state holds this character first, and others only if they share its watch.
	state *engine.State
	place Place
	// waitsFor names those whose turns end its conditions, for the GM.
	waitsFor map[engine.ID]string
}

// Place is how a character stands among the others.
type Place struct {
	// KnownAs is the players' name for a monster, if it differs.
	KnownAs string
	Turn    bool
	// The rest is for the GM. Initiative is "" until it is rolled, and Left is true of one who has left the fight.
	Initiative            string
	Fighting, Acted, Left bool
}

func (t Table) cardSource(c *engine.Character) CardSource {
	source := cardSourceOf(t.state, c)
	source.waitsFor = awaited(t.state, c)
	return source
}

func (s CardSource) ID() engine.ID { return s.state.Characters[0].ID }

func cardSourceOf(state *engine.State, c *engine.Character) CardSource {
	own := state.Only(c)
	if !state.IsSentry(c.ID) {
		// Only the length of the night bears on this card.
		own.Rota = []engine.Watch{{Length: state.NightLength()}}
		return CardSource{state: own}
	}
	// The watches change when another sentry drops or wakes up.
	own.Rota = state.Rota
	sharesWatch := func(other *engine.Character) bool { return other != c && state.IsSentry(other.ID) }
	own.Characters = append(own.Characters, lists.Filter(state.Present(), sharesWatch)...)
	return CardSource{state: own}
}

// Card is a character with all that is needed to play it.
type Card struct {
	Character
	Place
	Book   *ruleset.Book
	Gauges []Gauge
	// Lifting is when each penalty goes. Waking is when one who is down wakes up, or "".
	Lifting []string
	Waking  string
	// Defends is true under rules in which an attack differs from damage.
	Defends bool
	Offers  []Offer
}

// Detail says how much of a card's forecast is worked out, since that is the slow part.
type Detail int

const (
	NoForecast Detail = iota
	// UsualForecast leaves out a standing monster's, unless it heals within a fight.
	UsualForecast
	FullForecast
)

func (s CardSource) Card(detail Detail) (Card, error) {
	book, who := s.state.Book, s.state.Characters[0]
	seen, err := characterOf(s.state, who, s.waitsFor)
	if err != nil {
		return Card{}, err
	}
	card := Card{Character: seen, Place: s.place, Book: book, Gauges: seen.gauges(book), Defends: book.Damage.Defense != nil}
	if card.Offers, err = offersOf(s.state, who); err != nil {
		return Card{}, err
	}
	matters := !who.Monster || who.State != engine.OK || slices.ContainsFunc(card.Gauges, Gauge.Quick)
	if detail == FullForecast || detail == UsualForecast && matters {
		card.foresee(s.state, who)
	}
	for i, g := range card.Gauges {
		if who.Bleeding() > 0 && who.State.Alive() && g.Name == book.Damage.Pool {
			card.Gauges[i].bleed()
		}
		// A hit die is not spent for nothing: it is rolled, or the tap is told why not.
		rolls := func(action *ruleset.Action) bool {
			return action.CostPool == g.Name && action.Players && action.Target == ruleset.OnSelf && action.Takes == nil &&
				!action.AsksAmount
		}
		if use := lists.Find(book.Actions, rolls); use != nil {
			card.Gauges[i].Action, card.Gauges[i].Spend = use.ID, "use "+who.ID.Ref()+" "+use.ID
		}
	}
	return card, nil
}

// Remarks leaves out what dealt each wound, unless the rules heal some kinds and not others.
func (card Card) Remarks() []Remark {
	byKind := slices.ContainsFunc(card.Book.Recovery, func(rule *ruleset.Rule) bool { return len(rule.CannotHeal)+len(rule.OnlyHeals) > 0 })
	return slices.DeleteFunc(card.Character.Remarks(), func(remark Remark) bool {
		return remark.Tone == Aside && remark.Condition == nil && !byKind
	})
}

// Reminders are the offers that have just become possible and are paid for, such as a hit die after a short rest.
func (card Card) Reminders() []Offer {
	return lists.Filter(card.Offers, func(offer Offer) bool { return !card.Monster && offer.Pressing && offer.Costs })
}

// NewsOfRests tells of the rests that are under way or just finished.
func (card Card) NewsOfRests() []Rest {
	return lists.Filter(card.Rests, func(rest Rest) bool { return rest.Done != 0 || rest.Finished })
}

// Choice is an activity that can be chosen, with the line that gives it.
type Choice struct {
	ruleset.Activity
	Line   string
	Chosen bool
}

func (c Choice) Name() string { return strings.ReplaceAll(string(c.Activity), "_", " ") }

func (card Card) Activities() []Choice {
	return activityChoices(card.Book, card.ID.Ref(), cmp.Or(card.Pursuit, card.Activity))
}

// hasMeditation is false under rules that only ever count it as rest.
func hasMeditation(book *ruleset.Book) bool {
	apart := func(runs []ruleset.Activity) bool {
		return slices.Contains(runs, ruleset.Meditate) && !slices.Contains(runs, ruleset.Rest)
	}
	return slices.ContainsFunc(book.Recovery, func(rule *ruleset.Rule) bool { return apart(rule.Runs) }) ||
		slices.ContainsFunc(book.Stretches(), func(rest *ruleset.Stretch) bool { return apart(rest.Runs) })
}

func activityChoices(book *ruleset.Book, who string, present ruleset.Activity) (choices []Choice) {
	for _, activity := range book.OwnActivities() {
		line := string(activity) + " " + who
		if book.Pursuit(activity) != nil {
			line = "activity " + line
		}
		// A sentry's place is the night's to give.
		offered := activity != ruleset.Watch && (activity != ruleset.Meditate || hasMeditation(book))
		if chosen := activity == present; chosen || offered {
			choices = append(choices, Choice{activity, line, chosen})
		}
	}
	return choices
}
