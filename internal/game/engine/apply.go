package engine

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Action is one thing that a GM or a player does.
type Action interface{ play(*game) }

// game is one action under way.
type game struct {
	State
	seed   dice.Seed
	budget *budget
	sheets map[ID]*sheet
	// departures are the changes of those who were removed.
	departures []Change
	notes      []Note
	commands   []string
	idle       bool
	trace      *Trace
	// takingTurns is true while next ends a round.
	takingTurns bool
	usables     map[*Remedy]usable
}

// newGame copies the parts of a state that an action changes in place.
func newGame(state *State, seed dice.Seed) *game {
	g := &game{State: *state, seed: seed, budget: newBudget(), sheets: map[ID]*sheet{}}
	g.Characters = slices.Clone(state.Characters)
	if state.Fight != nil {
		g.Fight = new(*state.Fight)
		g.Fight.Order, g.Fight.Left = slices.Clone(g.Fight.Order), slices.Clone(g.Fight.Left)
	}
	return g
}

// Apply plays an action. The new state shares every character that the action did not open.
func Apply(state *State, action Action, seed dice.Seed) (*State, Outcome, error) {
	return apply(state, action.play, seed, nil, nil)
}

// Monitor hears, every so often, how much of a long action is done. An error from it ends the action with that error.
type Monitor func(done, total int64) error

// ApplyMonitored is Apply for a caller who may want to stop it.
func ApplyMonitored(state *State, action Action, seed dice.Seed, monitor Monitor) (*State, Outcome, error) {
	return apply(state, action.play, seed, nil, monitor)
}

func apply(state *State, play func(*game), seed dice.Seed, trace *Trace, monitor Monitor) (_ *State, _ Outcome, err error) {
	defer usererror.Catch(&err)
	g := newGame(state, seed)
	g.budget.monitor, g.trace = monitor, trace
	if play(g); g.idle {
		idle := Outcome{From: state.Clock, To: state.Clock, Changes: []Change{}, Notes: g.notes, Commands: g.commands, Idle: true}
		return new(*state), idle, nil
	}
	g.followFight(state.Fight)
	if g.Clock == state.Clock {
		g.endTasks(true)
	}
	g.noteDeathless(state.Book)
	outcome := Outcome{From: state.Clock, To: g.Clock, Changes: append([]Change{}, g.departures...), Notes: g.notes, Commands: g.commands}
	for i, c := range g.Characters {
		if s := g.sheets[c.ID]; s != nil {
			if change, told := (inspector{s}).change(); told {
				outcome.Changes = append(outcome.Changes, change)
			}
			g.Characters[i] = s.closed()
			g.Characters[i].NumberConditions(g.NextEntry)
		}
	}
	g.keepSeenNumbers(state)
	for _, s := range g.sheets {
		spareValues.Put(s.values)
	}
	return new(g.State), outcome, nil
}

func (g *game) note(fact Fact) { g.notes = append(g.notes, Note{fact}) }

func (g *game) noteOnce(fact Fact) {
	if !slices.ContainsFunc(g.notes, func(old Note) bool { return old.Equal(&fact) }) {
		g.note(fact)
	}
}

// sheet opens a character for change, once. From then on g.Characters holds the working copy.
func (g *game) sheet(id ID) *sheet {
	if s := g.sheets[id]; s != nil {
		return s
	}
	before := g.need(id)
	s := openSheet(&g.State, before, g.seed, g.budget)
	// A penalty that cannot be worked out must not bar the command that would put it right.
	s.ledger = &ledger{before: before, penaltyBefore: lookAt(s, inspector.penaltyFigures), began: s.now()}
	g.sheets[id], g.Characters[g.index(id)] = s, s.Character
	if g.trace != nil {
		s.stride, s.observer = g.trace.Every, func() bool {
			g.trace.See(s.Character, s.now())
			return true
		}
	}
	return s
}

// each plays something for every character named; one refusal refuses all.
func (g *game) each(who []ID, play func(*sheet)) {
	for _, id := range who {
		s := g.sheet(id)
		s.place, s.order = g.Fight.placeOf(id), nil
		if g.takingTurns {
			s.order = g.Fight
		}
		s.turnBegun = s.place == holding || s.place == acted
		s.standIn(g.Fight)
		s.followGauges()
		play(s)
		s.followGauges()
	}
}

func (g *game) everyone() []ID { return IDs(g.Characters) }

func (g *game) where(chosen func(*Character) bool) []ID {
	return IDs(lists.Filter(g.Characters, chosen))
}

func (s *sheet) tell(fact Fact) { s.ledger.event(s.now(), fact) }

// toGive refuses for want of a pool or a stat that the refused command could itself give.
func toGive(cause string, ids ...string) *usererror.Advice {
	fields := lists.Map(ids, func(id string) string { return id + "=" })
	return &usererror.Advice{
		Code: usererror.Refused, Cause: cause, Typed: "give " + strings.Join(fields, "N ") + "N", Plain: "fill that in", Fields: fields,
	}
}

// toSet is toGive for one that needs a command of its own.
func (c *Character) toSet(cause string, ids ...string) error {
	advice, give := toGive(cause, ids...), "give it"
	if len(ids) > 1 {
		give = "give them"
	}
	advice.Typed = give + " first, with set " + phrase.Typed(c.Name) + " " + strings.Join(ids, "=N ") + "=N"
	advice.Plain = "the GM can " + give + ", under Edit"
	return advice
}

// onWhom refuses for want of someone else to use a thing on.
func onWhom(cause, advice string) error {
	return &usererror.Advice{Code: usererror.Refused, Cause: cause, Typed: advice + ", with --on", Plain: advice, Fields: []string{"--on"}}
}

// onlyAfter refuses until another line has been played.
func onlyAfter(cause string, fix usererror.Fix) error {
	return &usererror.Advice{Code: usererror.Refused, Cause: cause, Typed: fix.First + " first", Fixes: []usererror.Fix{fix}}
}

// Trace looks on while an action passes time, for drawing curves.
type Trace struct {
	// Every is the longest time between two looks at a character.
	Every gametime.Duration
	// See must not keep the character.
	See func(c *Character, at gametime.Duration)
}

// Apply is the package's Apply, with the same result.
func (t *Trace) Apply(state *State, action Action, seed dice.Seed) (*State, Outcome, error) {
	return apply(state, action.play, seed, t, nil)
}
