package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Watch is a part of a night. With no sentries, everybody sleeps.
type Watch struct {
	Sentries []ID              `json:"sentries,omitempty"`
	Length   gametime.Duration `json:"length"`
}

// Night is what an ambush left of a camp.
type Night struct {
	Watches []Watch `json:"watches"`
	// Stopped is the time since the campaign's start at which the ambush came.
	Stopped gametime.Duration `json:"stopped"`
}

func (n *Night) Left() (left gametime.Duration) {
	for _, watch := range n.Watches {
		left += watch.Length
	}
	return left
}

// Resumable reports whether there is a night that can still be taken up again.
func (s *State) Resumable() bool {
	return s.Night != nil && s.Clock.Elapsed-s.Night.Stopped <= s.Night.Left()
}

// Camp is a night. Watches with no length split the time left evenly.
type Camp struct {
	Length  gametime.Duration
	Watches []Watch
	// Ambush is how far in the night is stopped, or nil.
	Ambush *gametime.Duration
	Anyway bool
}

func (a Camp) play(g *game) error {
	watches, err := Rota(a.Length, a.Watches)
	if err != nil {
		return err
	}
	for _, watch := range watches {
		for _, id := range watch.Sentries {
			switch sentry := g.Character(id); {
			case sentry == nil:
				return errGone
			case sentry.Monster:
				return refuse("%s is a monster: choose a sentry from the party", sentry.Name)
			case sentry.State != OK:
				return refuse("%s is %s, and cannot keep watch: choose another sentry", sentry.Name, sentry.State)
			}
		}
	}
	return g.playNight(&Night{Watches: watches}, a.Ambush, a.Anyway)
}

// Rota gives every watch its length.
func Rota(night gametime.Duration, watches []Watch) ([]Watch, error) {
	switch {
	case night == 0:
		return nil, refuse("a night needs some length: try camp 8h")
	case len(watches) == 0:
		return []Watch{{Length: night}}, nil
	case len(watches) > limits.Watches:
		return nil, refusal.New(refusal.TooLarge, "that is too many watches: the limit is %d", limits.Watches)
	}
	watches = slices.Clone(watches)
	left, open := night, gametime.Duration(0)
	for _, watch := range watches {
		if left -= watch.Length; watch.Length == 0 {
			open++
		}
	}
	if open > 0 && left < open {
		return nil, refuse("the timed watches take %s of a night of %s, leaving nothing for the others: shorten them", night-left, night)
	}
	if open == 0 && left != 0 {
		return nil, refuse("the watches add up to %s, but the night is %s: change one, or leave its length out", night-left, night)
	}
	for i := range watches {
		if watches[i].Length == 0 {
			watches[i].Length = left / open
			left, open = left-watches[i].Length, open-1
		}
	}
	return watches, nil
}

// Resume plays what an ambush left of a night.
type Resume struct {
	Ambush *gametime.Duration
	Anyway bool
}

func (a Resume) play(g *game) error {
	switch {
	case g.Night == nil:
		return refuse("there is no broken night to resume: start one with camp")
	case !g.Resumable():
		return refuse("the night is over: %s have passed since the ambush, and it had %s left; start another with camp",
			g.Clock.Elapsed-g.Night.Stopped, g.Night.Left())
	}
	return g.playNight(g.Night, a.Ambush, a.Anyway)
}

func (g *game) playNight(night *Night, ambush *gametime.Duration, anyway bool) error {
	time := night.Left()
	if ambush != nil && *ambush >= time {
		return refuse("an ambush after %s would miss a night of %s: make it earlier", *ambush, time)
	} else if ambush != nil {
		time = *ambush
	}
	if err := g.checkDanger(anyway); err != nil {
		return err
	}
	played, left := splitWatches(night.Watches, time)
	if err := g.passTime(time, func(s *sheet) { s.camp(played, time) }); err != nil {
		return err
	}
	g.noteLosers()
	if g.Night = nil; ambush != nil {
		g.Night = &Night{left, g.Clock.Elapsed}
		g.note("Ambush! %s Afterwards, resume plays the %s left.", g.onWatch(left[0]), g.Night.Left())
	}
	return nil
}

func splitWatches(watches []Watch, at gametime.Duration) (before, after []Watch) {
	for _, watch := range watches {
		part := min(at, watch.Length)
		if at -= part; part > 0 {
			before = append(before, Watch{watch.Sentries, part})
		}
		if part < watch.Length {
			after = append(after, Watch{watch.Sentries, watch.Length - part})
		}
	}
	return before, after
}

func (s *sheet) camp(watches []Watch, time gametime.Duration) {
	if s.Monster {
		if time > 0 {
			s.lapse()
		}
		s.pass(time)
		s.afterTime(false)
		return
	}
	s.ledger.camping = true
	for _, watch := range watches {
		s.do(watch.ActivityOf(s.ID), false)
		if s.pass(watch.Length); s.err != nil {
			return
		}
	}
	s.afterTime(false)
	s.wake()
}

// ActivityOf is what a party member does during the watch.
func (w Watch) ActivityOf(id ID) rules.Activity {
	if slices.Contains(w.Sentries, id) {
		return rules.Rest
	}
	return rules.Sleep
}

func (g *game) onWatch(watch Watch) string {
	awake := slices.DeleteFunc(g.Party(), func(c *Character) bool { return c.State != OK || watch.ActivityOf(c.ID) != rules.Rest })
	if len(awake) == 0 {
		return "Nobody was on watch."
	}
	return "On watch: " + phrase.Join(Names(awake), "and") + "."
}

// noteLosers names those who needed something back and got none of it.
func (g *game) noteLosers() {
	for _, written := range g.Book.Pools {
		losers := slices.DeleteFunc(g.Party(), func(c *Character) bool {
			pool := c.Pool(written.ID)
			return pool == nil || pool.Taken() == 0 || !c.State.Alive() || g.sheets[c.ID].ledger.gained(written.ID)
		})
		if len(losers) > 0 {
			g.note("%s got no %s back.", phrase.Join(Names(losers), "and"), written.Label)
		}
	}
}
