package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// SetRota gives the party a standing watch, or takes it away if its Watches name nobody.
type SetRota struct{ Watches []Watch }

func (a SetRota) play(g *game) {
	if g.setRota(a.Watches); g.Rota == nil {
		g.note(Fact{Kind: "no_rota"})
		return
	}
	g.checkSentries(a.Watches, false)
	if len(a.Watches) > limits.Watches {
		fail(errTooManyWatches)
	}
	night := cmp.Or(g.NightLength(), gametime.Day)
	rota := Fact{Kind: "rota", Time: night}
	for _, watch := range fitWatches(night, a.Watches) {
		sentries := names(watch.Sentries, func(id ID) string { return g.Character(id).Name })
		rota.Parts = append(rota.Parts, Fact{Kind: "watch", Names: sentries, Time: watch.Length})
	}
	g.note(rota)
}

func (g *game) setRota(watches []Watch) {
	if g.Rota = watches; !slices.ContainsFunc(watches, Watch.kept) {
		g.Rota = nil
	}
}

func (g *game) keptWatches(night gametime.Duration, up func(*Character) bool) []Watch {
	watches, passed := g.StandingWatches(night, up)
	for _, sentry := range passed {
		g.noteOnce(absent("sentry_passed_over", sentry))
	}
	return watches
}

// IsSentry reports whether someone is on the standing watch.
func (s *State) IsSentry(id ID) bool { return hasSentry(s.Rota, id) }

func hasSentry(watches []Watch, id ID) bool {
	return slices.ContainsFunc(watches, func(watch Watch) bool { return slices.Contains(watch.Sentries, id) })
}

// staysUp is true of one who is standing, and whom time alone can do nothing to but heal.
func (s *sheet) staysUp() bool {
	if s.State != OK || len(s.Rests) > 0 || slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Sort != Injured }) {
		return false
	}
	timely := slices.ContainsFunc(s.book.Triggers, func(trigger *ruleset.Trigger) bool {
		return slices.Contains(trigger.On, ruleset.OnActivity) || slices.ContainsFunc(trigger.On, ruleset.Event.ByRounds)
	})
	return !timely && (s.health < 0 || !s.pools[s.health].isSource && !s.book.Takes(s.book.Damage.Pool))
}

func (g *game) leaveRota(id ID) {
	var rota []Watch
	for _, watch := range g.Rota {
		gap := !watch.kept()
		watch.Sentries = slices.DeleteFunc(slices.Clone(watch.Sentries), func(sentry ID) bool { return sentry == id })
		if gap || watch.kept() {
			rota = append(rota, watch)
		}
	}
	g.setRota(rota)
}
