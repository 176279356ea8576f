package ruletext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Diff is how one ruleset differs from another.
type Diff struct {
	// From and To are each a ruleset's id and its options.
	From        string       `json:"from"`
	To          string       `json:"to"`
	Differences []Difference `json:"differences"`
	// Party is empty outside a campaign.
	Party []Effect `json:"party"`
	// Dice is true if the party's figures rest on one fall of the dice.
	Dice bool `json:"dice,omitempty"`
}

// Effect is what a change of rules means for one party member.
type Effect struct {
	Name string `json:"name"`
	// Refused is why the character cannot play one of the rulesets. PlainRefusal is the same without words to type.
	Refused      string       `json:"refused,omitempty"`
	PlainRefusal string       `json:"-"`
	Differences  []Difference `json:"differences"`
}

// NewDiff is for the GM. The campaign may be nil.
func NewDiff(from, to *ruleset.Book, campaign *engine.State) Diff {
	diff := Diff{From: played(from), To: played(to), Differences: Differences(from, to, GM), Party: []Effect{}}
	if campaign == nil || len(diff.Differences) == 0 {
		return diff
	}
	work := stepsPerReply
	for _, c := range campaign.Party() {
		diff.Party = append(diff.Party, work.effectOn(c, campaign, from, to))
		diff.Dice = from.RecoversByDice() || to.RecoversByDice()
	}
	return diff
}

func (b *budget) effectOn(c *engine.Character, campaign *engine.State, from, to *ruleset.Book) Effect {
	effect := Effect{Name: c.Name, Differences: []Difference{}}
	var sides [2][]measure
	for i, book := range []*ruleset.Book{from, to} {
		var err error
		if sides[i], err = b.measures(c, campaign, book); err != nil {
			effect.Refused, effect.PlainRefusal = err.Error(), usererror.Plain(err)
			return effect
		}
	}
	for _, now := range sides[1] {
		covers := func(told Difference) bool { return strings.HasPrefix(told.Subject, now.unless) }
		if now.unless != "" && slices.ContainsFunc(effect.Differences, covers) {
			continue
		}
		was := cmp.Or(lists.Find(sides[0], func(old measure) bool { return old.subject == now.subject }).value, "none")
		if was != now.value {
			effect.Differences = append(effect.Differences, now.difference(Changed, was, now.value))
		}
	}
	return effect
}

type measure struct {
	topic
	value string
	// unless starts the subjects of others, a change to any of which makes this one's not worth telling.
	unless string
}

// measureOf is of a pool, and what follows its name.
func measureOf(pool *ruleset.Pool, what, value string) measure {
	return measure{topic: topic{subject: pool.ID + " " + what, label: pool.Label + " " + what}, value: value}
}

// aBrokenNight shows what a whole one hides: whether the sleep must be unbroken.
const aBrokenNight = 5 * gametime.Hour

// measures tells how a character stands under a book now, and how each pool of theirs would recover from low.
func (b *budget) measures(c *engine.Character, campaign *engine.State, book *ruleset.Book) ([]measure, error) {
	state, _, err := engine.Apply(campaign.Only(c), engine.Adopt{Book: book}, forecast.Seed)
	if err != nil {
		return nil, err
	}
	c = state.Characters[0]
	standing, err := state.Standing(c)
	if err != nil {
		return nil, err
	}
	penalty := engine.FiguresOf(book, c, standing.Penalties)
	split := fmt.Sprintf("%d on actions and %d on casting", penalty.Actions, penalty.Casting)
	found := []measure{
		{topic: about("", "state now"), value: string(c.State)},
		{topic: about("", "penalty now"), value: either(penalty.Split, split, fmt.Sprint(penalty.Total))},
	}
	whole := alone(book, unhurt(c))
	for _, pool := range c.Pools {
		if book.Pool(pool.Name).Open {
			continue
		}
		recovery, err := b.recoveryMeasures(whole, pool.Name)
		if err != nil {
			return nil, err
		}
		found = append(found, measureOf(book.Pool(pool.Name), "now", fmt.Sprintf("%d/%d", pool.Current(), pool.Max)))
		found = append(found, recovery...)
		if pool.Name == book.Damage.Pool {
			if recovery, err = b.fromTheLastPoint(whole); err != nil {
				return nil, err
			}
			found = append(found, recovery...)
		}
	}
	return found, nil
}

func (b *budget) recoveryMeasures(whole *engine.State, pool string) (found []measure, err error) {
	low, err := drained(whole, pool)
	if err != nil {
		return nil, err
	}
	start, named := low.Characters[0].Pool(pool).Current(), whole.Book.Pool(pool)
	lead := either(start > 0, "from half, ", "from empty, ")
	for _, activity := range []ruleset.Activity{ruleset.Sleep, ruleset.Rest, ruleset.Meditate, ruleset.Active} {
		filling, err := b.recoveryOf(low, pool, activity, []gametime.Duration{aBrokenNight, aNight})
		if err != nil {
			return nil, err
		}
		full := either(filling.full.Outcome == forecast.Never, "never full", "full in "+filling.full.String())
		night := measureOf(named, lead+activity.Doing(), fmt.Sprintf("%+d in %s, %s", filling.after[1]-start, aNight, full))
		if activity == ruleset.Meditate {
			night.unless = pool + " " + lead + ruleset.Rest.Doing()
		}
		if found = append(found, night); activity == ruleset.Sleep {
			woken := measureOf(named, lead+"woken", fmt.Sprintf("%+d in %s", filling.after[0]-start, aBrokenNight))
			woken.unless = night.subject
			found = append(found, woken)
		}
	}
	return found, nil
}

// fromTheLastPoint shows a change that only the badly hurt would feel, such as to a rule that stops at half.
func (b *budget) fromTheLastPoint(whole *engine.State) (found []measure, err error) {
	pool := whole.Book.Pool(whole.Book.Damage.Pool)
	low, err := lessBy(whole, pool.ID, func(most int64) int64 { return max(most-1, 0) })
	if err != nil {
		return nil, err
	}
	start := low.Characters[0].Pool(pool.ID).Current()
	for _, activity := range []ruleset.Activity{ruleset.Sleep, ruleset.Rest} {
		filling, err := b.recoveryOf(low, pool.ID, activity, []gametime.Duration{gametime.Hour, aNight})
		if err != nil {
			return nil, err
		}
		gain := fmt.Sprintf("%+d in %s, %+d in %s", filling.after[0]-start, gametime.Hour, filling.after[1]-start, aNight)
		night := measureOf(pool, "from 1, "+activity.Doing(), gain)
		night.unless = pool.ID + " from half, "
		found = append(found, night)
	}
	return found, nil
}

// unhurt keeps what a character is, and the boosts that last, and drops what has happened to it.
func unhurt(c *engine.Character) *engine.Character {
	fresh := &engine.Character{ID: c.ID, Name: c.Name, Stats: c.Stats, Activity: ruleset.Active, State: engine.OK}
	fresh.Conditions = slices.DeleteFunc(slices.Clone(c.Conditions), func(held engine.Condition) bool {
		return held.RunsOut() || (held.Sort != engine.Boosted && held.Sort != engine.Marked)
	})
	for _, pool := range c.Pools {
		fresh.Pools = append(fresh.Pools, engine.Pool{Name: pool.Name, EnteredMax: pool.EnteredMax, Max: pool.Max})
	}
	return fresh
}
