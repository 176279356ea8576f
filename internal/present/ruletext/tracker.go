package ruletext

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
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
	return either(len(t.Topics) == 0, "No decisions are recorded for these rules.", "No decision fits that filter.")
}

type Version struct {
	ruleset.Version
	// Ruleset is the name of the file that holds it, and Inherited marks one that the tracker's own file extends.
	Ruleset   string `json:"ruleset"`
	Inherited bool   `json:"inherited,omitempty"`
	// Ours marks the version that the campaign plays, and Beneath one which that version builds on.
	Ours    bool `json:"ours,omitempty"`
	Beneath bool `json:"beneath,omitempty"`
}

type Decision struct {
	ruleset.Decision
	// Ruleset is the name of the file that holds it.
	Ruleset string `json:"ruleset"`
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
	version := maybe(either(d.Status == ruleset.Accepted, "landed in %s", "at %s"), d.Version)
	return strings.Join(lists.NonZero(version, d.Date), ", ")
}

// Filter narrows a tracker. An empty field lets everything through.
type Filter struct {
	Topic, Status string
	// Since is a version, or Ours. A decision that has no version yet is later than them all.
	Since string
}

// Ours stands for the version that the campaign plays.
const Ours = "ours"
