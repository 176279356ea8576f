package publish

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/recoup-rpg/recoup/internal/phrase"
)

// undated stands in for a date, which Atom requires. Today's would make old news look new at each publishing.
const undated = "2000-01-01"

// The feed's links are relative, since nobody knows yet where the site will be.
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
	Summary string     `xml:"summary,omitempty"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

func (c *contents) feed() ([]byte, error) {
	feed := atomFeed{ID: c.id(), Title: c.Name, Author: c.Author, Links: []atomLink{{"alternate", "index.html"}, {"self", "feed.xml"}}}
	for _, e := range c.Versions {
		lines := []string{e.Reference.Summary}
		if e.Change != nil {
			for _, difference := range e.Change.Differences {
				lines = append(lines, "- "+difference.String())
			}
		}
		feed.Entries = append(feed.Entries, atomEntry{
			c.id("version", e.ID), e.Reference.Name, timestamp(e.Date), links("changes.html#"+e.Anchor(), e.Link),
			strings.TrimSpace(strings.Join(lines, "\n")),
		})
	}
	for _, d := range c.Decisions {
		// With the status in its id, a proposal is news again when it is decided.
		feed.Entries = append(feed.Entries, atomEntry{
			c.id("decision", d.Anchor, string(d.Status)), phrase.Capital(string(d.Status)) + ": " + d.Summary, timestamp(d.Date),
			links("decisions.html#"+d.Anchor, d.Link), d.Reason,
		})
	}
	slices.SortStableFunc(feed.Entries, func(a, b atomEntry) int { return strings.Compare(b.Updated, a.Updated) })
	feed.Updated = feed.Entries[0].Updated
	text, err := xml.MarshalIndent(feed, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}

func links(page, discussion string) []atomLink {
	if discussion == "" {
		return []atomLink{{"alternate", page}}
	}
	return []atomLink{{"alternate", page}, {"related", discussion}}
}

// id lasts for as long as the ruleset keeps its name.
func (c *contents) id(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("recoup:"+c.Name+"/"+strings.Join(parts, "/"))).URN()
}

// timestamp takes a year or a month for its first day.
func timestamp(date string) string {
	year, month, day := 0, 1, 1
	_, _ = fmt.Sscanf(cmp.Or(date, undated), "%d-%d-%d", &year, &month, &day)
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Format(time.RFC3339)
}
