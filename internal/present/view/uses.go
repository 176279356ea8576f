package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Uses is what someone can use, and on whom.
type Uses struct {
	ID     engine.ID
	Name   string
	Offers []Offer
	// ByGM is true if the form may have what only the GM can say, such as a modifier.
	ByGM bool
}

// Terms are the ways in which an offer can be used just now.
type Terms struct {
	// Line uses it with nothing more said.
	Line    string
	Options []Option
	// On are those on whom it can be used, the user too. There are none for one that is only for oneself.
	On []Target
	// Price reads "3 PP" or "2 left", and Dice "1d8". Either may be "".
	Price, Dice string
	// Signed is true if the dice can come to less than nothing.
	Signed bool
	// Barred says why it cannot be used just now, and Hidden is true if there is no call for it either. A player's page keeps
	// the form all the same, so that nothing typed there is lost when, for one, the character drops.
	Barred string
	Hidden bool
	// Unfolded shows its fields from the start.
	Unfolded bool
}

// Option is one of an action's choices.
type Option struct {
	// Label reads "d10", or "Slot 2" for a word that is only a number.
	Word, Label, Line string
	// Price is "" unless the choices differ in it.
	Price string
}

// Target is someone on whom an offer can be used, or one of their injuries or wounds.
type Target struct {
	Named
	// Detail reads "Ankle −25", or "12/30" for one who is hurt.
	Detail string
	Line   string
	// Opponent is true of one who is not on the user's side.
	Opponent bool
}

// Allies and Opponents are the two halves of On.
func (t Terms) Allies() []Target {
	return lists.Filter(t.On, func(target Target) bool { return !target.Opponent })
}

func (t Terms) Opponents() []Target {
	return lists.Filter(t.On, func(target Target) bool { return target.Opponent })
}

// Any is true if something is on show.
func (u Uses) Any() bool {
	return slices.ContainsFunc(u.Offers, func(offer Offer) bool { return !offer.Hidden })
}

// usesOf leaves out, or for a player hides, what is owed, which has a prompt, and what nobody can be given just now.
func usesOf(state *engine.State, user *engine.Character, offers []Offer, others []*engine.Character, byGM bool) (Uses, error) {
	shown := Uses{ID: user.ID, Name: user.Name, ByGM: byGM}
	patients := append([]*engine.Character{user}, others...)
	ways, err := state.Ways(user, lists.Map(offers, func(offer Offer) engine.Offer { return offer.source }), patients)
	if err != nil {
		return Uses{}, err
	}
	for i, offer := range offers {
		aim := aiming{state, user, offer, byGM}
		if offer.Terms = aim.terms(aim.allowed(ways[i], patients)); !byGM || (offer.Barred == "" && !offer.Hidden) {
			shown.Offers = append(shown.Offers, offer)
		}
	}
	return shown, nil
}

// aiming words the ways of one offer for the GM, or for the user's player.
type aiming struct {
	state *engine.State
	user  *engine.Character
	offer Offer
	byGM  bool
}

// allowed tells a player nothing of a companion's injuries: what treats one is offered for everybody, and takes the worst.
func (a aiming) allowed(ways []engine.Way, patients []*engine.Character) []engine.Way {
	action, remedy := a.offer.source.Action, a.offer.source.Remedy
	switch {
	case a.byGM:
		return ways
	case a.offer.source.Refusal != "", a.offer.Others && a.user.State != engine.OK:
		return nil
	}
	treats := (remedy != nil && len(remedy.Treats) > 0) || (action != nil && action.About == ruleset.AnInjury)
	ways = slices.DeleteFunc(ways, func(way engine.Way) bool { return way.OnlyByID || (treats && way.On != a.user.ID) })
	for _, companion := range patients[1:] {
		if treats && a.offer.Others && companion.State.Alive() {
			ways = append(ways, engine.Way{On: companion.ID})
		}
	}
	return ways
}

