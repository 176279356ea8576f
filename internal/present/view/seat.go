package view

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Seat makes the views that one player has of their own character. None of them holds a secret.
type Seat struct {
	state *engine.State
	you   *engine.Character
}

func SeatOf(state *engine.State, you *engine.Character) Seat { return Seat{state, you} }

// Card is for the forecast, which is too slow to work out unless the character or the clock has changed.
func (s Seat) Card() CardSource { return cardSourceOf(s.state, s.you) }

// Fingerprint changes with the clock, the turn order that the player sees, and their own character.
// It holds the character as it is stored, but for the GM's memo, so only its hash may be sent.
func (s Seat) Fingerprint(fight *SeenFight) ([]byte, error) {
	you := *s.you
	you.Note = ""
	return json.Marshal([]any{s.state.Clock, fight, you})
}

// Own is a player's page about their character. Each field holds only what is drawn of it, so that it changes only when that does.
type Own struct {
	Vitals Vitals
	Blow   OwnBlow
	// Resources are the pools besides the main one, with those that have pips first. A fight leaves out hit dice and their like.
	Resources []Resource
	// Timely are what there is a call for just now, such as a hit die after a short rest. Endings stop something that
	// the character keeps up, such as concentration. Uses are all the rest.
	Timely, Endings, Uses Uses
	Sheet                 OwnSheet
}

// Vitals are how a character stands.
type Vitals struct {
	Named
	State   engine.Vitality
	Away    bool
	Figures []Figure
	// Penalty reads "−10" or "−30 to act, −20 to cast", and is "" for none.
	Penalty string
	// Main is nil for one who lacks the pool that blows take from.
	Main    *Gauge
	Remarks []Remark
	Busy    *Busy
}

// OwnBlow is what a player can say of a blow that their character takes.
type OwnBlow struct {
	ID engine.ID
	// Defends is true under rules in which an attack differs from damage. Spends names the pool for casting, or is "".
	Defends bool
	Spends  string
	// Kinds is empty under rules in which the type of damage changes nothing.
	Kinds []string
	// Qualities are those that could change what this character takes.
	Qualities []ruleset.Naming
	// Halves is true under rules with resistances, whose blows are also halved by saves. Criticals is true while one would matter.
	Halves, Criticals bool
}

// Resource is a pool that a player spends.
type Resource struct {
	Gauge
	Owner engine.ID
	// Unfolds names the offer whose form a full pip opens, in place of playing Spend. It may be "".
	Unfolds string
}

// OwnSheet is what seldom matters in play.
type OwnSheet struct {
	ID      engine.ID
	Stats   []Figure
	Penalty string
	// Notes are the conditions in full, and what dealt each wound.
	Notes []string
	// Upload tells of a sheet that waits for the GM.
	Upload string
}

// Own takes the character as the players' shared view has already worked it out.
func (s Seat) Own(players Players) (Own, error) {
	book := s.state.Book
	isYou := func(seen Seen) bool { return !seen.Monster && seen.ID == s.you.ID }
	you := players.shared.Characters[slices.IndexFunc(players.shared.Characters, isYou)].Character
	own := Own{Vitals: vitalsOf(book, you), Blow: s.blow(you), Sheet: ownSheetOf(book, you)}
	uses, err := s.uses(players.Fight() != nil)
	if err != nil {
		return Own{}, err
	}
	own.Timely, own.Endings, own.Uses = sortedUses(book, uses)
	for _, gauge := range you.gauges(book) {
		gauge.Coming, gauge.Next, gauge.Stalled, gauge.Carry, gauge.Awaits = nil, nil, nil, "", ""
		switch {
		case gauge.Main:
			own.Vitals.Main = &gauge
		case gauge.Max == 0:
		case gauge.absorbs(book):
			own.Vitals.Remarks = slices.Insert(own.Vitals.Remarks, 0, gauge.asRemark())
		case players.Fight() == nil || !isForRests(book, gauge.Name):
			own.Resources = append(own.Resources, resourceOf(gauge, uses))
		}
	}
	isBar := func(r Resource) bool { return !r.Pips }
	own.Resources = slices.Concat(slices.DeleteFunc(slices.Clone(own.Resources), isBar), lists.Filter(own.Resources, isBar))
	return own, nil
}

func vitalsOf(book *ruleset.Book, c *Character) Vitals {
	vitals := Vitals{Named: Named{c.ID, c.Name}, State: c.State, Away: c.Away, Figures: c.BesideName, Busy: c.Busy}
	// A roll that is owed has its prompt, and a dose its button.
	vitals.Remarks = slices.DeleteFunc(namingBleeding(Card{Character: *c, Book: book}.Remarks()), func(remark Remark) bool {
		return remark.Dose != "" || (remark.Condition != nil && remark.Condition.Kind == engine.Owed)
	})
	switch {
	case len(c.Penalties) == 0 || !c.State.Alive():
	case c.Casts && c.Splits():
		vitals.Penalty = fmt.Sprintf("%s to act, %s to cast", Signed(c.ActionPenalty), Signed(c.CastingPenalty))
	case c.ActionPenalty != 0:
		vitals.Penalty = Signed(c.ActionPenalty)
	}
	return vitals
}

