package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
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

// VersionIDs has each once, for a filter to choose from.
func (t Tracker) VersionIDs() (ids []string) {
	for _, version := range t.Versions {
		ids = append(lists.Without(ids, version.ID), version.ID)
	}
	return ids
}

// OwnFirst gives the decisions of the ruleset's own file before those of each that it extends.
func (t Tracker) OwnFirst() (decisions []Decision) {
	for _, file := range slices.Backward(slices.Compact(lists.Map(t.Decisions, func(d Decision) string { return d.Ruleset }))) {
		decisions = append(decisions, lists.Filter(t.Decisions, func(d Decision) bool { return d.Ruleset == file })...)
	}
	return decisions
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
	return strings.Join(lists.NonZero(version, onlyIf(d.Date != d.Version, d.Date)), ", ")
}

// Filter narrows a tracker. An empty field lets everything through.
type Filter struct {
	Topic, Status string
	// Since is a version, or Ours. A decision that has no version yet is later than them all.
	Since string
}

// Ours stands for the version that the campaign plays.
const Ours = "ours"

// History is what a tracker is made from.
type History struct {
	Book *ruleset.Book
	// Name is what the book is called in a command, without a version.
	Name string
	// Played is the campaign's rules, or nil.
	Played *ruleset.Book
	// Open finds rules by a name, as adopt would.
	Open func(name string) (*ruleset.Book, error)
}

func (h History) Tracker(filter Filter) (Tracker, error) {
	name := cmp.Or(h.Book.Lineage[0].Name, h.Book.Name)
	tracker := Tracker{Name: name, Topics: []string{}, Versions: []Version{}, Decisions: []Decision{}}
	for i, origin := range slices.Backward(h.Book.Lineage) {
		tracker.Versions = append(tracker.Versions, h.versions(origin, i > 0)...)
		for _, decision := range origin.Decisions {
			tracker.Topics = lists.Union(tracker.Topics, []string{decision.Topic})
		}
	}
	if err := h.check(filter, tracker); err != nil {
		return Tracker{}, err
	}
	for _, origin := range slices.Backward(h.Book.Lineage) {
		for _, d := range origin.Decisions {
			if h.passes(filter, origin, d) {
				tracker.Decisions = append(tracker.Decisions, Decision{d, origin.File, h.try(origin, d), h.trying(d), h.inPlay(origin, d)})
			}
		}
	}
	return tracker, nil
}

func (h History) versions(origin ruleset.Origin, inherited bool) (versions []Version) {
	played := h.played(origin)
	for _, v := range origin.Versions {
		version := Version{Version: v, Ruleset: origin.File, Inherited: inherited}
		if played.Version == v.ID {
			// The campaign's own version is that of the topmost of its files to have any.
			top := slices.IndexFunc(h.Played.Text, func(file ruleset.File) bool { return file.Version != "" })
			version.Ours = played.Name == h.Played.Text[top].Name
			version.Beneath = !version.Ours
		}
		versions = append(versions, version)
	}
	return versions
}

func (h History) trying(d ruleset.Decision) bool {
	tries := func(file ruleset.File) bool { return slices.Contains(file.Proposals, d.ID) }
	return h.Played != nil && slices.ContainsFunc(h.Played.Text, tries)
}

// played gives the campaign's copy of a file, or the zero File.
func (h History) played(origin ruleset.Origin) ruleset.File {
	if h.Played == nil {
		return ruleset.File{}
	}
	return lists.Find(h.Played.Text, func(file ruleset.File) bool { return file.Name == origin.File && file.Builtin == origin.Builtin })
}

func (h History) check(filter Filter, tracker Tracker) error {
	statuses, versions := lists.Strings(ruleset.Statuses), ruleset.IDs(tracker.Versions)
	switch since := strings.ToLower(filter.Since); {
	case filter.Status != "" && !slices.Contains(statuses, strings.ToLower(filter.Status)):
		return usererror.Unknown("status", filter.Status, statuses)
	case filter.Topic != "" && !slices.ContainsFunc(tracker.Topics, func(topic string) bool { return h.isTopic(filter.Topic, topic) }):
		return usererror.Unknown("topic", filter.Topic, tracker.Topics)
	case since == "" || slices.Contains(versions, since):
	case since != Ours:
		return usererror.Unknown("version", filter.Since, append(versions, Ours))
	case !slices.ContainsFunc(tracker.Versions, func(version Version) bool { return version.Ours || version.Beneath }):
		return usererror.New(usererror.NotFound, "no campaign here plays a version of %s, so name one: %s",
			tracker.Name, usererror.Hint("", versions))
	}
	return nil
}

// isTopic lets "pp" find the topic "power points".
func (h History) isTopic(word, topic string) bool {
	pool, _ := h.Book.PoolCalled(word)
	return engine.Fold(word) == engine.Fold(topic) || (pool != nil && pool.Answers(topic))
}

func (h History) passes(filter Filter, origin ruleset.Origin, d ruleset.Decision) bool {
	versions, since := ruleset.IDs(origin.Versions), strings.ToLower(filter.Since)
	switch {
	case filter.Topic != "" && !h.isTopic(filter.Topic, d.Topic),
		filter.Status != "" && !strings.EqualFold(filter.Status, string(d.Status)):
		return false
	case since == "" || d.Version == "":
		return true
	case since == Ours && !slices.Contains(versions, since):
		since = h.played(origin).Version
	case h.fileWith(since) != origin.File:
		return false
	}
	return slices.Contains(versions, since) && slices.Index(versions, d.Version) > slices.Index(versions, since)
}

// fileWith names the topmost file that has a version, since a designer's draft-1 may build on somebody else's.
func (h History) fileWith(version string) string {
	has := func(origin ruleset.Origin) bool { return slices.Contains(ruleset.IDs(origin.Versions), version) }
	return lists.Find(h.Book.Lineage, has).File
}

func (h History) inPlay(origin ruleset.Origin, d ruleset.Decision) bool {
	return h.played(origin).Name != "" && h.Played.Includes(d.ID)
}

// try prefers to lay the change on the campaign's own rules. Failing that, it
// takes the latest version, up to the decision's own, that the change alters.
func (h History) try(origin ruleset.Origin, d ruleset.Decision) string {
	if !d.HasChange {
		return ""
	}
	change := "+" + d.ID
	if h.played(origin).Name != "" && !h.inPlay(origin, d) {
		if _, err := h.Open(change); err == nil {
			return change
		}
	}
	name, versions := h.Name, ruleset.IDs(origin.Versions)
	if origin.Builtin {
		name = origin.File
	} else if origin.File != h.Book.Lineage[0].File {
		versions = nil
	}
	const mostTried = 3
	last := slices.Index(versions, d.Version)
	for i := last; i >= 0 && i > last-mostTried; i-- {
		at := name + "@" + versions[i]
		if before, err := h.Open(at); err == nil {
			if after, err := h.Open(at + change); err == nil && !diff.Same(before, after) {
				return at + change
			}
		}
	}
	if last >= 0 {
		name += "@" + d.Version
	}
	return name + change
}
