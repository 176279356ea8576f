package site

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// undated stands in for a date, which Atom requires. Today's would make old news look new at each publishing.
const undated = "2000-01-01"

// Nobody knows yet where the site will be, so links are relative, and a reader resolves them against the feed's own
// address. For the same reason there is no link to "self", which is of use only if it is absolute.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated string      `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	ID      string     `xml:"id"`
	Title   string     `xml:"title"`
	Updated string     `xml:"updated"`
	Links   []atomLink `xml:"link"`
	Summary *atomHTML  `xml:"summary"`
}

type atomHTML struct {
	Type   string `xml:"type,attr"`
	Markup string `xml:",chardata"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

func (c *contents) feed() ([]byte, error) {
	feed := atomFeed{ID: c.id(), Title: c.Name, Author: c.Author, Links: links("index.html", "")}
	for i, e := range c.Versions {
		lines := []string{e.Summary}
		if e.Change == nil {
			lines[0] = e.Reference.Summary
		}
		feed.Entries = append(feed.Entries, atomEntry{
			ID: c.id("version", e.ID), Title: e.Reference.Name, Updated: updated(c.Versions[i:]),
			Links: links("changes.html#"+e.Anchor(), e.Link), Summary: paragraphs(append(lines, e.Change.lines()...)),
		})
	}
	for _, d := range c.Decisions {
		// With the status in its id, a proposal is news again when it is decided.
		status, lines := string(d.Status), d.Change.lines()
		if d.Status == ruleset.Rejected && len(lines) > 0 {
			lines = append([]string{"It is not part of the rules. As it was proposed:"}, lines...)
		}
		title := phrase.Capital(status)
		if d.Later {
			title += " for " + d.Edition.Title()
		}
		if d.Inherited != "" {
			title += " in " + d.Inherited
		}
		verdict := d.Verdict
		if verdict != "" {
			verdict = "Verdict: " + verdict
		}
		feed.Entries = append(feed.Entries, atomEntry{
			ID: c.id("decision", d.Anchor, status), Title: title + ": " + d.Summary,
			Updated: dayOf(d.Date).Format(time.RFC3339), Links: links("decisions.html#"+d.Anchor, cmp.Or(d.VerdictLink, d.Link)),
			Summary: paragraphs(append([]string{d.Reason, verdict}, lines...)),
		})
	}
	slices.SortStableFunc(feed.Entries, func(a, b atomEntry) int { return strings.Compare(b.Updated, a.Updated) })
	feed.Updated = feed.Entries[0].Updated
	text, err := xml.MarshalIndent(feed, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

// paragraphs gives nil if every line is empty. It is HTML because readers may run the lines of plain text together.
func paragraphs(lines []string) *atomHTML {
	escaped := lists.Map(lists.NonZero(lines...), html.EscapeString)
	if len(escaped) == 0 {
		return nil
	}
	return &atomHTML{"html", "<p>" + strings.Join(escaped, "</p><p>") + "</p>"}
}

func links(page, discussion string) []atomLink {
	if discussion == "" {
		return []atomLink{{"alternate", page}}
	}
	return []atomLink{{"alternate", page}, {"related", discussion}}
}

// id comes from the file's own id, so it is unique and survives a new name (RFC 4287, 4.2.6).
func (c *contents) id(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("recoup:"+c.ID+"/"+strings.Join(parts, "/"))).URN()
}

// updated is for the first of some versions, after which come the older ones. It is the day of that version's last
// decision, and a second for each step up to it, so that one more on the same day is news too and sorts last.
func updated(versions []*edition) string {
	last, steps := versions[0].Date, len(versions)-1
	for _, d := range versions[0].Decisions {
		last = max(last, d.Date)
	}
	for _, e := range versions {
		steps += len(e.Decisions)
	}
	return dayOf(last).Add(time.Duration(steps) * time.Second).Format(time.RFC3339)
}

// dayOf takes a year or a month for its first day.
func dayOf(date string) time.Time {
	year, month, day := 0, 1, 1
	_, _ = fmt.Sscanf(cmp.Or(date, undated), "%d-%d-%d", &year, &month, &day)
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
}
