package ruleset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestALongTextIsRefusedOnlyAsNewInput(t *testing.T) {
	for form, limit := range map[string]int{
		`name = "%s"`:                         limits.RulesetLabel,
		`pool.hits.label = "%s"`:              limits.RulesetLabel,
		`pool.hits.aliases = ["hp", "%s"]`:    limits.RulesetLabel,
		`stat.race.choices = ["%s"]`:          limits.RulesetLabel,
		`version.one.name = "%s"`:             limits.RulesetLabel,
		`action.shout.do = [{ tell = "%s" }]`: limits.RulesetTell,
		`summary = "%s"`:                      limits.RulesetProse,
		`rule.hits-rest.source = "%s"`:        limits.RulesetProse,
	} {
		mustOpen(t, "house.toml", onRM2+fmt.Sprintf(form, strings.Repeat("ø", limit)))
		long := onRM2 + fmt.Sprintf(form, strings.Repeat("ø", limit+1))
		if _, err := openText("house.toml", long); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("the limit is %d", limit)) {
			t.Errorf("%s: got %.200v", form, err)
		}
		if problems := check(t, long); len(problems) != 1 || problems[0].Line != 3 {
			t.Errorf("%s: rules check gives %.200v", form, problems)
		}
		stored, err := ruleset.Gather("house.toml", files.Upload{Name: "house.toml", Content: []byte(long)}.FindRules)
		if err == nil {
			_, err = stored.Open(nil)
		}
		if err != nil {
			t.Errorf("%s: a campaign that holds it would not open: %.200v", form, err)
		}
	}
}
