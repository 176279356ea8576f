package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type version struct {
	Version        string `json:"version"`
	CampaignFormat int    `json:"campaign_format"`
	RulesetFormat  int    `json:"ruleset_format"`
	Go             string `json:"go"`
}

// thisVersion takes the version that the Go toolchain recorded, from the module or from git.
func thisVersion() version {
	v := version{"(devel)", campaign.Format, ruleset.Format, runtime.Version()}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		v.Version = build.Main.Version
	}
	return v
}

func (v version) Text() string {
	return fmt.Sprintf("recoup %s (campaign format %d, ruleset format %d, %s)\n", v.Version, v.CampaignFormat, v.RulesetFormat, v.Go)
}
