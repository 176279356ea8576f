package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// sweptName is how refusals speak of a sweep's character.
const sweptName = "the character"

func (q *question) compareSweep(ctx context.Context, c *Comparison) (err error) {
	c.Sweep, c.Stats, c.values = q.sweep.Name, q.stats, q.sweep.Values
	if len(q.entrants) == 0 {
		if err := q.enterAll(); err != nil {
			return err
		}
	}
	if c.Rulesets, err = q.sides(nil); err != nil {
		return err
	}
	if err := q.checkSweep(ctx, c); err != nil {
		return err
	}
	if err := q.playSweep(ctx, c); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Rulesets, func(side *Side) bool { return len(side.Pools) > 0 }) {
		return nil
	}
	first := c.Rulesets[0].Problems[0]
	return &usererror.Advice{Code: usererror.Refused, Cause: "no ruleset can play that sweep", Typed: first.Message, Plain: first.plain}
}

func (s *Side) noteAt(value string, err error) {
	i := slices.IndexFunc(s.Problems, func(p Problem) bool { return p.Message == err.Error() })
	if i < 0 {
		i, s.Problems = len(s.Problems), append(s.Problems, problemOf(err))
	}
	s.Problems[i].Values = append(s.Problems[i].Values, value)
}

func (q *question) unknownTo(book *ruleset.Book) error {
	for _, stat := range append([]ruleset.Setting{{Name: q.sweep.Name}}, q.stats...) {
		if _, err := book.OptionCalled(stat.Name); err == nil {
			continue
		}
		if _, _, err := book.PoolOrStatCalled(stat.Name); err != nil {
			return err
		}
	}
	return nil
}

// drained is a campaign of one character, who has been drained.
func (q *question) drained(book *ruleset.Book, value string) (*engine.State, error) {
	book, settings, err := q.settingsAt(book, value)
	if err != nil {
		return nil, err
	}
	if err := needPool(book, settings); err != nil {
		return nil, err
	}
	// From the start of the rules' day, a daily limit gives every value a whole first day.
	state := &engine.State{Book: book, Clock: gametime.Clock{Start: book.Day.Begins}}
	add := engine.Add{Recruits: []engine.Recruit{{Name: sweptName, Settings: settings}}}
	if state, _, err = engine.Apply(state, add, forecast.Seed); err != nil {
		return nil, err
	}
	return drainOne(state)
}

// drainOne leaves a campaign's one character a single hit, and nothing in any other pool.
// At no hits it would be unconscious, which recovers by other rules than the routine asked about.
func drainOne(state *engine.State) (_ *engine.State, err error) {
	drain := engine.Set{Who: engine.IDs(state.Characters)}
	for _, pool := range state.Characters[0].Pools {
		left := "0"
		if !pool.NeedsRest() {
			continue
		} else if pool.Name == state.Book.Damage.Pool {
			left = "1"
		}
		drain.Settings = append(drain.Settings, ruleset.Setting{Name: pool.Name + ".current", Value: left})
	}
	state, _, err = engine.Apply(state, drain, forecast.Seed)
	return state, err
}

func needPool(book *ruleset.Book, settings []ruleset.Setting) error {
	for _, pool := range book.Pools {
		if pool.Max != nil || slices.ContainsFunc(settings, func(s ruleset.Setting) bool { return pool.Answers(s.Name) }) {
			return nil
		}
	}
	return &usererror.Advice{
		Code: usererror.Refused, Cause: sweptName + " has no pool to fill", Plain: "fill in its " + book.Pools[0].Label,
		Typed: "add " + strings.Join(ruleset.IDs(book.Pools), "=N or ") + "=N, where N is a number or a formula",
	}
}

// settingsAt works the stats out in order: each may read the swept value and those before it.
func (q *question) settingsAt(book *ruleset.Book, value string) (*ruleset.Book, []ruleset.Setting, error) {
	var known, options, stats []ruleset.Setting
	for i, given := range append([]ruleset.Setting{{Name: q.sweep.Name, Value: value}}, q.stats...) {
		setting := ruleset.Setting{Name: strings.ToLower(given.Name), Value: given.Value}
		if _, err := book.OptionCalled(setting.Name); err == nil {
			known, options = append(known, setting), append(options, setting)
			continue
		}
		_, stat, err := book.PoolOrStatCalled(setting.Name)
		if err == nil && i > 0 && (stat == nil || stat.Type.Numeric()) {
			setting.Value, err = workOut(setting, known, stat == nil || stat.Type == ruleset.TypeWhole)
		}
		if err != nil {
			return nil, nil, err
		}
		known, stats = append(known, setting), append(stats, setting)
	}
	book, err := book.With(options)
	return book, stats, err
}

// workOut rounds down what must be whole.
func workOut(stat ruleset.Setting, known []ruleset.Setting, whole bool) (string, error) {
	f, err := formula.Parse(stat.Value)
	if err == nil && f.HasDice() {
		err = fmt.Errorf("%q rolls dice: write their average", stat.Value)
	}
	var n exact.Number
	if err == nil {
		n, err = f.Number(formula.Scope{Lookup: func(name string) (formula.Value, error) {
			i := slices.IndexFunc(known, func(s ruleset.Setting) bool { return s.Name == name })
			if i < 0 {
				return formula.Value{}, fmt.Errorf("%s has no value yet: use %s, or a stat given before this one", name, known[0].Name)
			}
			number, err := exact.Parse(known[i].Value)
			if err != nil {
				return formula.Word(known[i].Value), nil
			}
			return formula.Value{Number: number}, nil
		}})
	}
	if err != nil {
		return "", usererror.New(usererror.Invalid, "for %s, %v", stat.Name, err)
	}
	if whole {
		n = n.Floor()
	}
	return n.String(), nil
}
