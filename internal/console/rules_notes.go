package console

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// sideEffects tells what a decision does that its maker may not have meant, from the rules without and with its change.
func sideEffects(decision rules.Decision, before, after *rules.Book) (notes []string) {
	if decision.Status == rules.Proposed && len(describe.Differences(before, after, describe.GM)) == 0 {
		notes = append(notes, "This changes no rule, so there is nothing to try.")
	}
	standing := before.Entries()
	for _, now := range after.Entries() {
		i := slices.IndexFunc(standing, func(e rules.Entry) bool { return e.Heading() == now.Heading() })
		switch {
		case decision.Status == rules.Proposed && i < 0 && now.Collection != "":
			notes = append(notes, newEntry(now, standing))
		case decision.Status == rules.Accepted && i >= 0 && standing[i].Why != "" && now.Why == "":
			notes = append(notes, "The rules no longer say “"+standing[i].Why+"”, which explained what has changed.")
		}
	}
	return notes
}

// newEntry is there because a mistyped id is no fault: it declares something new.
func newEntry(entry rules.Entry, others []rules.Entry) string {
	var known []string
	for _, other := range others {
		if other.Collection == entry.Collection {
			known = append(known, other.ID)
		}
	}
	note := "This adds a new " + entry.Collection + ", “" + entry.ID + "”."
	if near := refusal.Nearest(entry.ID, known); near != "" {
		note += " Did you mean to change “" + near + "”?"
	}
	return note
}

// topicOf gives the first pool that the changes touch.
func topicOf(book *rules.Book, changes []rules.Setting) string {
	for _, change := range changes {
		name := strings.ToLower(change.Name)
		for _, pool := range book.Pools {
			restores := func(rule *rules.Rule) bool {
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
