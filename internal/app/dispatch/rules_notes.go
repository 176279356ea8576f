package dispatch

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// sideEffects tells what a decision does that its maker may not have meant, from the rules without and with its change.
func sideEffects(decision ruleset.Decision, before, after *ruleset.Book) (notes []string) {
	if decision.Status == ruleset.Proposed && diff.Same(before, after) {
		notes = append(notes, "This changes no rule, so there is nothing to try.")
	}
	for _, warning := range after.OwnWarnings() {
		if !slices.ContainsFunc(before.Warnings, func(old ruleset.Problem) bool { return old.Message == warning.Message }) {
			notes = append(notes, "Warning: "+warning.Message+".")
		}
	}
	standing, changed := before.Entries(), after.Text[0].ChangedBy(decision.ID)
	for _, now := range after.Entries() {
		i := slices.IndexFunc(standing, func(e ruleset.Entry) bool { return e.Heading() == now.Heading() })
		switch {
		case decision.Status == ruleset.Proposed && i < 0 && now.Collection != "":
			notes = append(notes, newEntry(now, standing))
		case decision.Status == ruleset.Accepted && i >= 0 && standing[i].Why() != "" && now.Why() == "":
			notes = append(notes, "The rules no longer say “"+standing[i].Why()+"”, which explained what has changed.")
		case decision.Status == ruleset.Accepted && i >= 0 && now.Why() != "" && now.Why() == standing[i].Why() &&
			slices.Contains(changed, now.Heading()):
			notes = append(notes, "The changed rule keeps its reason, “"+now.Why()+"”, so check that it still fits. To reword it, edit "+
				"[version."+decision.Version+"."+now.Heading()+"].")
		}
	}
	return notes
}

// newEntry is there because a mistyped id is no fault: it declares something new.
func newEntry(entry ruleset.Entry, others []ruleset.Entry) string {
	alike := lists.Filter(others, func(other ruleset.Entry) bool { return other.Collection == entry.Collection })
	known := lists.Map(alike, func(other ruleset.Entry) string { return other.ID })
	note := "This adds a new " + entry.Collection + ", “" + entry.ID + "”."
	if near := usererror.Nearest(entry.ID, known); near != "" {
		note += " Did you mean to change “" + near + "”?"
	}
	return note
}

// topicOf gives the first pool that the changes touch.
func topicOf(book *ruleset.Book, changes []ruleset.Setting) string {
	for _, change := range changes {
		name := strings.ToLower(change.Name)
		for _, pool := range book.Pools {
			restores := func(rule *ruleset.Rule) bool {
				return rule.Pool == pool.ID && strings.HasPrefix(name, "rule."+rule.ID+".")
			}
			named := strings.HasSuffix(name, ".pool") && strings.EqualFold(change.Value, pool.ID)
			if named || strings.HasPrefix(name, "pool."+pool.ID+".") || slices.ContainsFunc(book.Recovery, restores) {
				return pool.Label
			}
		}
	}
	return "general"
}
