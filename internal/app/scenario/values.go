package scenario

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	tableKeys     = []string{"clock", "turn", "round", "date"}
	characterKeys = []string{"state", "activity", "bleeding", "stun", "injuries", "limbs_lost", "initiative", "mark", "penalty", "doses",
		"owes", "busy"}
)

func tableValue(state *engine.State, key string) string {
	switch {
	case key == "clock":
		return state.Clock.Elapsed.Short()
	case key == "date":
		return cmp.Or(state.DateOf(state.Clock.Day()), ruleset.None)
	case state.Fight == nil:
		return ruleset.None
	case key == "round":
		return strconv.FormatInt(state.Fight.Round, 10)
	case state.Fight.Current == "":
		return ruleset.None
	}
	return state.Character(state.Fight.Current).Name
}

// fallbackValue reads the keys that a pool of the same name wins over. It is false for any other.
func fallbackValue(state *engine.State, c *engine.Character, standing engine.Standing, key string) (string, bool) {
	name, part, _ := strings.Cut(key, ".")
	var n int64
	switch {
	case key == "initiative":
		if fight := view.FightOf(state); fight != nil {
			if i := slices.IndexFunc(fight.Order, func(turn view.Turn) bool { return turn.ID == c.ID }); i >= 0 {
				return strconv.FormatInt(fight.Order[i].Initiative, 10), true
			}
		}
		return ruleset.None, true
	case key == "penalty" || key == ruleset.NameActionPenalty || key == ruleset.NameCastingPenalty:
		n = standing.PenaltyOn(ruleset.Scope(part))
	case key == "busy" && c.Task != nil:
		return c.Task.Action, true
	case key == "busy":
		return ruleset.None, true
	case key == "owes":
		return cmp.Or(strings.Join(c.NamesOf(engine.Owed), ","), ruleset.None), true
	case name == "doses" && part != "":
		n = c.DosesOf(part)
	case name == "mark" && part != "":
		if written := state.Book.ConditionCalled(part); written != nil {
			part = written.ID
		}
		if i := c.Find(engine.Marked, part); i >= 0 {
			n = c.MarkNumber(c.Conditions[i].Name)
		}
	default:
		return "", false
	}
	return strconv.FormatInt(n, 10), true
}

func valueOf(ctx context.Context, state *engine.State, c *engine.Character, key string) (string, error) {
	if key == "clock" || (slices.Contains(tableKeys, key) && (c == nil || state.Book.Pool(key) == nil)) {
		return tableValue(state, key), nil
	}
	if c == nil {
		return "", expectVerb.Misused("%s needs a character", usererror.Quote(key))
	}
	standing, err := state.Standing(c)
	if err != nil {
		return "", err
	}
	switch key {
	case "state":
		return string(c.State), nil
	case "activity":
		return string(c.Activity), nil
	case "bleeding":
		return number(c.Bleeding())
	case "stun":
		return number(standing.PenaltyFrom(engine.FromStun, ""))
	case "injuries":
		return number(standing.PenaltyFrom(engine.FromInjury, ""))
	case "limbs_lost":
		return number(int64(len(c.Having(engine.Maimed))))
	}
	name, part, _ := strings.Cut(key, ".")
	written, err := state.PoolCalled(name)
	if err != nil {
		if value, known := fallbackValue(state, c, standing, key); known {
			return value, nil
		}
		return "", usererror.Unknown("key", name, append(ruleset.IDs(state.Book.Pools), characterKeys...))
	}
	pool := c.Pool(written.ID)
	if pool == nil {
		return ruleset.None, nil
	}
	switch part {
	case "", "current":
		return number(pool.Current())
	case "max":
		return number(pool.Max)
	case "taken":
		return number(pool.Taken())
	case "penalty":
		return number(standing.PenaltyFrom(engine.FromPool, pool.Name))
	case "full_in":
		return fullIn(ctx, state, c, pool.Name)
	}
	return "", usererror.Unknown("part of a pool", part, []string{"max", "taken", "penalty", "full_in"})
}

func fullIn(ctx context.Context, state *engine.State, c *engine.Character, pool string) (string, error) {
	when, _, err := forecast.Refill(ctx, state, c, pool, forecast.Routine{}, limits.ForecastSteps)
	if err != nil {
		return "", err
	}
	switch when.Outcome {
	case forecast.Happens:
		return when.In.Short(), nil
	case forecast.Never:
		return string(forecast.Never), nil
	}
	return when.String(), nil
}

func number(n int64) (string, error) { return strconv.FormatInt(n, 10), nil }
