package forecast

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// life is one character following a routine. At each age it stands as it would after the routine's command with that duration.
// A command puts nights only into a day or more, so when a life reaches that age it starts again with them.
type life struct {
	*engine.Trial
	state *engine.State
	id    engine.ID
	seed  dice.Seed
	pass  engine.Pass
	// parts is empty unless the routine has several.
	parts engine.Schedule
	// taken counts the moments that have been played, of the steps that may be.
	taken, steps int
	// look is called at each moment, and stops the life by returning false.
	look    func() bool
	stopped bool
}

func newLife(state *engine.State, id engine.ID, seed dice.Seed, routine Routine, steps int) *life {
	l := &life{
		state: state, id: id, seed: seed, steps: steps,
		pass:  engine.Pass{Activity: routine.Activity, NoSleep: !routine.Nights, Keep: true},
		parts: engine.Schedule{Parts: routine.Parts, Began: state.Clock.Elapsed},
	}
	if routine.Activity != "" {
		l.pass.Who = append(engine.IDs(state.Present()), id)
	}
	l.Trial = usererror.Must(state.TrialOf(id, l.pass, seed))
	return l
}

// age never goes back, even if the steps run out while the first day is being played again.
func (l *life) age() gametime.Duration {
	return max(l.Clock().Elapsed-l.state.Clock.Elapsed, l.pass.Time-gametime.Second, 0)
}

// awaitsNights is true until the first day is over, for a routine that has them.
func (l *life) awaitsNights() bool { return !l.pass.NoSleep && l.pass.Time == 0 }

func (l *life) schedule() engine.Schedule {
	if len(l.parts.Parts) > 0 {
		return l.parts
	}
	return l.Schedule()
}

func (l *life) liveTo(age gametime.Duration) {
	if age >= gametime.Day && l.awaitsNights() {
		if l.liveTo(gametime.Day - gametime.Second); !l.stopped {
			l.startAgainWithNights()
		}
	}
	switch {
	case l.stopped:
	case len(l.parts.Parts) > 0:
		usererror.Check(l.Live(l.parts, age-l.age(), l.observe))
	default:
		usererror.Check(l.Travel(age-l.age(), l.observe))
	}
}

func (l *life) startAgainWithNights() {
	l.pass.Time = gametime.Day
	l.Trial = usererror.Must(l.state.TrialOf(l.id, l.pass, l.seed))
	// Each other sentry is played twice: once to see when the watch changes, and once to get there.
	l.steps = min(l.steps*(2*len(l.Company())-1), limits.ForecastSteps)
	usererror.Check(l.Travel(gametime.Day, l.count))
	l.stopped = l.stopped || !l.look()
}

func (l *life) count() bool {
	l.taken++
	l.stopped = l.stopped || l.taken >= l.steps
	return !l.stopped
}

func (l *life) observe() bool {
	l.stopped = !l.look() || l.stopped
	return l.count()
}
