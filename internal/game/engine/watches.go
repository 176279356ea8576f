package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Watch is a part of a night. With no sentries, everybody sleeps.
type Watch struct {
	Sentries []ID              `json:"sentries,omitempty"`
	Length   gametime.Duration `json:"length"`
}

func (w Watch) kept() bool { return len(w.Sentries) > 0 }

// NightOf is one party member's share of some watches.
func NightOf(id ID, watches []Watch) (parts []Part) {
	for _, watch := range watches {
		activity := ruleset.Sleep
		if slices.Contains(watch.Sentries, id) {
			activity = ruleset.Watch
		}
		if last := len(parts) - 1; last >= 0 && activity == ruleset.Sleep && parts[last].Activity == activity {
			parts[last].Length += watch.Length
		} else {
			parts = append(parts, Part{activity, watch.Length})
		}
	}
	return parts
}

// NightLength is the length of the ruleset's night, or 0 if it has none.
func NightLength(book *ruleset.Book) gametime.Duration {
	if book.Night == nil {
		return 0
	}
	return (book.Night.To - book.Night.From + gametime.Day) % gametime.Day
}

// NightLength is the length of the party's nights on a journey: the ruleset's, unless the standing watch adds up to more.
func (s *State) NightLength() gametime.Duration {
	night := NightLength(s.Book)
	if night == 0 || slices.ContainsFunc(s.Rota, func(watch Watch) bool { return watch.Length == 0 }) {
		return night
	}
	return min(max(night, lengthOf(s.Rota)), gametime.Day)
}

func lengthOf(watches []Watch) (length gametime.Duration) {
	for _, watch := range watches {
		length += watch.Length
	}
	return length
}

var errTooManyWatches = usererror.New(usererror.TooLarge, "that is too many watches: the limit is %d", limits.Watches)

// Rota gives every watch its length.
func Rota(night gametime.Duration, watches []Watch) ([]Watch, error) {
	switch {
	case night == 0:
		return nil, refusal("a night needs some length: try camp 8h")
	case len(watches) == 0:
		return []Watch{{Length: night}}, nil
	case len(watches) > limits.Watches:
		return nil, errTooManyWatches
	}
	watches = slices.Clone(watches)
	left, open := night, gametime.Duration(0)
	for _, watch := range watches {
		left -= watch.Length
		if watch.Length == 0 {
			open++
		}
	}
	if open > 0 && left < open {
		return nil, refusal("the timed watches take %s of a night of %s, leaving nothing for the others: shorten them", night-left, night)
	}
	if open == 0 && left != 0 {
		return nil, refusal("the watches add up to %s, but the night is %s: change one, or leave its length out", night-left, night)
	}
	for i := range watches {
		if watches[i].Length == 0 {
			watches[i].Length = left / open
			left, open = left-watches[i].Length, open-1
		}
	}
	return watches, nil
}

func splitWatches(watches []Watch, at gametime.Duration) (before, after []Watch) {
	for _, watch := range watches {
		part := min(at, watch.Length)
		at -= part
		if part > 0 {
			before = append(before, Watch{watch.Sentries, part})
		}
		if part < watch.Length {
			after = append(after, Watch{watch.Sentries, watch.Length - part})
		}
	}
	return before, after
}

// fitWatches is Rota for a night of any length: what does not fit is cut, and what nobody is given goes unwatched.
func fitWatches(night gametime.Duration, watches []Watch) []Watch {
	if fitted, err := Rota(night, watches); err == nil {
		return fitted
	}
	fitted, _ := splitWatches(watches, night)
	if short := night - lengthOf(fitted); short > 0 {
		fitted = append(fitted, Watch{Length: short})
	}
	return fitted
}

// withSentries keeps only some of a rota's sentries. A watch that loses all of them goes, but a gap that was meant stays.
func withSentries(rota []Watch, keep func(ID) bool) (watches []Watch) {
	for _, watch := range rota {
		if left := (Watch{lists.Filter(watch.Sentries, keep), watch.Length}); left.kept() || !watch.kept() {
			watches = append(watches, left)
		}
	}
	return watches
}

// StandingWatches is the rota for a night, less the sentries who cannot keep it, whom it also gives.
func (s *State) StandingWatches(night gametime.Duration, up func(*Character) bool) (watches []Watch, passed []*Character) {
	watches = withSentries(s.Rota, func(id ID) bool {
		sentry := s.Character(id)
		able := sentry != nil && sentry.State == OK && !sentry.Away && up(sentry)
		if sentry != nil && !able {
			passed = append(passed, sentry)
		}
		return able
	})
	return fitWatches(night, watches), passed
}

// WatchList writes a rota as --watch reads it, before quoting. Lengths of 0 are left out.
func WatchList(state *State, watches []Watch) string {
	return watchList(watches, func(id ID) string { return state.Character(id).Name })
}

// WatchRefs is WatchList with ids in place of names, for a page to send.
func WatchRefs(watches []Watch) string { return watchList(watches, ID.Ref) }

func watchList(watches []Watch, word func(ID) string) string {
	list := make([]string, len(watches))
	for i, watch := range watches {
		if list[i] = cmp.Or(strings.Join(lists.Map(watch.Sentries, word), "+"), ruleset.None); watch.Length > 0 {
			list[i] += ":" + watch.Length.Short()
		}
	}
	return strings.Join(list, ",")
}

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
		sentries := lists.Map(watch.Sentries, func(id ID) string { return g.Character(id).Name })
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
	mayHarm := func(c Condition) bool { return c.Sort != Injured && c.Sort != Held && !s.isHarmless(&c) }
	if s.State != OK || s.book.TimeMayFell() || slices.ContainsFunc(s.Conditions, mayHarm) {
		return false
	}
	return s.health < 0 || !s.pools[s.health].isSource && !s.book.Takes(s.book.Damage.Pool)
}

// isHarmless is true of a mark whose passing changes nothing else.
func (s *sheet) isHarmless(c *Condition) bool {
	written := c.Declared(s.book)
	follows := func(trigger *ruleset.Trigger) bool { return slices.Contains(trigger.Subjects, c.Name) }
	return written != nil && !written.Shapes && !written.HoldsDeath &&
		!slices.ContainsFunc(s.book.TriggersOn(ruleset.OnRunningOut), follows)
}
