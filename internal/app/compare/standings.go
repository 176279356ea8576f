package compare

import (
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

// Name is what a ruleset is called for someone who types no commands.
func (s *Side) Name() string {
	if s.own {
		return "Our rules"
	}
	return s.book.Name
}

// Choices gives the options that bear on recovery and are not at their defaults, such as "power level: epic".
func (s *Side) Choices() (choices []string) {
	for _, setting := range s.book.Chosen() {
		if s.book.Initiative == nil || setting.Name != s.book.Initiative.Reroll {
			choices = append(choices, s.book.Option(setting.Name).Label+": "+setting.Value)
		}
	}
	return choices
}

// SweepLabel is what the first ruleset that knows the swept name calls it.
func (c *Comparison) SweepLabel() string {
	for _, side := range c.Rulesets {
		if option, err := side.book.OptionCalled(c.Sweep); err == nil {
			return option.Label
		}
		if pool, stat, _ := side.book.PoolOrStatCalled(c.Sweep); pool != nil {
			return pool.Label
		} else if stat != nil {
			return stat.Label
		}
	}
	return c.Sweep
}

// Standing is how long everything takes to fill under one ruleset.
type Standing struct {
	*Side
	// Longest leaves out the pools that never fill, and is nil if no other was played. Who and Pool say whose wait that is.
	Longest   *forecast.When
	Who, Pool string
	// Unfilled are those with a pool that never fills, or not as far ahead as was looked.
	Unfilled []string
}

// Standings has the order of the rulesets.
func (c *Comparison) Standings() []Standing {
	return lists.Map(c.Rulesets, func(side *Side) Standing {
		standing := Standing{Side: side}
		for _, result := range side.Pools {
			switch wait := result.Full; {
			case wait == nil:
			case wait.Outcome != forecast.Happens:
				standing.Unfilled = lists.Union(standing.Unfilled, []string{result.who()})
			case standing.Longest == nil || *wait.In > *standing.Longest.In:
				standing.Longest, standing.Who, standing.Pool = wait, result.who(), side.book.LabelOf(result.Pool)
			}
		}
		if standing.Longest != nil && standing.Longest.Now() && len(standing.Unfilled) > 0 {
			standing.Longest = nil
		}
		return standing
	})
}
