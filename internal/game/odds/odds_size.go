package odds

import (
	"math"

	"github.com/dustin/go-humanize"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// size is the most work that a defender can take, in the units of its limits.
type size struct{ states, blows, sums float64 }

func (b defender) size() size {
	c, rounds := b.start.Character(), float64(b.Rounds)
	hits, contact := c.Pool(b.book.Damage.Pool), extentOf(b.contact)
	harm, totals, bits, spreading := float64(c.Bleeding()), 1.0, 0.0, 0.0
	for _, attack := range b.Attacks {
		e := extentOf(attack)
		harm += max(e.most, 0) + contact.most
		totals += e.totals * contact.totals
		bits += e.bits + contact.bits
		spreading += e.cost() + contact.cost()
	}
	states := min(float64(hits.Max), harm*rounds+1)
	if totals == float64(len(b.Attacks)+1) {
		// With no dice there is only one way for the fight to go.
		states = rounds * totals
	} else if regeneration := b.start.Regeneration(b.Kind, b.Rounds); regeneration > 0 {
		states *= regeneration
	}
	// Weights grow evenly through the rounds. Reducing a round's fraction costs the square of its length.
	words, factor := rounds*bits/64/2, 1+bits/float64(len(b.Attacks))/64
	return size{states, states * totals, spreading + rounds*(states*totals*(10+words*factor)+20*words*words)}
}

// checkSize refuses, before any is begun, work that would not end in a minute or so.
func checkSize(defenders []defender) {
	var all size
	for _, defender := range defenders {
		one := defender.size()
		all = size{max(all.states, one.states), all.blows + one.blows, all.sums + one.sums}
	}
	for _, bound := range []struct {
		what       string
		need, most float64
	}{
		{"states of " + defenders[0].Who.Name, all.states, limits.OddsStates},
		{"blows", all.blows, limits.OddsBlows},
		{"sums", all.sums, limits.OddsSums},
	} {
		if bound.need > bound.most {
			usererror.Fail(usererror.New(usererror.TooLarge,
				"those odds would take up to %s %s, and the limit is %s: ask about fewer rounds, dice, hits or swept values",
				humanize.Commaf(math.Ceil(bound.need)), bound.what, humanize.Commaf(bound.most)))
		}
	}
}
