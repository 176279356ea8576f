package web

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/view"
)

// card is all that a character's card depends on, and is cheap to compare. Face does the work.
type card struct {
	// state holds this character alone.
	state *engine.State
	// KnownAs is the players' name for a monster, if it differs.
	KnownAs string
	Turn    bool
	// brief leaves out a forecast that does not matter within a fight.
	brief bool
}

type face struct {
	view.Character
	book                    *rules.Book
	Gauges                  []gauge
	Ailments, Wounds, Boons []string
	PenaltyParts            string
	// Lifting is when each penalty goes. Waking is when one who is down comes round, or "".
	Lifting []string
	Waking  string
	// Defends and Spends say whether attack and spend mean anything for it.
	Defends, Spends bool
}

// gauge is a pool as a bar.
type gauge struct {
	view.Pool
	// Share and Weakness are in hundredths of the bar.
	Share, Weakness int64
	// Tone is a class in static/cards.css.
	Tone string
	// Next is the soonest payment, or nil.
	Next *view.Payment
	// Full reads "full in 5 h" or "never full: is dead", and is "" where that is not known.
	Full string
}

func (c card) Face() (face, error) {
	book, who := c.state.Book, c.state.Characters[0]
	seen, err := view.InFull(c.state, who)
	if err != nil {
		return face{}, err
	}
	f := face{
		book:      book,
		Character: seen, Gauges: gaugesOf(seen, book), PenaltyParts: seen.PenaltyParts(),
		Defends: book.Damage.Defense != nil, Spends: book.Spending != nil && who.Pool(book.Spending.Pool) != nil,
	}
	for _, remark := range seen.Remarks() {
		switch remark.Tone {
		case view.Boon:
			f.Boons = append(f.Boons, remark.Text)
		case view.Aside:
			f.Wounds = append(f.Wounds, remark.Text)
		default:
			f.Ailments = append(f.Ailments, remark.Text)
		}
	}
	if !c.brief || who.State != engine.OK || slices.ContainsFunc(f.Gauges, gauge.Quick) {
		f.foresee(c.state, who)
	}
	for i, g := range f.Gauges {
		if who.Bleeding() > 0 && who.State.Alive() && g.Name == book.Damage.Pool {
			f.Gauges[i].bleed()
		}
	}
	return f, nil
}

// StatLine reads "Level 4 · Constitution bonus 3".
func (f face) StatLine() string {
	var stats []string
	for _, declared := range f.book.Stats {
		if i := slices.IndexFunc(f.Stats, func(stat rules.Setting) bool { return stat.Name == declared.ID }); i >= 0 {
			stats = append(stats, report.Capital(declared.Label)+" "+f.Stats[i].Value)
		}
	}
	return strings.Join(stats, " · ")
}

func gaugesOf(c view.Character, book *rules.Book) []gauge {
	var gauges []gauge
	for _, pool := range c.InOrder() {
		g := gauge{Pool: pool, Tone: "low"}
		if pool.Current > 0 {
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

// Quick reports whether the next payment matters within a fight, as regeneration does.
func (g gauge) Quick() bool { return g.Next != nil && g.Next.In <= gametime.Minute }

// Activities are those that can be chosen.
func (face) Activities() []rules.Activity {
	return []rules.Activity{rules.Active, rules.Rest, rules.Meditate, rules.Sleep}
}
