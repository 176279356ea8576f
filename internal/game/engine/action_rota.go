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
	night := cmp.Or(NightLength(g.Book), gametime.Day)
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

// rotaHolds is how long the same sentries will keep the watch: up to the first dusk after one of them drops or comes round.
// It looks ahead by not much more than the last rota held, so that a sentry who drops every day costs no year's trial each time.
func (g *game) rotaHolds(most, last gametime.Duration, daysOf func(*Character) Schedule) gametime.Duration {
	if g.Book.Night == nil {
		return most
	}
	horizon := (2*last/gametime.Day+30)*gametime.Day + g.Clock.Until(g.Book.Night.From)
	for _, c := range g.Present() {
		isSentry := slices.ContainsFunc(g.Rota, func(watch Watch) bool { return slices.Contains(watch.Sentries, c.ID) })
		if !isSentry || g.sheets[c.ID].staysUp() {
			continue
		}
		most = min(most, horizon)
		trial, standing := (&Trial{g.sheets[c.ID]}).Fork().sheet, c.State == OK
		trial.ledger, trial.stride = nil, 0
		trial.observer = func() bool { return (trial.State == OK) == standing }
		// A fault here is met again, and told, in the real thing.
		trial.live(daysOf(c), most)
		if trial.halted {
			most = min(most, trial.now()-g.Clock.Elapsed+trial.clock.Until(g.Book.Night.From)%gametime.Day)
		}
	}
	return most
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
