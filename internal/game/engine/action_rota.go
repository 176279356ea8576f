package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// SetRota gives the party a standing watch, or takes it away if its Watches name nobody.
type SetRota struct{ Watches []Watch }

func (a SetRota) play(g *game) error {
	if g.setRota(a.Watches); g.Rota == nil {
		g.note("There is no standing watch: everybody sleeps.")
		return nil
	}
	if err := g.checkSentries(a.Watches, false); err != nil {
		return err
	}
	if len(a.Watches) > limits.Watches {
		return errTooManyWatches
	}
	night := cmp.Or(g.NightLength(), gametime.Day)
	turns := names(fitWatches(night, a.Watches), func(watch Watch) string {
		sentries := names(watch.Sentries, func(id ID) string { return g.Character(id).Name })
		return cmp.Or(phrase.Join(sentries, "and"), "nobody") + " for " + watch.Length.String()
	})
	g.note("The standing watch, in a night of %s: %s.", night, strings.Join(turns, ", then "))
	return nil
}

func (g *game) setRota(watches []Watch) {
	if g.Rota = watches; !slices.ContainsFunc(watches, Watch.kept) {
		g.Rota = nil
	}
}

func (g *game) keptWatches(night gametime.Duration, up func(*Character) bool) []Watch {
	watches, passed := g.StandingWatches(night, up)
	for _, sentry := range passed {
		why := absence(sentry)
		if why == string(OK) {
			why = sentry.Own().Doing()
		}
		g.noteOnce("%s is %s, and is passed over for the watch.", sentry.Name, why)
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
