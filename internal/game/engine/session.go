package engine

import (
	"math/bits"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Series is an action made of ordinary ones, which it chooses as it goes. They have one outcome, and so one undo.
type Series func(*Session)

func (a Series) play(g *game) {
	session := &Session{g: g, monitor: g.budget.monitor, progress: new([2]int64), ranked: map[string][]int64{}}
	g.budget.monitor, g.usables = session.check, map[*Remedy]usable{}
	g.each(g.everyone(), func(s *sheet) { s.ledger.brief = true })
	g.idle = true
	a(session)
	for _, s := range g.sheets {
		// A series has many nights, and no one of them to sum up.
		s.ledger.camping = false
	}
}

// usableOf makes each remedy's action only once in a series, which may use it thousands of times and never changes it.
func (g *game) usableOf(remedy *Remedy) usable {
	made, known := g.usables[remedy]
	if !known {
		if made = remedy.usable(); g.usables != nil {
			g.usables[remedy] = made
		}
	}
	return made
}

// Session is a Series under way, or a rehearsal of one. A refusal in any of its methods ends the whole action.
type Session struct {
	g *game
	// monitor and progress are shared with its rehearsals.
	monitor  Monitor
	progress *[2]int64
	// averages is true once dice fall as their mean. leftOver is the fraction that those falls have not yet given.
	averages bool
	leftOver exact.Number
	rolled   bool
	// checks counts those that have fallen by turns, for each target in the party. checking is the count for one that is about to.
	checks   [limits.RecoveringParty]uint8
	checking *uint8
	// ranked has many falls of each check's dice, in order. It is shared with its rehearsals.
	ranked map[string][]int64
}

func (s *Session) check(_, _ int64) error {
	if s.monitor == nil {
		return nil
	}
	return s.monitor(s.progress[0], s.progress[1])
}

// Report says how far the work has got, and stops it if it has been cancelled.
func (s *Session) Report(done, total int64) {
	*s.progress = [2]int64{done, total}
	check(s.check(done, total))
}

// State is the working copy, for reading only.
func (s *Session) State() *State { return &s.g.State }

// Play plays an action just as a command of its own would, and drops its notes.
func (s *Session) Play(action Action) {
	g := s.g
	notes, clock := g.notes, g.Clock
	for _, c := range g.Characters {
		if open := g.sheets[c.ID]; open != nil {
			open.following, open.opened = "", open.now()
		}
	}
	if use, is := action.(Use); is && s.averages && s.hasCheck(use.Name) {
		s.checking = s.checksOn(use.On[0])
	}
	action.play(g)
	if g.notes, g.idle, s.checking = notes, false, nil; g.Clock == clock {
		g.endTasks(true)
	}
}

// Try is Play for a rehearsal, which is of no more use if the action is refused.
func (s *Session) Try(action Action) error { return try(func() { s.Play(action) }) }

// Allows is false if a rehearsal would refuse one user's use of the ruleset's action. It costs far less than to try it on a fork.
func (s *Session) Allows(use Use) (allowed bool) {
	action, user, target := s.g.Book.Action(use.Name), s.g.sheets[use.Who[0]], s.g.sheets[use.On[0]]
	if (action.When != nil && action.When.HasDice()) || (action.Cost != nil && action.Cost.HasDice()) {
		// Asking must not move the dice on.
		return true
	}
	return try(func() {
		user.standIn(s.g.Fight)
		target.standIn(s.g.Fight)
		at := usable{Action: action}.attempt(user, target, use.Terms)
		allowed = at.refusal() == nil
	}) == nil && allowed
}

// Tell adds a note to the outcome.
func (s *Session) Tell(fact Fact) { s.g.note(fact) }

// Recite gives the outcome the commands that would play the same by hand.
func (s *Session) Recite(commands []string) { s.g.commands = commands }

// CheckDanger refuses, as long commands do, while someone is bleeding or dying.
func (s *Session) CheckDanger(time gametime.Duration) { s.g.checkDanger(false, time) }

// Rehearse gives a copy with the party alone, which explains nothing and rolls by another seed.
func (s *Session) Rehearse(seed dice.Seed) *Session {
	g := newGame(&s.g.State, seed)
	g.Characters, g.budget.monitor, g.usables = s.g.Present(), s.check, s.g.usables
	copied := new(*s)
	copied.g = g
	for i, c := range g.Characters {
		open := s.g.sheets[c.ID]
		if open == nil {
			open = openSheet(&g.State, c, seed, nil)
		} else {
			open = open.fork()
		}
		open.seed, open.budget, open.ledger, open.loaded = seed, g.budget, nil, nil
		g.sheets[c.ID], g.Characters[i] = open, open.Character
	}
	if s.averages {
		copied.UseAverages()
	}
	return copied
}

// Fork is a rehearsal with the same dice: the same actions then do the same in both.
func (s *Session) Fork() *Session { return s.Rehearse(s.g.seed) }

// UseAverages has all of the party's dice fall as their mean from now on, so that two 1d10 give 5 and then 6.
func (s *Session) UseAverages() {
	s.averages = true
	for _, c := range s.g.Present() {
		s.g.sheet(c.ID).loaded = s.average
	}
}

func (s *Session) hasCheck(name string) bool {
	return s.g.Remedy(name) == nil && s.g.Book.Action(name).Check != nil
}

func (s *Session) checksOn(target ID) *uint8 {
	return &s.checks[slices.Index(IDs(s.g.Present()), target)]
}

// SkipChecks has the next check on someone fall as the one after so many others would.
func (s *Session) SkipChecks(target ID, count uint8) { *s.checksOn(target) += count }

// byTurns has checks fall in the middle, then low, then high, and so on ever more finely. Were each to fall as its mean,
// one that passes four times in ten would never pass.
func (s *Session) byTurns(amount dice.Amount) int64 {
	falls := s.ranked[amount.String()]
	if falls == nil {
		for i := range int64(1 << 10) {
			falls = append(falls, dice.Seed("ranks").Roller("", "", i).Roll(amount).Total)
		}
		slices.Sort(falls)
		s.ranked[amount.String()] = falls
	}
	*s.checking++
	turn := bits.Reverse8(*s.checking)
	s.rolled, s.checking = true, nil
	return falls[int(turn)*len(falls)>>8]
}

func (s *Session) average(amount dice.Amount) int64 {
	if s.checking != nil {
		return s.byTurns(amount)
	}
	total := s.leftOver.Add(amount.Mean())
	s.rolled, s.leftOver = true, total.Sub(total.Floor())
	return total.Floor().Whole()
}

// Rolled reports whether it, or what it was forked from, has taken an average in place of dice.
func (s *Session) Rolled() bool { return s.rolled }

// Trial starts from one character as it stands in a rehearsal.
func (s *Session) Trial(id ID) *Trial {
	copied := s.g.sheets[id].fork()
	if copied.following, copied.budget.monitor = "", s.check; s.averages {
		copied.loaded = (&Session{leftOver: s.leftOver}).average
	}
	return &Trial{sheet: copied}
}

// CanAct is false of one who is down, or under a condition that keeps them from casting.
func (s *Session) CanAct(id ID) bool { return s.g.sheets[id].canAct() }
func (t *Trial) CanAct() bool        { return t.sheet.canAct() }

// Stanch closes all the character's wounds, to see how it would recover without them.
func (t *Trial) Stanch() {
	for i := len(t.sheet.Conditions) - 1; i >= 0; i-- {
		if t.sheet.Conditions[i].Sort == Bleeding {
			t.sheet.drop(i)
		}
	}
}

// Penalties are those of one character in a rehearsal.
func (s *Session) Penalties(id ID) []Penalty { return lookAt(s.g.sheets[id], inspector.penalties) }

// RestingDays is how a party member spends a stay in one place: resting by day, and by night asleep or on the standing watch.
func (s *State) RestingDays(id ID) Schedule {
	if days := s.days(id, ruleset.Rest, s.tonight()); len(days.Parts) > 0 {
		return days
	}
	return Schedule{Parts: []Part{{ruleset.Rest, gametime.Day}}}
}

func (s *State) tonight() []Watch {
	if s.NightLength() == 0 {
		return nil
	}
	watches, _ := s.StandingWatches(s.NightLength(), func(*Character) bool { return true })
	return watches
}

// Daylight is the time to the next dusk or dawn, and whether it is night until then.
func (s *State) Daylight() (left gametime.Duration, night bool) {
	length := s.NightLength()
	if length == 0 {
		return gametime.Day, false
	}
	if toDawn := s.Clock.Until((s.Book.Night.From + length) % gametime.Day); toDawn <= length {
		return toDawn, true
	}
	return s.Clock.Until(s.Book.Night.From), false
}

// Stay gives the action that passes as much of some time as one command can, by RestingDays. Commands put nights only into
// a day or more, so a shorter time is a rest up to dusk or a camp up to dawn.
func (s *State) Stay(time gametime.Duration) Action {
	left, night := s.Daylight()
	if time < gametime.Day {
		time = min(time, left)
	}
	if !night || time >= gametime.Day {
		return Pass{Time: time, Who: IDs(s.Present()), Activity: ruleset.Rest, Anyway: true}
	}
	_, watches := splitWatches(s.tonight(), s.NightLength()-left)
	watches, _ = splitWatches(watches, time)
	return Camp{Length: time, Watches: watches, Anyway: true}
}
