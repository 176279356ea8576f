package scenario

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var expectVerb = &command.Verb{Name: "expect", Args: "WHO KEY=VALUE...", Example: "expect Aria hits=31 state=ok"}

// expect gives what differs from the words of an expect line.
func expect(ctx context.Context, state *engine.State, words []string) (mismatches []string, err error) {
	// With no WHO it is the table that is checked, and that has no character.
	who, namesWho := []*engine.Character{nil}, len(words) > 0 && !checksTable(words[0])
	settings := words
	if namesWho {
		settings = words[1:]
	}
	if len(settings) == 0 {
		return nil, expectVerb.Misused("there is nothing to check")
	}
	wanted, err := command.Line{Verb: expectVerb}.Settings(settings)
	if err != nil {
		return nil, err
	}
	if namesWho {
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

func checksTable(word string) bool {
	key, _, assigns := strings.Cut(strings.ToLower(word), "=")
	return assigns && slices.Contains(tableKeys, key)
}

func mismatch(c *engine.Character, want ruleset.Setting, found string) string {
	text := fmt.Sprintf("wanted %s, found %s", usererror.Quote(want.String()), found)
	if c != nil {
		return c.Name + ": " + text
	}
	return text
}

// valueLike gives a pool as current/max if that is how it is wanted.
func valueLike(ctx context.Context, state *engine.State, c *engine.Character, want ruleset.Setting) (string, error) {
	if pool, err := state.PoolCalled(want.Name); err == nil && c != nil && strings.Contains(want.Value, "/") {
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
