package site

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

type decision struct {
	ruleset.Decision
	Anchor string
	// Inherited names the extended ruleset that holds it, or is "".
	Inherited string
	// Later is true if it was accepted into a later version than today's, and so is not in play.
	Later bool
	// Edition is its version, if the site has that.
	Edition *edition
	// Change is nil if it carries none.
	Change *change
	// Try is what follows "recoup adopt" to play a change that is in no version.
	Try string
}

// readDecisions puts the ruleset's own first, and of each file's the latest first. A version lists its own in the file's order.
func (c *contents) readDecisions(ctx context.Context, today *ruleset.Book) error {
	for layer, origin := range today.Lineage {
		var decisions []*decision
		for _, recorded := range origin.Decisions {
			// The site has no page for a later version of the rules that it extends.
			if layer > 0 && origin.IsLater(recorded) {
				continue
			}
			d := &decision{Decision: recorded, Anchor: recorded.ID, Later: recorded.Status == ruleset.Accepted && origin.IsLater(recorded)}
			decisions = append(decisions, d)
			if layer > 0 {
				// No id holds a dot, so this is no other decision's.
				d.Inherited, d.Anchor = cmp.Or(origin.Name, origin.File), fmt.Sprintf("%s.%d", d.ID, layer)
			} else if err := c.place(ctx, d, today.Text); err != nil {
				return err
			}
		}
		slices.Reverse(decisions)
		slices.SortStableFunc(decisions, func(a, b *decision) int { return cmp.Compare(b.Date, a.Date) })
		c.Decisions = append(c.Decisions, decisions...)
	}
	return nil
}

// place links a decision with its version, and works out what its change does.
func (c *contents) place(ctx context.Context, d *decision, text ruleset.Text) error {
	i := slices.IndexFunc(c.Versions, func(e *edition) bool { return e.ID == d.Version })
	if i >= 0 && d.Version != "" {
		d.Edition = c.Versions[i]
	}
	landed := d.Status == ruleset.Accepted && d.Edition != nil
	if landed {
		d.Edition.Decisions = append(d.Edition.Decisions, d)
	}
	switch {
	case !d.HasChange:
		return nil
	case landed && i+1 < len(c.Versions):
		return c.layOn(ctx, d, text, c.Versions[i+1].ID)
	case landed:
		return c.layOn(ctx, d, text, "")
	}
	return c.layOn(ctx, d, text, c.Today.ID, cmp.Or(d.Version, c.Today.ID))
}

// layOn shows a decision's change on the first of some versions that it alters or, failing that, the last that it fits.
// It may fit none: an accepted change can need what else came with its version.
func (c *contents) layOn(ctx context.Context, d *decision, text ruleset.Text, versions ...string) error {
	for _, version := range versions {
		before, err := at(text, version).Open(nil)
		if err != nil {
			continue
		}
		after, err := at(text, version, d.ID).OpenStrictly(nil)
		if err != nil {
			continue
		}
		if d.Change, err = newChange(ctx, before, after); d.Status != ruleset.Accepted {
			d.Change.tense = onlyProposed
		}
		if err != nil || len(d.Change.Differences) > 0 {
			// Trying it on an older version would lose what has been decided since.
			if version == c.Today.ID && (d.Status != ruleset.Accepted || d.Edition == nil) {
				d.Try = c.nameOf(after)
			}
			return err
		}
	}
	return nil
}

// nameOf is what a reader who has the site's files calls a book.
func (c *contents) nameOf(book *ruleset.Book) string {
	file := book.Text[0]
	if !file.Builtin {
		file.Name = c.Files[0].Name
	}
	return file.Reference()
}

// Open lists the ruleset's own proposals that are yet to be decided.
func (c *contents) Open() []*decision { return lists.Filter(c.Decisions, (*decision).isOpen) }

func (d *decision) isOpen() bool { return d.Status == ruleset.Proposed && d.Inherited == "" }

type decisionGroup struct {
	Title     string
	Decisions []*decision
}

// Groups divides the decisions into the open, the decided, the later and those of each extended ruleset.
func (c *contents) Groups() []decisionGroup {
	groups := []decisionGroup{{Title: "Open proposals"}, {Title: "Decided"}, {Title: "Accepted for later versions, and not in play"}}
	for _, d := range c.Decisions {
		i := 1
		if d.isOpen() {
			i = 0
		} else if d.Later {
			i = 2
		} else if title := "From " + d.Inherited; d.Inherited != "" {
			if groups[len(groups)-1].Title != title {
				groups = append(groups, decisionGroup{Title: title})
			}
			i = len(groups) - 1
		}
		groups[i].Decisions = append(groups[i].Decisions, d)
	}
	return slices.DeleteFunc(groups, func(group decisionGroup) bool { return len(group.Decisions) == 0 })
}
