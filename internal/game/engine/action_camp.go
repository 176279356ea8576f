package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Camp is a night. Watches with no length split the time left evenly.
type Camp struct {
	Length  gametime.Duration
	Watches []Watch
	// Ambush is how far in the night is stopped, or nil.
	Ambush *gametime.Duration
	Anyway bool
}

func (a Camp) play(g *game) {
	g.checkSentries(a.Watches, true)
	watches := must(Rota(a.Length, a.Watches))
	if len(a.Watches) == 0 && len(g.Rota) > 0 {
		watches = g.keptWatches(a.Length, func(*Character) bool { return true })
	}
	// The camp takes the place of an interrupted night, and the journey that it was part of goes on after it.
	broken := g.Interrupted()
	g.Night = nil
	g.playNight(&Night{Watches: watches}, a.Ambush, a.Anyway)
	if broken != nil {
		g.keepJourney(broken)
	}
}

// keepJourney lets a party camp after a fight on the road, and then go on.
func (g *game) keepJourney(broken *Night) {
	if broken.Journey == nil || broken.Journey.Left == 0 {
		if broken = nextMarch(broken.Earlier, broken.Stopped); broken == nil {
			return
		}
	}
	if g.Night == nil {
		g.Night = &Night{Stopped: broken.Stopped}
	}
	g.Night.Journey, g.Night.Earlier = broken.Journey, broken.Earlier
	if g.Night = g.Interrupted(); g.Night != nil {
		g.note(Fact{Kind: "journey_after_night", Time: g.Night.Journey.Left})
	}
}

func (g *game) checkSentries(watches []Watch, tonight bool) {
	for _, watch := range watches {
		for _, id := range watch.Sentries {
			switch sentry := g.need(id); {
			case sentry.Monster:
				refuse("%s is a monster: choose a sentry from the party", sentry.Name)
			case tonight && sentry.Away:
				refuse("%s is away, and cannot keep watch: choose another sentry", sentry.Name)
			case tonight && sentry.State != OK:
				refuse("%s is %s, and cannot keep watch: choose another sentry", sentry.Name, sentry.State)
			}
		}
	}
}

// absent gives the reason that a sentry cannot keep watch. It has no State if the sentry is away.
func absent(kind Kind, sentry *Character) Fact {
	switch {
	case sentry.Away:
		return Fact{Kind: kind, Name: sentry.Name}
	case sentry.State == OK:
		return Fact{Kind: kind, Name: sentry.Name, Activity: sentry.Own()}
	}
	return Fact{Kind: kind, Name: sentry.Name, State: sentry.State}
}

// Resume plays what an ambush left of a night or a journey.
type Resume struct {
	Ambush *gametime.Duration
	Anyway bool
}

func (a Resume) play(g *game) {
	left := g.Interrupted()
	switch {
	case g.Night == nil:
		fail(errNothingToResume)
	case left == nil:
		refuse("the night is over: %s have passed since the ambush, and it had %s left; start another with camp",
			g.Clock.Elapsed-g.Night.Stopped, g.Night.Left())
	}
	g.Night = nextMarch(left.Earlier, g.Clock.Elapsed)
	g.noteMissingSentries(left.Watches)
	g.playNight(left, a.Ambush, a.Anyway)
	if a.Ambush == nil {
		g.noteWaitingMarch()
	}
}

func (g *game) noteMissingSentries(watches []Watch) {
	for _, watch := range watches {
		for _, id := range watch.Sentries {
			if sentry := g.Character(id); sentry == nil {
				g.noteOnce(Fact{Kind: "sentry_gone"})
			} else if !sentry.State.Alive() || sentry.Away {
				g.noteOnce(absent("sentry_absent", sentry))
			} else if sentry.State != OK {
				g.noteOnce(absent("sentry_down", sentry))
			}
		}
	}
}

func (g *game) playNight(night *Night, ambush *gametime.Duration, anyway bool) {
	if ambush != nil && *ambush >= night.Left() {
		refuse("an ambush after %s would miss the %s that are left: make it earlier", *ambush, night.Left())
	}
	g.checkDanger(anyway, night.Left())
	g.noteNeglect()
	defer g.noteStillOwed()
	time := lengthOf(night.Watches)
	broken := ambush != nil && *ambush < time
	if broken {
		time = *ambush
	}
	played, left := splitWatches(night.Watches, time)
	if len(night.Watches) > 0 {
		keep := night.Journey != nil && night.Journey.Keep
		g.passTime(time, false, func(s *sheet) passage { return s.camp(played, time, keep, night.Journey == nil) })
	}
	if night.Journey == nil {
		g.noteLosers()
	}
	switch {
	case broken:
		g.ambush(&Night{Watches: left, Journey: night.Journey})
	case night.Journey == nil:
	case ambush != nil:
		g.travel(*night.Journey, new(*ambush-time))
	default:
		g.travel(*night.Journey, nil)
	}
}