func ownSheetOf(book *ruleset.Book, c *Character) OwnSheet {
	sheet := OwnSheet{ID: c.ID, Penalty: c.PenaltyParts(), Upload: c.Upload}
	for _, stat := range c.Stats {
		if stat.Value != ruleset.None {
			sheet.Stats = append(sheet.Stats, Figure{book.LabelOf(stat.Name), stat.Value})
		}
	}
	sheet.Notes = lists.Map(c.Remarks(), func(remark Remark) string { return remark.Text })
	return sheet
}

func (s Seat) blow(you *Character) OwnBlow {
	book := s.state.Book
	blow := OwnBlow{
		ID: you.ID, Defends: book.Damage.Defense != nil, Halves: len(book.Resistances) > 0,
		Criticals: you.State != engine.OK && book.Reads(ruleset.NameCritical),
	}
	if you.Casts {
		blow.Spends = Gauge{Pool: you.Pools[book.Spending.Pool]}.Caption()
	}
	heals := slices.ContainsFunc(book.Kinds, func(kind ruleset.Term) bool { return book.HealsDifferently(kind.ID) })
	if book.Labels.Carries(ruleset.BlowType) && (len(book.Resistances) > 0 || book.Weakness != nil || heals) {
		// Another's own kinds, such as a hidden monster's weakness, are secret.
		blow.Kinds = slices.Sorted(slices.Values(s.state.Only(s.you).Kinds()))
	}
	for _, quality := range book.Qualities {
		if slices.ContainsFunc(book.Resistances, func(r *ruleset.Resistance) bool {
			has := func(stat ruleset.Setting) bool { return stat.Name == r.KindsStat && stat.Value != ruleset.None }
			return r.When.Reads(quality.ID) && (r.KindsStat == "" || slices.ContainsFunc(you.Stats, has))
		}) {
			blow.Qualities = append(blow.Qualities, quality.Naming)
		}
	}
	return blow
}

// uses is what the player may use, and on which of the party.
func (s Seat) uses(seesFight bool) (Uses, error) {
	state, you := s.state, s.you
	if !seesFight {
		// What can be used only in a fight must not tell of one among hidden monsters.
		state = state.Only(state.Party()...)
	}
	all, err := state.Offers(you)
	if err != nil {
		return Uses{}, err
	}
	var offers []Offer
	for _, offer := range all {
		if (offer.Action != nil && offer.Action.Players) || (offer.Remedy != nil && you.Has(offer.Remedy)) {
			offers = append(offers, offerOf(state.Book, offer, you))
		}
	}
	outOfReach := func(c *engine.Character) bool { return c == you || c.Away != you.Away }
	return usesOf(state, you, offers, slices.DeleteFunc(state.Party(), outOfReach), false)
}

// sortedUses goes only by the rules and not by how the character stands, so that a form never moves and loses what was typed in it.
func sortedUses(book *ruleset.Book, all Uses) (timely, endings, others Uses) {
	timely = Uses{ID: all.ID, Name: all.Name}
	endings, others = timely, timely
	for _, offer := range all.Offers {
		action := offer.source.Action
		keeps := func(step *ruleset.Step) bool { return step.Verb != ruleset.DoUnmark }
		switch offer.Pressing = false; {
		case action == nil || action.When == nil || offer.Others:
			others.Offers = append(others.Offers, offer)
		case offer.Checks || followsRest(book, action):
			offer.Unfolded = true
			timely.Offers = append(timely.Offers, offer)
		case offer.Simple() && !slices.ContainsFunc(action.Steps(), keeps):
			endings.Offers = append(endings.Offers, offer)
		default:
			others.Offers = append(others.Offers, offer)
		}
	}
	// What is the character's own comes before what anyone can do.
	rank := func(offer Offer) int {
		if action := offer.source.Action; action == nil {
			return 0
		} else if action.CostPool != "" {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(others.Offers, func(a, b Offer) int { return rank(a) - rank(b) })
	return timely, endings, others
}

// followsRest is true of an action that needs a condition which a rest gives.
func followsRest(book *ruleset.Book, action *ruleset.Action) bool {
	return slices.ContainsFunc(book.Rests, func(rest *ruleset.Stretch) bool {
		return slices.ContainsFunc(rest.Do, func(step *ruleset.Step) bool {
			return step.Verb == ruleset.DoMark && action.When.Reads(step.Condition)
		})
	})
}

// isForRests is true of a pool that is spent by what follows a rest.
func isForRests(book *ruleset.Book, pool string) bool {
	spends := func(step *ruleset.Step) bool {
		return step.Verb == ruleset.DoSpend && slices.Contains(step.Pools, pool)
	}
	return slices.ContainsFunc(book.Actions, func(action *ruleset.Action) bool {
		return (action.CostPool == pool || slices.ContainsFunc(action.Do, spends)) && followsRest(book, action)
	})
}

// resourceOf has a pip use what its pool pays for. So a hit die is not spent for nothing: it is rolled, or the tap is told why not.
func resourceOf(gauge Gauge, uses Uses) Resource {
	resource := Resource{Gauge: gauge, Owner: uses.ID}
	paid := slices.IndexFunc(uses.Offers, func(offer Offer) bool {
		return offer.Costs && !offer.Others && offer.source.Action.CostPool == gauge.Name
	})
	if paid < 0 {
		return resource
	}
	if offer := uses.Offers[paid]; offer.Simple() || offer.Barred != "" {
		resource.Spend = offer.Line
	} else {
		resource.Unfolds = offer.Name
	}
	return resource
}
