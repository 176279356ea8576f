package ruletext

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Tracker is the decisions of a ruleset and of those that it extends, in the order of their files.
type Tracker struct {
	Name string `json:"name"`
	// Topics and Versions are all that there are, whatever the filter.
	Topics    []string   `json:"topics"`
	Versions  []Version  `json:"versions"`
	Decisions []Decision `json:"decisions"`
}

// Empty is what to say in place of an empty list of decisions.
func (t Tracker) Empty() string {
	if len(t.Topics) == 0 {
		return "No decisions are recorded for these rules."
	}
	return "No decision fits that filter."
}

type Version struct {
	ID      string `json:"id"`
	Name    string `json:"name,omitempty"`
	Date    string `json:"date,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Ruleset is the name of the file that holds it, and Inherited marks one that the tracker's own file extends.
	Ruleset   string `json:"ruleset"`
	Inherited bool   `json:"inherited,omitempty"`
	// Ours marks the version that the campaign plays, and Beneath one which that version builds on.
	Ours    bool `json:"ours,omitempty"`
	Beneath bool `json:"beneath,omitempty"`
}

type Decision struct {
	ID string `json:"id"`
	// Ruleset is the name of the file that holds it.
	Ruleset string         `json:"ruleset"`
	Topic   string         `json:"topic"`
	Status  ruleset.Status `json:"status"`
	Date    string         `json:"date,omitempty"`
	Summary string         `json:"summary"`
	Reason  string         `json:"reason,omitempty"`
	Link    string         `json:"link,omitempty"`
	// Verdict is why it was accepted or rejected, and VerdictLink where.
	Verdict     string `json:"verdict,omitempty"`
	VerdictLink string `json:"verdict_link,omitempty"`
	// Version is where it landed or, if it did not, where it was discussed.
	Version string `json:"version,omitempty"`
	// Try is a name for adopt and rules diff that plays its change, if it carries one.
	Try string `json:"try,omitempty"`
	// Trying marks a change that the campaign plays.
	Trying bool `json:"trying,omitempty"`
	// InPlay marks one that the campaign's version includes, so that trying it would be a step back.
	InPlay bool `json:"in_play,omitempty"`
}

// Untried names the rules that Try builds on; "" is the campaign's own.
func (d Decision) Untried() string { return strings.TrimSuffix(d.Try, "+"+d.ID) }

// Place reads "landed in draft-3, 2019-06".
func (d Decision) Place() string {
	var parts []string
	if d.Version != "" && d.Status == ruleset.Accepted {
		parts = append(parts, "landed in "+d.Version)
	} else if d.Version != "" {
		parts = append(parts, "at "+d.Version)
	}
	if d.Date != "" {
		parts = append(parts, d.Date)
	}
	return strings.Join(parts, ", ")
}

// Filter narrows a tracker. An empty field lets everything through.
type Filter struct {
	Topic, Status string
	// Since is a version, or Ours. A decision that has no version yet is later than them all.
	Since string
}

// Ours stands for the version that the campaign plays.
const Ours = "ours"
