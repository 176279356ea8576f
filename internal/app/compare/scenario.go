package compare

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

func (q *question) compareScenario(ctx context.Context, c *Comparison) error {
	s, err := q.readScript()
	if err != nil {
		return err
	}
	// A chart is for showing to others, who need not see the folder.
	c.Scenario = filepath.Base(q.scenario)
	var done int64
	for part, steps := range s.parts {
		start, seed, err := s.start(steps[0])
		if err != nil {
			return usererror.New(usererror.Refused, "%s:%d: %v", q.scenario, steps[0].number, err)
		}
		// The file's own options carry over, so the first part settles what is compared.
		if part == 0 {
			if c.Rulesets, err = q.sides(start.Book); err != nil {
				return err
			}
		}
		for _, side := range c.Rulesets {
			r := &replay{script: s, side: side, seed: seed, curves: forecast.Curves{}, recovered: map[forecast.PoolOf]int64{}}
			r.state = &engine.State{Book: side.book, Clock: start.Clock}
			if len(s.parts) > 1 {
				r.part = part + 1
			}
			err := r.run(ctx, steps, func() error {
				done++
				return q.Progress.Tell(ctx, done, int64(s.lines*len(c.Rulesets)))
			})
			if err != nil {
				return err
			}
			c.played = c.played || r.state.Clock.Elapsed > 0
		}
	}
	if c.played {
		return nil
	}
	return c.drawWayToFull(ctx)
}

// start reads a part's clock, seed and own rules, which are nil if it has no new line.
func (s script) start(first step) (*engine.State, dice.Seed, error) {
	if first.Verb.Kind != command.Starts {
		return &engine.State{Clock: gametime.Clock{Start: command.DefaultStart}}, forecast.Seed, nil
	}
	state, seed, err := first.Start(s.files.FindRules)
	return state, cmp.Or(seed, forecast.Seed), err
}

// replay is one part of a scenario under one ruleset. Every ruleset gets the same dice.
type replay struct {
	script
	side   *Side
	part   int
	seed   dice.Seed
	state  *engine.State
	curves forecast.Curves
	// recovered is what the rules have brought back.
	recovered map[forecast.PoolOf]int64
}

// run stops at a line that is refused: what follows would be another story.
func (r *replay) run(ctx context.Context, steps []step, tell func() error) error {
	stopped := false
	for _, step := range steps {
		if err := tell(); err != nil {
			return err
		}
		if err := r.play(step.Line); err != nil {
			problem := problemOf(err)
			problem.Line, problem.Command = step.number, step.String()
			r.side.Problems = append(r.side.Problems, problem)
			stopped = true
			break
		}
		for _, c := range r.state.Characters {
			r.curves.See(c, r.state.Clock.Elapsed)
		}
	}
	for _, c := range r.state.Characters {
		first := len(r.side.Pools)
		if err := r.side.foresee(ctx, r.state, c, Subject{Part: r.part, Name: c.Name}); err != nil {
			return err
		}
		for _, result := range r.side.Pools[first:] {
			key := forecast.PoolOf{Who: c.ID, Pool: result.Pool}
			result.Curve, result.Recovered = r.curves[key], r.recovered[key]
			if stopped {
				result.Full = nil
			}
		}
	}
	return nil
}

// play plays a line that passes time twice: first to learn how long it takes, and then to draw the curves.
func (r *replay) play(line command.Line) error {
	switch kind := line.Verb.Kind; {
	case kind == command.Starts:
		return nil
	case kind == command.Undoes || kind == command.Redoes:
		return usererror.New(usererror.Refused, "there is nothing to %s: take the line out", line.Verb.Name)
	case !line.IsAction():
		return usererror.New(usererror.Refused, "%s cannot be compared: take it out", line.Verb.Name)
	}
	action, err := line.Action(r.state, r.files)
	if err != nil {
		return err
	}
	after, outcome, err := engine.Apply(r.state, action, r.seed)
	if time := outcome.To.Elapsed - outcome.From.Elapsed; err == nil && time > 0 {
		looks := gametime.Duration(min(max(2000/r.lines, 1), 48))
		_, _, err = (&engine.Trace{Every: max(time/looks, gametime.Second), See: r.curves.See}).Apply(r.state, action, r.seed)
	}
	if err == nil {
		r.state = after
		r.countRecovery(outcome)
	}
	return err
}

func (r *replay) countRecovery(outcome engine.Outcome) {
	for _, change := range outcome.Changes {
		for _, pool := range change.Pools {
			for _, cause := range pool.Causes {
				if cause.Rule != "" && cause.Amount > 0 {
					r.recovered[forecast.PoolOf{Who: change.ID, Pool: pool.Pool}] += cause.Amount
				}
			}
		}
	}
}
