package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// notePace is called as time is about to pass. An injury with a time of its own between fadings keeps to that.
func (t *timeline) notePace() {
	if !slices.ContainsFunc(t.Conditions, isFading) {
		return
	}
	pace := exact.Min(exact.Max(t.number("injuries", t.book.Injuries.Pace, t.present()), exact.Number{}), exact.Int(limits.Effects))
	for i := range t.Conditions {
		if injury := &t.Conditions[i]; injury.Fades != 0 && injury.Every == 0 && (!injury.Paced || pace.Cmp(injury.Slowest) < 0) {
			injury.Slowest, injury.Paced = pace, true
		}
	}
}

func (t *timeline) fadeInjuries() {
	var due, together []*Condition
	for i := range t.Conditions {
		if injury := &t.Conditions[i]; injury.Fades == t.now() {
			if due = append(due, injury); !injury.Rate.IsZero() {
				together = append(together, injury)
			}
			t.fade(injury)
		}
	}
	if len(together) > 0 {
		t.fadeTogether(together)
	}
	for _, injury := range due {
		injury.Fades, injury.Slowest, injury.Paced = min(t.now()+t.fadesEvery(injury), injury.Ends), exact.Number{}, false
		switch {
		case injury.Penalty > injury.Leaves:
		case injury.Leaves == 0:
			injury.Ends = t.now()
		default:
			injury.stopFading()
			t.tell(Fact{Kind: "injury_lasts", Name: injuryCalled(t.book, injury.Name), N: injury.Leaves})
		}
	}
}

// fade shrinks an injury's penalty by what is left over the fadings left, rounded up. The last point waits for the last of them,
// or a small injury would be gone long before its days were up. Of one that shares a rate, it only moves the end.
func (t *timeline) fade(injury *Condition) {
	every := t.fadesEvery(injury)
	steps := int64(1)
	if injury.Paced {
		earned := injury.Earned.Add(injury.Slowest)
		steps, injury.Earned = earned.Whole(), earned.Sub(earned.Floor())
	}
	if steps == 0 {
		injury.Ends += every
	}
	for nth := range steps {
		if nth > 0 {
			injury.Ends = max(injury.Ends-every, t.now())
		}
		fadings := 1 + int64((injury.Ends-t.now()+every-1)/every)
		if left := injury.Penalty - injury.Leaves; injury.Rate.IsZero() && (left > 1 || fadings == 1) {
			injury.Penalty -= (left + fadings - 1) / fadings
		}
	}
}

// fadeTogether leaves some injuries, in all, their rate for each fading that is left. So any remainder goes at the first.
// Each keeps its share of that, and the worst give up the odd points.
func (t *timeline) fadeTogether(injuries []*Condition) {
	first, had := injuries[0], leftToFade(injuries)
	left := min(first.Rate.Mul((first.Ends - t.now()).Number()).Div(t.fadesEvery(first).Number()).Ceil().Whole(), had)
	if had == 0 {
		return
	}
	slices.SortStableFunc(injuries, func(a, b *Condition) int { return cmp.Compare(b.Penalty-b.Leaves, a.Penalty-a.Leaves) })
	for _, injury := range injuries {
		injury.Penalty = injury.Leaves + ((injury.Penalty-injury.Leaves)*left+had-1)/had
	}
	for _, injury := range injuries[:leftToFade(injuries)-left] {
		injury.Penalty--
	}
}
