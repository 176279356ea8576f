package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Recap tells an evening's entries, oldest first, in sentences. It speaks only of the party, and of notes that are no secret.
func Recap(state *engine.State, evening []Entry) (lines []string, err error) {
	if len(evening) == 0 {
		return nil, nil
	}
	first := evening[0]
	if first.Kind == EveningStart {
		lines = append(lines, first.Notes...)
	}
	if passed := state.Clock.Elapsed - first.Began().Elapsed; passed > 0 {
		lines = append(lines, fmt.Sprintf("From %s to %s: %s went by.", first.Began(), Now(state), passed))
	}
	for _, entry := range evening {
		if entry.Kind == StoryNote && !entry.Secret {
			lines = append(lines, entry.Notes...)
		}
	}
	var unharmed []string
	for _, c := range state.Party() {
		seen, err := InFull(state, c)
		if err != nil {
			return nil, err
		}
		if deeds, now := deedsOf(state, c, evening), plight(seen); len(deeds)+len(now) == 0 {
			unharmed = append(unharmed, c.Name)
		} else {
			lines = append(lines, c.Name+" "+phrase.Join(append(deeds, "is now "+cmp.Or(strings.Join(now, ", "), "fit")), "and")+".")
		}
	}
	if len(unharmed) > 0 {
		lines = append(lines, "Without a scratch: "+phrase.Join(unharmed, "and")+".")
	}
	return lines, nil
}

var harms = []struct {
	sort  engine.Sort
	words string
}{{engine.Bleeding, "bled"}, {engine.Stunned, "was stunned"}, {engine.Injured, "was injured"}, {engine.Maimed, "lost a limb"}}

// lost counts damage that was healed within the same command too. A lower maximum is not damage.
func (p PoolChange) lost() (points int64) {
	if p.MaxFrom != p.MaxTo {
		return max((p.MaxTo-p.To)-(p.MaxFrom-p.From), 0)
	}
	for _, cause := range p.Causes {
		points += max(-cause.Amount, 0)
	}
	return points
}

func deedsOf(state *engine.State, c *engine.Character, evening []Entry) (deeds []string) {
	var lost, falls int64
	var suffered []engine.Sort
	for _, entry := range evening {
		for _, change := range entry.Changes {
			if change.ID != c.ID || change.Added {
				continue
			}
			if change.State != nil && change.State.From == engine.OK {
				falls++
			}
			suffered = append(suffered, change.Suffered...)
			for _, pool := range change.Pools {
				if pool.Pool == state.Book.Damage.Pool {
					lost += pool.lost()
				}
			}
		}
	}
	if lost > 0 {
		deeds = append(deeds, fmt.Sprintf("lost %d %s", lost, state.Book.Pool(state.Book.Damage.Pool).Label))
	}
	for _, harm := range harms {
		if slices.Contains(suffered, harm.sort) {
			deeds = append(deeds, harm.words)
		}
	}
	if falls == 1 {
		deeds = append(deeds, "went down")
	} else if falls > 1 {
		deeds = append(deeds, fmt.Sprintf("went down %d times", falls))
	}
	return deeds
}

func plight(c Character) (words []string) {
	if c.State != engine.OK {
		words = append(words, string(c.State))
	}
	if !c.State.Alive() {
		return words
	}
	if c.Away {
		words = append(words, "away")
	}
	var short, hurts []string
	for _, pool := range c.InOrder() {
		if pool.Taken > 0 {
			short = append(short, fmt.Sprintf("%d of %d %s", pool.Current, pool.Max, pool.Label))
		}
	}
	if len(short) > 0 {
		words = append(words, "at "+phrase.Join(short, "and"))
	}
	if c.Bleeding > 0 {
		words = append(words, fmt.Sprintf("bleeding %d a round", c.Bleeding))
	}
	for _, held := range c.Under {
		switch {
		case held.Kind == engine.Injured, held.Kind == engine.Maimed, held.Kind == engine.Marked && held.Tone == Alarm:
			hurts = append(hurts, held.Text)
		case held.Kind == engine.Stunned:
			words = append(words, held.Text)
		}
	}
	if len(hurts) > 0 {
		words = append(words, "suffering from "+strings.Join(hurts, "; "))
	}
	return words
}
