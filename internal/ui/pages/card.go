package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// card is all that a character's card depends on, and is cheap to compare. View does the work.
type card struct {
	// state holds this character first, and others only if they share its watch.
	state *engine.State
	// KnownAs is the players' name for a monster, if it differs.
	KnownAs string
	Turn    bool
	// Fighting keeps rests, and buttons such as that for hit dice, off the card of one who stands.
	Fighting bool
	// waitsFor names those whose turns end its conditions, for the GM.
	waitsFor map[engine.ID]string
	// brief leaves out a forecast that does not matter within a fight, and rough leaves it out for now.
	brief, rough bool
}

func cardOf(state *engine.State, c *engine.Character) card {
	own := state.Only(c)
	isSentry := func(who *engine.Character) bool {
		return slices.ContainsFunc(state.Rota, func(watch engine.Watch) bool { return slices.Contains(watch.Sentries, who.ID) })
	}
	if !isSentry(c) {
		return card{state: own}
	}
	own.Rota = state.Rota
	for _, other := range state.Party() {
		if other != c && isSentry(other) {
			// Only whether they can stand their watch bears on this card.
			own.Characters = append(own.Characters, &engine.Character{
				ID: other.ID, State: other.State, Away: other.Away, Activity: other.Activity, Pursuit: other.Pursuit,
			})
		}
	}
	return card{state: own}
}

func gmCardOf(state *engine.State, c *engine.Character) card {
	shown := cardOf(state, c)
	for _, held := range c.Conditions {
		if other := state.Character(held.Until); other != nil {
			if shown.waitsFor == nil {
				shown.waitsFor = map[engine.ID]string{}
			}
			shown.waitsFor[other.ID] = other.Name
		}
	}
	return shown
}

type cardView struct {
	view.Character
	book   *ruleset.Book
	Gauges []gauge
	// Lifting is when each penalty goes. Waking is when one who is down comes round, or "".
	Lifting []string
	Waking  string
	// Defends and Spends say whether attack and spend mean anything for it.
	Defends, Spends bool
	Offers          []offer
}

// offer is an action or a remedy that a character could use just now.
type offer struct {
	Name, Label, Summary string
	// Amount is the hint for its amount, if it takes one.
	Amount                                 string
	Asks, Rolls, Others, OthersOnly, Plays bool
	// On names the others on whom it can be used. Only usesOf fills it in.
	On []named
	// Pressing is for one that has just become possible, such as a death save.
	Pressing bool
}

// gauge is a pool as a bar, or as pips.
type gauge struct {
	view.Pool
	// Spend and Regain are the lines of a full pip and an empty one.
	Spend, Regain string
	// Action is the one that Spend uses, or "".
	Action string
	// Share and Weakness are in hundredths of the bar.
	Share, Weakness int64
	// Tone is a class in static/cards.css.
	Tone string
	// Next is the soonest payment, or nil.
	Next *view.Payment
	// Full reads "full in 5 h" or "never full: is dead", and is "" where that is not known.
	Full string
}

func (c card) View() (cardView, error) {
	book, who := c.state.Book, c.state.Characters[0]
	seen, err := view.Naming(c.state, who, func(id engine.ID) string { return c.waitsFor[id] })
	if err != nil {
		return cardView{}, err
	}
	f := cardView{book: book, Character: seen, Gauges: gaugesOf(seen, book), Defends: book.Damage.Defense != nil, Spends: seen.Casts}
	if f.Offers, err = offersOf(c.state, who); err != nil {
		return cardView{}, err
	}
	if !c.rough && (!c.brief || who.State != engine.OK || slices.ContainsFunc(f.Gauges, gauge.Quick)) {
		f.foresee(c.state, who)
	}
	for i, g := range f.Gauges {
		if who.Bleeding() > 0 && who.State.Alive() && g.Name == book.Damage.Pool {
			f.Gauges[i].bleed()
		}
		// A hit die is not spent for nothing: it is rolled, or the tap is told why not.
		rolls := func(action *ruleset.Action) bool {
			return action.CostPool == g.Name && action.Players && needsNoAsking(action)
		}
		if use := slices.IndexFunc(book.Actions, rolls); use >= 0 {
			f.Gauges[i].Action = book.Actions[use].ID
			f.Gauges[i].Spend = "use " + who.ID.Ref() + " " + f.Gauges[i].Action
		}
	}
	return f, nil
}

func needsNoAsking(action *ruleset.Action) bool {
	return action.Target == ruleset.OnSelf && action.Takes == nil && !action.AsksAmount
}