// ambush wakes the party, and keeps what is left for resume.
func (g *game) ambush(left *Night) {
	g.interrupt(left)
	if len(left.Watches) > 0 {
		awake := lists.Filter(g.Present(), func(c *Character) bool { return c.State == OK && hasSentry(left.Watches[:1], c.ID) })
		g.note(Fact{Kind: "night_ambush", Names: Names(awake), Time: left.Left()})
	} else {
		g.note(Fact{Kind: "ambush", Time: left.Left()})
	}
	g.each(IDs(g.Present()), (*sheet).wake)
}

// restOfNight sets the night that a journey has stopped in apart, so that a fight does not shorten it.
func (g *game) restOfNight(journey Journey, watches []Watch) *Night {
	night, left := g.NightLength(), &Night{Journey: &journey}
	if !journey.Nights || !hasNights(g.Book, cmp.Or(journey.Activity, ruleset.Active)) {
		return left
	}
	toDawn := g.Clock.Until((g.Book.Night.From + night) % gametime.Day)
	if toDawn > night {
		return left
	}
	if len(watches) == 0 {
		watches = []Watch{{Length: night}}
	}
	_, left.Watches = splitWatches(watches, night-toDawn)
	left.Watches, _ = splitWatches(left.Watches, journey.Left)
	journey.Left -= lengthOf(left.Watches)
	return left
}

func (s *sheet) camp(watches []Watch, time gametime.Duration, keep, last bool) passage {
	if s.Monster || s.Away {
		return s.goOn(time, keep, false)
	}
	if s.following = ""; s.ledger != nil {
		s.ledger.camping = last
	}
	return passage{schedule: Schedule{NightOf(s.ID, watches), s.now()}, end: func() {
		if last {
			inspector{s}.noteObstacles(false)
		}
		// Breaking camp ends the sleep, but no count that resting would keep.
		s.rise(ruleset.Rest, ruleset.Active, false)
	}}
}

// noteStillOwed names the rolls that a night or a journey has left owed. It comes after them, as sleep may have ended the need for one.
func (g *game) noteStillOwed() {
	for _, c := range g.Party() {
		for _, owed := range c.Having(Owed) {
			if action := g.Book.Action(owed.Name); action != nil && action.Unanswered == ruleset.Stays {
				g.noteOnce(Fact{Kind: "still_owes", Name: c.Name, Other: owed.Label(g.Book)})
			}
		}
	}
}

// noteNeglect names the injuries that a night or a journey will do nothing for.
func (g *game) noteNeglect() {
	var untreated []Fact
	for _, c := range g.Party() {
		for _, held := range c.Conditions {
			if c.State.Alive() && held.Untreated() {
				injury := injuryCalled(g.Book, held.Name)
				untreated = append(untreated, Fact{Kind: "injury_of", Name: c.Name, Other: injury, N: held.Penalty})
			}
		}
	}
	if len(untreated) > 0 {
		g.note(Fact{Kind: "not_fading", Parts: untreated})
	}
}

// noteLosers names those who needed something back and got none of it.
func (g *game) noteLosers() {
	for _, written := range g.Book.Pools {
		losers := slices.DeleteFunc(g.Present(), func(c *Character) bool {
			pool := c.Pool(written.ID)
			if pool == nil || pool.Taken() == 0 || !c.State.Alive() || g.sheets[c.ID].ledger == nil {
				return true
			}
			// A rest that is not finished keeps many pools waiting, and says so itself.
			s := g.sheets[c.ID]
			_, waits := inspector{s}.awaitsRest(s.poolIndex(written.ID))
			return s.ledger.gained(written.ID) || (waits && written.ID != g.Book.Damage.Pool)
		})
		if len(losers) > 0 {
			g.note(Fact{Kind: "got_nothing", Names: Names(losers), Name: written.Label})
		}
	}
}
