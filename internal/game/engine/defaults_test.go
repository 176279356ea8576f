package engine_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

func TestDefaultsFollowAllThatTheyRead(t *testing.T) {
	const rules = `format = 1
extends = "rm2"
[option.bonus]
default = 0
[stat.rank]
default = 1
monster_default = 2
[stat.double]
default = "2 * rank + bonus"
[stat.clan]
choices = ["bear", "hare"]
[table.vigour]
rows = [["bear", 10], ["other", 0]]
[pool.grit]
max = "double + vigour(clan)"
[pool.spare]
max = "grit - 2"
optional = true
[condition.proud]
adds = { rank = 3 }
[condition.lucky]
adds = { spare = 7 }
`
	for _, c := range []struct {
		options, added, then string
		spare                int64
	}{
		{},
		{options: "bonus=5", spare: 5},
		{added: "rank=4", spare: 6},
		{added: "--monster", spare: 2},
		{added: "clan=bear", spare: 10},
		{added: "grit=9", spare: 7},
		{then: "mark Ann proud", spare: 6},
		{then: "mark Ann lucky", spare: 7},
		{then: "boost Ann Aid rank=1 --for 1h", spare: 2},
	} {
		state := start(t, rules, "new "+randomgame.House+" "+c.options, "add Ann hits=10 co_bonus=0 "+c.added)
		if c.then != "" {
			state, _ = must(t, state, c.then)
		}
		var spare int64
		if pool := state.Characters[0].Pool("spare"); pool != nil {
			spare = pool.Max
		}
		if spare != c.spare {
			t.Errorf("%+v: the maximum is %d", c, spare)
		}
	}
}
