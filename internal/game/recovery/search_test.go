package recovery_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

// smallParty is three characters under RM2, of whom the first two are healers. Play starts at 08:00.
type smallParty struct {
	taken  [3]int
	points [2]int
	spells [3]struct{ cost, heals int }
	// knows is by healer, and then by spell.
	knows [2][3]bool
}

func drawParty(seed uint64) (p smallParty) {
	random := rand.New(rand.NewPCG(seed, 24))
	between := func(least, most int) int { return least + random.IntN(most-least+1) }
	for i, cost := range random.Perm(7)[:3] {
		p.spells[i].cost, p.spells[i].heals = cost+1, (cost+1)*between(20, 60)/10
	}
	for i := range p.points {
		p.points[i] = between(5, 16)
		for p.knows[i] == [3]bool{} {
			p.knows[i] = [3]bool{between(0, 3) > 0, between(0, 3) > 0, between(0, 3) > 0}
		}
	}
	p.taken = [3]int{between(0, 120), between(0, 120), between(40, 290)}
	return p
}

func (p smallParty) lines() []string {
	lines := []string{"new rm2"}
	for i, name := range []string{"Ann", "Bob"} {
		lines = append(lines, fmt.Sprintf("add %s hits=%d/150 pp=%d co_stat=50", name, 150-p.taken[i], p.points[i]))
	}
	lines = append(lines, fmt.Sprintf("add Cat hits=%d/300 co_stat=50", 300-p.taken[2]))
	for i, spell := range p.spells {
		lines = append(lines, fmt.Sprintf("remedy spell%d heal=%d cost=%d", i, spell.heals, spell.cost))
		for healer, name := range []string{"Ann", "Bob"} {
			if p.knows[healer][i] {
				lines = append(lines, fmt.Sprintf("give %s spell%d", name, i))
			}
		}
	}
	return lines
}

// casts counts each spell.
type casts [3]int

func (c casts) plus(d casts) casts { return casts{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

// afterADay adds to some totals all that one healer could cast from a full pool.
func (p smallParty) afterADay(totals map[casts]bool, healer int) map[casts]bool {
	var day []casts
	var fill func(cast casts, from, left int)
	fill = func(cast casts, from, left int) {
		day = append(day, cast)
		for i := from; i < len(p.spells); i++ {
			if more := cast; p.knows[healer][i] && p.spells[i].cost <= left {
				more[i]++
				fill(more, i, left-p.spells[i].cost)
			}
		}
	}
	fill(casts{}, 0, p.points[healer])
	after := map[casts]bool{}
	for total := range totals {
		for _, cast := range day {
			after[total.plus(cast)] = true
		}
	}
	return after
}

// covers lists every way to heal so many hits with no more of the last spell than it takes.
func (p smallParty) covers(hits int) (all []casts) {
	for a := 0; a == 0 || (a-1)*p.spells[0].heals < hits; a++ {
		for b := 0; b == 0 || a*p.spells[0].heals+(b-1)*p.spells[1].heals < hits; b++ {
			left := max(hits-a*p.spells[0].heals-b*p.spells[1].heals, 0)
			all = append(all, casts{a, b, (left + p.spells[2].heals - 1) / p.spells[2].heals})
		}
	}
	return all
}

// quickest is the fewest hours in which the party can be fit, by trying every choice of casts. Under RM2 each character
// regains a hit an hour whatever it does, and a healer's points come back only at dawn, so it is never worth casting at any other time.
func (p smallParty) quickest() int {
	const firstDawn = 22
	totals, days := map[casts]bool{{}: true}, 0
	for hours := 0; ; hours++ {
		if hours == firstDawn+24*days {
			totals, days = p.afterADay(p.afterADay(totals, 0), 1), days+1
		}
		needed := map[casts]bool{{}: true}
		for _, taken := range p.taken {
			next := map[casts]bool{}
			for _, cover := range p.covers(taken - hours) {
				for before := range needed {
					// Whatever can be cast, so can less, and so a total that cannot be is no use to build on.
					if total := before.plus(cover); totals[total] {
						next[total] = true
					}
				}
			}
			needed = next
		}
		if len(needed) > 0 {
			return hours
		}
	}
}

func TestThePlanComesNearTheQuickest(t *testing.T) {
	parties := 200
	if testing.Short() {
		parties = 20
	}
	near, exact, worst := 0, 0, 1.0
	for seed := range uint64(parties) {
		party := drawParty(seed)
		after, err := gametest.Try(gametest.Start(t, "", party.lines()...), "recover")
		gametest.Must(t, err)
		wantFit(t, after)
		ratio := float64(after.Clock.Elapsed) / float64(gametime.Duration(party.quickest())*gametime.Hour)
		if ratio < 1 {
			t.Fatalf("the plan beats the search, so one of them is wrong: %v", party.lines())
		} else if ratio == 1 {
			exact++
		}
		if worst = max(worst, ratio); ratio <= 1.05 {
			near++
		} else {
			t.Logf("party %d takes %v, not %d h: %+v", seed, after.Clock.Elapsed, party.quickest(), party)
		}
	}
	t.Logf("of %d parties, %d are within 5%% of the quickest and %d equal it; the worst takes %.1f%% longer", parties, near, exact,
		100*(worst-1))
	if near*10 < parties*9 {
		t.Errorf("only %d of %d are within 5%%", near, parties)
	}
}
