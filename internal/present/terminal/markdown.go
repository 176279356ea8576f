package terminal

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

var (
	// markup is what Markdown would act on: anywhere, at the start of a line, or at the end of a heading.
	markup = regexp.MustCompile("[\\\\`*\\[\\]|~$]|^ ?[#>+=-]|^ ?\\d+[.)]|#$")
	// An underscore between two letters or digits is safe, and is left alone so that ids stay readable.
	underscores = regexp.MustCompile(`[\pL\pN]+(_[\pL\pN]+)+|_`)
	whitespace  = regexp.MustCompile(`\s+`)
	// Not every reader of Markdown takes a backslash before these.
	entities    = strings.NewReplacer("&", "&amp;", "<", "&lt;")
	linkEscapes = strings.NewReplacer("<", "%3C", ">", "%3E", " ", "%20")
	webLink     = regexp.MustCompile(`(?i)^https?://[^\pC]+$`)
)

// Markdown keeps a user's text from being read as Markdown or HTML. The result is one line, since a new line could start a block.
func Markdown(text string) string {
	text = strings.TrimSuffix(whitespace.ReplaceAllString(text, " "), " ")
	text = markup.ReplaceAllStringFunc(text, func(found string) string {
		return found[:len(found)-1] + `\` + found[len(found)-1:]
	})
	return entities.Replace(underscores.ReplaceAllStringFunc(text, func(found string) string {
		if found == "_" {
			return `\_`
		}
		return found
	}))
}

// markdownLink makes a link only of a web address.
func markdownLink(link string) string {
	switch {
	case link == "":
		return ""
	case webLink.MatchString(link):
		return ", <" + linkEscapes.Replace(link) + ">"
	}
	return ", " + Markdown(link)
}

func markdownTable(rows [][]string) []string {
	lines := lists.Map(rows, func(row []string) string { return "| " + strings.Join(lists.Map(row, Markdown), " | ") + " |" })
	return slices.Insert(lines, 1, "|"+strings.Repeat("---|", len(rows[0])))
}

// markdownParagraphs puts an empty line before each text.
func markdownParagraphs(texts ...string) []string { return prefixed("\n", lists.Map(texts, Markdown)) }
