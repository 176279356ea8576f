package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/view"
)

var expectVerb = &command.Verb{Name: "expect", Args: "WHO KEY=VALUE...", Example: "expect Aria hits=31 state=ok"}

// expect gives what differs from the words of an expect line, or "".
func expect(ctx context.Context, state *engine.State, words []string) string {
	mismatches, err := check(ctx, state, words)
	if err != nil {
		return err.Error()
	}
	return strings.Join(mismatches, "; ")
}

func check(ctx context.Context, state *engine.State, words []string) (mismatches []string, err error) {
	first := slices.IndexFunc(words, func(word string) bool {
		key, _, assigns := strings.Cut(strings.ToLower(word), "=")
		return assigns && slices.Contains(tableKeys, key)
	})
	if first != 0 {
		first = 1
	}
	if len(words) <= first {
		return nil, expectVerb.Misused("there is nothing to check")
	}
	wanted, err := command.Line{Verb: expectVerb}.Settings(words[first:])
	if err != nil {
		return nil, err
	}
	who := []*engine.Character{nil}
	if first == 1 {
		if who, err = command.NewCast(state.Characters).Who(words[0]); err != nil {
			return nil, err
		}
	}
	for _, c := range who {
		for _, want := range wanted {
			found, err := valueLike(ctx, state, c, want)
			if err != nil {
				return nil, err
			}
			if !agrees(want.Value, found, state.Book.RoundLength) {
				mismatches = append(mismatches, mismatch(c, want, found))
			}
		}
	}
	return mismatches, nil
}

func mismatch(c *engine.Character, want rules.Setting, found string) string {
	text := fmt.Sprintf("wanted %s, found %s", refusal.Quote(want.String()), found)
	if c != nil {
		return c.Name + ": " + text
	}
	return text
}

// valueLike gives a pool as current/max if that is how it is wanted.
func valueLike(ctx context.Context, state *engine.State, c *engine.Character, want rules.Setting) (string, error) {
	if pool, err := state.Book.PoolCalled(want.Name); err == nil && c != nil && strings.Contains(want.Value, "/") {
		if held := c.Pool(pool.ID); held != nil {
			return fmt.Sprintf("%d/%d", held.Current(), held.Max), nil
		}
	}
	return valueOf(ctx, state, c, strings.ToLower(want.Name))
}

// agrees lets a number or a duration be written in any way.
func agrees(wanted, found string, round gametime.Duration) bool {
	if current, most, isPool := strings.Cut(found, "/"); isPool {
		wantedCurrent, wantedMost, _ := strings.Cut(wanted, "/")
		return agrees(wantedCurrent, current, round) && agrees(wantedMost, most, round)
	}
	if n, err := exact.Parse(wanted); err == nil {
		wanted = n.String()
	} else if time, err := gametime.Parse(wanted, round); err == nil {
		wanted = time.Short()
	}
	return strings.EqualFold(wanted, found)
}

var (
	tableKeys     = []string{"clock", "turn", "round", "date"}
	characterKeys = []string{"state", "activity", "bleeding", "stun", "injuries", "limbs_lost", "initiative", "mark", "penalty", "doses"}
)

func tableValue(state *engine.State, key string) string {
	switch {
	case key == "clock":
		return state.Clock.Elapsed.Short()
	case key == "date":
		return cmp.Or(state.DateOf(state.Clock.Day()), rules.None)
	case state.Fight == nil:
		return rules.None
	case key == "round":
		return strconv.FormatInt(state.Fight.Round, 10)
	case state.Fight.Current == "":
		return rules.None
	}
	return state.Character(state.Fight.Current).Name
}

// laterValue reads the keys that a pool of the same name wins over. It is false for any other.
func laterValue(state *engine.State, c *engine.Character, standing engine.Standing, key string) (string, bool) {
	name, part, _ := strings.Cut(key, ".")
	var n int64
	switch {
	case key == "initiative":
		if fight := view.FightOf(state); fight != nil {
			if i := slices.IndexFunc(fight.Order, func(turn view.Turn) bool { return turn.ID == c.ID }); i >= 0 {
				return strconv.FormatInt(fight.Order[i].Initiative, 10), true
			}
		}
		return rules.None, true
	case key == "penalty" || key == rules.NameActionPenalty || key == rules.NameCastingPenalty:
		n = standing.PenaltyOn(rules.Scope(part))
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
		return "", expectVerb.Misused(refusal.Quote(key) + " needs a character")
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
	written, err := state.Book.PoolCalled(name)
	if value, known := laterValue(state, c, standing, key); err != nil && known {
		return value, nil
	} else if err != nil {
		return "", refusal.Unknown("key", name, append(rules.IDs(state.Book.Pools), characterKeys...))
	}
	pool := c.Pool(written.ID)
	if pool == nil {
		return rules.None, nil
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
	return "", refusal.Unknown("part of a pool", part, []string{"max", "taken", "penalty", "full_in"})
}

func fullIn(ctx context.Context, state *engine.State, c *engine.Character, pool string) (string, error) {
	outlook, err := analysis.OutlookOf(ctx, state, c, nil)
	if err != nil {
		return "", err
	}
	switch when := outlook.Full(pool); when.Outcome {
	case analysis.Happens:
		return when.In.Short(), nil
	case analysis.Never:
		return string(analysis.Never), nil
	default:
		return when.String(), nil
	}
}

func number(n int64) (string, error) { return strconv.FormatInt(n, 10), nil }
