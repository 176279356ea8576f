package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// profile is the rules worked out for one character. It holds until a stat,
// boost, condition or rule changes, so time can pass without reading formulas.
type profile struct {
	values *values
	rules  []*rule
	// pools is parallel to the character's.
	pools []poolProfile
	// health is the index of the pool that blows take from, or -1.
	health  int
	defense int64

	unconscious, dying, death line
	// dyingRounds is 0 where the GM says when.
	dyingRounds int64
	// deathless are the stats for want of which no line of death is drawn.
	deathless []string
	// unsure is crossed by one who is deathless, and so badly hurt that the rules ask for those stats.
	unsure line

	weaknesses, killedBy []string
	weaknessDice         dice.Amount
	regenerates          bool
	// limbRegrowth is 0 for one whose limbs do not regrow.
	limbRegrowth gametime.Duration
}

type poolProfile struct {
	bands []band
	floor int64
	// absorbs and spills index the pools that it takes blows for and spills into, or are -1.
	absorbs, spills int
	open, watched   bool
	// isSource marks a pool that pays for another.
	isSource bool
	// topUpWindow is how long before time stops the offers to this pool must be counted.
	topUpWindow gametime.Duration
}

// band is a threshold's penalty, which applies while more than past is taken.
type band struct {
	threshold     string
	scope         ruleset.Scope
	past, penalty int64
}

// line is crossed by hits that are below it.
type line struct {
	drawn bool
	below int64
}

func (l line) crossedBy(hits int64) bool { return l.drawn && hits < l.below }

// profiler notes the first fault and goes on, so that every missing stat is named at once.
type profiler struct {
	*profile
	book      *ruleset.Book
	character *Character
	lacking   []string
	err       error
}

// newProfile needs the character's pools to be in shape already.
func newProfile(values *values) (*profile, error) {
	book, c := values.book, values.character
	p := profiler{profile: &profile{values: values}, book: book, character: c}
	p.pools, p.health = make([]poolProfile, len(c.Pools)), c.poolIndex(book.Damage.Pool)
	p.rules = make([]*rule, 0, len(book.Recovery))
	for i, stat := range book.Stats {
		if values.figures.Known[i] != nil {
			continue
		}
		if _, err := values.statAt(i); !isMissing(err) {
			p.note(stat.ID, err)
		}
	}
	p.bindPools()
	for _, written := range book.Recovery {
		p.bindRule(written)
	}
	p.bindThresholds()
	p.bindLines()
	p.bindHarm()
	p.note("a condition", values.fault)
	if len(p.lacking) > 0 {
		labels := phrase.Join(lists.Map(p.lacking, book.LabelOf), "and")
		return nil, &Lack{fmt.Sprintf("%s lacks %s, which %s needs", c.Name, labels, book.Name), p.lacking}
	}
	return p.profile, p.err
}

// Lack refuses a character who is without stats that the rules read.
type Lack struct {
	Cause string
	Stats []string
}

func (l *Lack) Error() string { return l.Unwrap().Error() }
func (l *Lack) Unwrap() error { return toGive(l.Cause, l.Stats...) }

func (p *profiler) note(what string, err error) {
	if lack, ok := errors.AsType[missing](err); ok {
		p.lacking = lists.Union(p.lacking, []string{lack.ID})
	} else if err != nil && p.err == nil {
		p.err = unplayable(p.character, what, err)
	}
}

func unplayable(c *Character, what string, err error) error {
	return usererror.New(usererror.BadRules, "for %s, %s: %v", c.Name, what, err)
}

func (p *profiler) number(what string, f *formula.Formula, scope formula.Scope) exact.Number {
	if f == nil {
		return exact.Number{}
	}
	n, err := boundedNumber(f, scope)
	p.note(what, err)
	return n
}

func boundedNumber(f *formula.Formula, scope formula.Scope) (exact.Number, error) {
	n, err := f.Number(scope)
	return n, cmp.Or(err, checkSize(f, n))
}

func checkSize(f *formula.Formula, n exact.Number) error {
	if whole := n.Whole(); max(whole, -whole) > limits.Points {
		return fmt.Errorf("%q comes to an absurd size: the limit is %d", f, int64(limits.Points))
	}
	return nil
}

func (p *profiler) holds(what string, f *formula.Formula, scope formula.Scope) bool {
	holds, err := f.Holds(scope)
	p.note(what, err)
	return holds && err == nil
}

