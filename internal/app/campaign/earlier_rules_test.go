package campaign_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestTheEarlierHouseRulesAreFoundInOldAndNewEntries(t *testing.T) {
	g := openCopy(t, addedMarks)
	earlier := func() (file ruleset.File) {
		g.check(g.Read(g.Context(), func(r *campaign.Reading) (err error) {
			file = r.EarlierHouseRules()
			return nil
		}))
		return file
	}
	g.play("option power_level=epic")
	g.want("before the present file", true, strings.Contains(earlier().Text, "must_parry"))

	const house = "format = 1\nextends = \"rm2\"\n[pool.db]\nmax = 5\n[stat.db]\nremove = true"
	g.request.Files = files.Upload{Name: "house.toml", Content: []byte(house)}
	for _, line := range []string{"remove Aria", "adopt house.toml", "option pp_once_a_day=on", "adopt rm2", "option pp_once_a_day=off"} {
		g.play(line)
	}
	g.want("after leaving it", ruleset.File{Name: "house.toml", Text: house}, earlier())
}