func offersOf(state *engine.State, who *engine.Character) (shown []offer, err error) {
	all, err := state.Offers(who)
	for _, each := range all {
		next := offer{Name: each.Name, Label: each.Name, Others: true, Plays: true}
		switch action, remedy := each.Action, each.Remedy; {
		case each.Refusal != "":
			continue
		case remedy != nil:
			next.Summary, next.Rolls = remedy.Summary(state.Book), remedy.Heal != nil && !remedy.Heal.IsFixed()
		default:
			next.Label, next.Summary, next.Plays, next.Asks = action.Label, action.Why, action.Players, action.AsksAmount
			next.Others, next.OthersOnly = action.Target != ruleset.OnSelf, action.Target == ruleset.OnOther
			rolls := func(step *ruleset.Step) bool { return state.Book.Rolls(step.Amount) }
			next.Rolls = state.Book.Rolls(action.Amount) || state.Book.Rolls(action.Check) || slices.ContainsFunc(action.Do, rolls)
			next.Pressing = action.When != nil && action.Target == ruleset.OnSelf && action.Takes == nil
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

// Remarks leaves out what dealt each wound, unless the rules heal some kinds and not others.
func (f cardView) Remarks() []view.Remark {
	byKind := slices.ContainsFunc(f.book.Recovery, func(rule *ruleset.Rule) bool { return len(rule.CannotHeal)+len(rule.OnlyHeals) > 0 })
	return slices.DeleteFunc(f.Character.Remarks(), func(remark view.Remark) bool { return remark.Tone == view.Aside && !byKind })
}

// StatLine reads "Level 4 · Constitution bonus 3".
func (f cardView) StatLine() string { return f.stats(func(*ruleset.Stat) bool { return true }) }

// Figures are what the GM reads off a card in a fight.
func (f cardView) Figures() string {
	text := f.stats(func(stat *ruleset.Stat) bool { return stat.Type == ruleset.TypeText })
	if f.Deals != "" {
		text = strings.TrimPrefix(text+" · Deals "+f.Deals, " · ")
	}
	return text
}

func (f cardView) stats(wanted func(*ruleset.Stat) bool) string {
	var stats []string
	for _, declared := range f.book.Stats {
		i := slices.IndexFunc(f.Stats, func(stat ruleset.Setting) bool { return stat.Name == declared.ID })
		if i < 0 || !wanted(declared) {
			continue
		}
		stats = append(stats, phrase.Capital(shortLabel(f.book, declared.ID))+" "+f.Stats[i].Value)
	}
	return strings.Join(stats, " · ")
}

// shortLabel is a pool's or a stat's label or, for a figure that tables know by its initials, those.
func shortLabel(book *ruleset.Book, id string) string {
	if stat := book.Stat(id); stat != nil && stat.Type == ruleset.TypeText && len(id) <= 3 {
		return strings.ToUpper(id)
	}
	return book.LabelOf(id)
}

// NewsOfRests tells of the rests that are under way or just finished.
func (f cardView) NewsOfRests() []view.Rest {
	return slices.DeleteFunc(slices.Clone(f.Rests), func(rest view.Rest) bool { return rest.Done == 0 && !rest.Finished })
}

func gaugesOf(c view.Character, book *ruleset.Book) []gauge {
	var gauges []gauge
	for _, pool := range c.InOrder() {
		one := c.ID.Ref() + " 1 --pool " + pool.Name
		g := gauge{Pool: pool, Spend: "spend " + one, Regain: "heal " + one, Tone: "low"}
		if g.Pips = pool.Pips && pool.Max <= mostPips; pool.Current > 0 {
			g.Share = max(100*pool.Current/pool.Max, 1)
		}
		for _, wound := range pool.Wounds {
			if wound.Weakness && pool.Max > 0 {
				g.Weakness = min(g.Weakness+100*wound.Points/pool.Max, 100-g.Share)
			}
		}
		switch {
		case pool.Name != book.Damage.Pool:
			g.Tone = "power"
		case 2*pool.Current > pool.Max:
			g.Tone = "high"
		case 4*pool.Current > pool.Max:
			g.Tone = "middling"
		}
		for _, payment := range pool.Coming {
			if g.Next == nil || payment.In < g.Next.In {
				g.Next = &payment
			}
		}
		gauges = append(gauges, g)
	}
	return gauges
}

const mostPips = 20

// pips is true for each of so many marks that is filled.
func pips(filled, all int64) []bool {
	marks := make([]bool, min(all, mostPips))
	for i := range marks {
		marks[i] = int64(i) < filled
	}
	return marks
}

// Quick reports whether the next payment matters within a fight, as regeneration does.
func (g gauge) Quick() bool { return g.Next != nil && g.Next.In <= gametime.Minute }

// choice is an activity that can be chosen, with the line that gives it.
type choice struct {
	ruleset.Activity
	Line   string
	Chosen bool
}

func (c choice) Name() string { return strings.ReplaceAll(string(c.Activity), "_", " ") }

func (f cardView) Activities() (choices []choice) {
	for _, activity := range f.book.OwnActivities() {
		line := string(activity) + " " + f.ID.Ref()
		if f.book.Pursuit(activity) != nil {
			line = "activity " + line
		}
		// A sentry's place is the night's to give.
		if chosen := activity == cmp.Or(f.Pursuit, f.Activity); chosen || activity != ruleset.Watch {
			choices = append(choices, choice{activity, line, chosen})
		}
	}
	return choices
}