func (p *profiler) bindPools() {
	for i, held := range p.character.Pools {
		written := held.Written(p.book)
		p.pools[i] = poolProfile{
			open: written.Open, watched: p.book.Watches(held.Name),
			absorbs: p.character.poolIndex(written.Absorbs), spills: p.character.poolIndex(written.SpillsInto),
		}
		if written.Bottomless {
			p.pools[i].floor = bottomless
		} else if written.Floor != nil {
			floor := p.number("pool "+held.Name, written.Floor, p.values.scopeOf(&p.character.Pools[i]))
			p.pools[i].floor = min(floor.Ceil().Whole(), held.Max)
		}
	}
}

func (p *profiler) bindThresholds() {
	for _, threshold := range p.book.Thresholds {
		i := p.character.poolIndex(threshold.Pool)
		if i < 0 || !p.holds("threshold "+threshold.ID, threshold.When, p.values.scope()) {
			continue
		}
		p.pools[i].bands = slices.Grow(p.pools[i].bands, len(threshold.Steps))
		for _, written := range threshold.Steps {
			past := written.Past.Mul(exact.Int(p.character.Pools[i].Max)).Whole()
			if written.All {
				past = max(past-1, 0)
			}
			p.pools[i].bands = append(p.pools[i].bands, band{threshold.ID, threshold.AppliesTo, past, written.Penalty})
		}
	}
}

// optional works out a formula that does not apply to one who lacks what it reads. It adds what is lacking to deathless.
func (p *profiler) optional(what string, f *formula.Formula) (exact.Number, bool) {
	if f == nil {
		return exact.Number{}, false
	}
	n, err := boundedNumber(f, p.values.scope())
	if lack, is := errors.AsType[missing](err); !is {
		p.note(what, err)
	} else if !slices.Contains(p.deathless, lack.ID) {
		p.deathless = append(p.deathless, lack.ID)
	}
	return n, err == nil
}

func (p *profiler) lineBelow(what string, f *formula.Formula) line {
	below, drawn := p.optional(what, f)
	return line{drawn, below.Ceil().Whole()}
}

func (p *profiler) bindLines() {
	if written := p.book.Unconscious; written != nil {
		at, drawn := p.optional("unconscious", written.At)
		// A stat that only this line reads has no bearing on death.
		p.unconscious, p.deathless = line{drawn, at.Whole() + 1}, nil
	}
	if written := p.book.Death; written != nil {
		p.death = p.lineBelow("death", written.Below)
	}
	if written := p.book.Dying; written != nil {
		p.dying = p.lineBelow("dying", written.Below)
		if rounds, counts := p.optional("dying", written.Rounds); counts {
			p.dyingRounds = max(rounds.Ceil().Whole(), 1)
		}
	}
	if p.death.drawn || p.dying.drawn {
		p.deathless = nil
	} else if ask := p.book.AskBelow(); ask != nil && len(p.deathless) > 0 {
		p.unsure = p.lineBelow("ask_below", ask)
	}
}

func (p *profiler) bindHarm() {
	scope := p.values.scope()
	p.defense = p.number("defense", p.book.Damage.Defense, scope).Whole()
	if written := p.book.Monsters; written != nil && written.KilledBy != "" {
		p.killedBy = p.values.kinds(written.KilledBy)
	}
	if written := p.book.Weakness; written != nil {
		p.weaknesses = p.values.kinds(written.Stat)
		count, sides := p.number("weakness", written.Dice, scope).Whole(), p.number("weakness", written.Sides, scope).Whole()
		if count < 1 || count > limits.Dice || sides < 1 || sides > limits.DieSides {
			p.note("weakness", fmt.Errorf("%dd%d cannot be rolled: the limits are %d dice of %d sides",
				count, sides, limits.Dice, limits.DieSides))
		}
		p.weaknessDice = dice.Amount{Groups: []dice.Group{{Count: count, Sides: sides}}}
	}
	if written := p.book.Regeneration; written != nil {
		p.regenerates = p.holds("regeneration", written.When, scope)
		if p.regenerates && written.LimbRegrowth != nil {
			var err error
			p.limbRegrowth, err = written.LimbRegrowth.Length(scope, p.book.RoundLength)
			p.note("limb_regrowth", err)
		}
	}
}