func (a aiming) terms(ways []engine.Way) Terms {
	terms := Terms{Line: "use " + a.user.ID.Ref() + " " + phrase.Typed(a.offer.Name), Hidden: a.offer.Owed, Price: a.price(ways)}
	if action := a.offer.source.Action; len(ways) == 0 {
		terms.Barred = cmp.Or(a.offer.source.Refusal, "it cannot be used just now")
		terms.Hidden = action != nil && (action.When != nil || action.About != "")
		return terms
	}
	terms.Dice, terms.Signed = diceOf(ways)
	for _, way := range ways {
		if way.Choice != "" && !slices.ContainsFunc(terms.Options, func(option Option) bool { return option.Word == way.Choice }) {
			option := Option{Word: way.Choice, Label: way.Choice, Line: terms.Line + " " + phrase.Typed(way.Choice)}
			if _, err := strconv.Atoi(way.Choice); err == nil {
				option.Label = phrase.Capital(a.offer.Choice) + " " + way.Choice
			}
			if slices.ContainsFunc(ways, func(other engine.Way) bool { return other.Cost != way.Cost }) {
				option.Price = a.points(way.Cost, a.offer.source.Action.CostPool)
			}
			terms.Options = append(terms.Options, option)
		}
		if target := a.target(way, terms.Line); (a.offer.Others || way.About != nil) && !slices.Contains(terms.On, target) {
			terms.On = append(terms.On, target)
		}
	}
	return terms
}

// diceOf names the dice if every way throws the same. It also reports whether they may come to less than nothing, as
// open-ended ones can: a phone's pad of digits has no minus sign.
func diceOf(ways []engine.Way) (named string, signed bool) {
	if len(ways) == 0 || ways[0].Dice.IsFixed() {
		return "", true
	}
	first := ways[0].Dice
	if !slices.ContainsFunc(ways, func(way engine.Way) bool { return way.Dice.String() != first.String() }) {
		named = first.String()
	}
	return named, first.IsOpen()
}

func (a aiming) target(way engine.Way, line string) Target {
	patient := a.state.Character(way.On)
	target := Target{Named: Named{patient.ID, patient.Name}, Line: line, Opponent: patient.Monster != a.user.Monster}
	if a.offer.Others {
		target.Line += " --on " + patient.ID.Ref()
	}
	if pool := patient.Pool(a.state.Book.Damage.Pool); pool != nil && pool.Taken() > 0 {
		target.Detail = Pool{Current: pool.Current(), Max: pool.Max}.Fraction()
	}
	if way.About == nil {
		return target
	}
	flag, word, figure := " --injury=", way.AboutWord, Signed(-way.About.Penalty)
	if way.About.Sort == engine.Bleeding {
		flag, figure = " --wound=", fmt.Sprint(way.About.Number, "/round")
	}
	if target.Detail = strings.TrimSpace(way.About.Name + " " + figure); a.byGM {
		word = way.About.ID.Ref()
	}
	if word != "" {
		target.Line += flag + phrase.Typed(word)
	}
	return target
}

// price is what a spell costs, or else how much is left of what pays for the offer.
func (a aiming) price(ways []engine.Way) string {
	action, remedy := a.offer.source.Action, a.offer.source.Remedy
	switch {
	case remedy != nil && remedy.IsSpell() && !a.user.Has(remedy):
		return "not taught"
	case remedy != nil && remedy.IsSpell():
		return a.points(remedy.Cost, remedy.From)
	case remedy != nil:
		return fmt.Sprint(a.user.DosesOf(remedy.Name), " left")
	case !a.offer.Costs || a.user.Pool(action.CostPool) == nil:
		return ""
	case len(ways) > 0 && ways[0].Cost == 0 && !a.offer.Asks:
		return ""
	}
	return fmt.Sprint(a.user.Pool(action.CostPool).Current(), " left")
}

// points reads "3 PP" or "2 mana".
func (a aiming) points(n int64, pool string) string {
	gauge := Gauge{Pool: Pool{Name: pool, Label: a.state.Book.LabelOf(pool)}}
	if caption := gauge.Caption(); caption == strings.ToUpper(pool) {
		return fmt.Sprint(n, " ", caption)
	}
	return phrase.Points(n, gauge.Label)
}
