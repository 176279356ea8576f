// Package site makes a ruleset into a static site. The site depends on the ruleset's
// text and options alone: it has no script, no clock and nothing of a campaign.
package site

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"html/template"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Site is the files of one folder.
type Site []File

type File struct {
	Name    string
	Content []byte
}

//go:embed templates/*.html
var written embed.FS

//go:embed style.css
var style []byte

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"capital": phrase.Capital,
		"made":    made,
		"next":    func(i int) int { return i + 1 },
		// Package chart escapes the text that it draws.
		"svg":    func(panel chart.Panel) template.HTML { return template.HTML(panel.SVG()) },
		"swatch": func(key int) template.HTML { return template.HTML(chart.Swatch(key)) },
	}).ParseFS(written, "templates/*.html"))
})

// contents is all that the pages and the feed are made from.
type contents struct {
	ID, Name, Author string
	Today            *edition
	// Versions and Decisions have the newest first. A file with no versions has one, with no ID.
	Versions  []*edition
	Decisions []*decision
	// Files are the ruleset's own and then the house rules that it extends.
	Files Site
	// Builtin rules need no file to be played. Extended names them if their file only extends them.
	Builtin  bool
	Extended string
}

// edition is the rules at one version.
type edition struct {
	ruleset.Version
	Reference ruletext.Reference
	// Adopt is what follows "recoup adopt" to play it.
	Adopt string
	// Chosen tells the options that are not at their defaults, or is "".
	Chosen  string
	Current bool
	// Change is nil for the first version of rules that build on no others.
	Change    *change
	Decisions []*decision
}

func (e *edition) Page() string {
	if e.ID == "" {
		return "index.html"
	}
	return "version-" + e.ID + ".html"
}

func (e *edition) Anchor() string { return "version-" + cmp.Or(e.ID, "only") }
func (e *edition) Title() string  { return cmp.Or(e.Name, e.ID, e.Reference.Name) }

// SharedReason is the one reason given for all of several decisions, or "".
func (e *edition) SharedReason() string {
	if len(e.Decisions) < 2 || slices.ContainsFunc(e.Decisions, func(d *decision) bool { return d.Reason != e.Decisions[0].Reason }) {
		return ""
	}
	return e.Decisions[0].Reason
}

// New makes the site on which a book is today's rules.
func New(ctx context.Context, book *ruleset.Book) (Site, error) {
	book, err := selfContained(book)
	if err != nil {
		return nil, err
	}
	origin := book.Lineage[0]
	c := &contents{ID: cmp.Or(origin.ID, origin.Name), Name: cmp.Or(origin.Name, origin.File), Builtin: origin.Builtin}
	c.Author = cmp.Or(origin.Source, c.Name)
	c.readFiles(book)
	c.Today = c.edition(book)
	if err := c.readVersions(ctx, book); err != nil {
		return nil, err
	}
	if err := c.readDecisions(ctx, book); err != nil {
		return nil, err
	}
	return c.render()
}

func (c *contents) edition(book *ruleset.Book) *edition {
	e := &edition{Reference: ruletext.NewReference(book, ruletext.GM)}
	e.Version = lists.Find(book.Lineage[0].Versions, func(v ruleset.Version) bool { return v.ID == book.Text[0].Version })
	e.Adopt, e.Chosen = withOptions(c.nameOf(book), book)
	return e
}

// readVersions shows each with its own default options, so that a changed default counts as a change.
func (c *contents) readVersions(ctx context.Context, today *ruleset.Book) error {
	before := beneath(today.Text)
	ids := ruleset.IDs(today.Lineage[0].Versions)
	if len(ids) == 0 {
		ids = []string{""}
	}
	for _, id := range ids {
		book, err := at(today.Text, id).Open(nil)
		if err = cmp.Or(err, forecast.Cancelled(ctx)); err != nil {
			return err
		}
		e := c.edition(book)
		e.Current = id == c.Today.ID
		if before != nil {
			if e.Change, err = newChange(ctx, before, book); err != nil {
				return err
			}
		}
		before, c.Versions = book, append(c.Versions, e)
	}
	slices.Reverse(c.Versions)
	return nil
}

// at gives the files at a version, with these proposals and no others.
func at(text ruleset.Text, version string, proposals ...string) ruleset.Text {
	text = slices.Clone(text)
	text[0].Version, text[0].Proposals = version, proposals
	return text
}

// page is what one HTML file is drawn from.
type page struct {
	*contents
	File, Title, template string
	// Edition is set on a page that is a reference.
	Edition *edition
}

func (c *contents) render() (Site, error) {
	pages := []page{
		{c, "index.html", "Today’s rules", "today", c.Today},
		{c, "changes.html", "What changed", "changes", nil},
		{c, "decisions.html", "Decisions", "decisions", nil},
	}
	for _, e := range c.Versions {
		if e.ID != "" {
			pages = append(pages, page{c, e.Page(), phrase.Capital(e.Title()), "version", e})
		}
	}
	var made Site
	for _, p := range pages {
		var html bytes.Buffer
		if err := templates().ExecuteTemplate(&html, p.template, p); err != nil {
			return nil, err
		}
		made = append(made, File{p.File, html.Bytes()})
	}
	feed, err := c.feed()
	return slices.Concat(made, Site{{"feed.xml", feed}, {"style.css", style}}, c.Files), err
}
