package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Propose adds a decision that is yet to be made. Each change is named as its key is in a file, such as rule.pp-sleep.amount.
// Like Accept and Reject, it takes a file that is sound, and leaves it to ruleset.Check to judge the result.
func Propose(file ruleset.File, proposal ruleset.Decision, changes []ruleset.Setting) (string, error) {
	if slices.ContainsFunc(file.Origin().Decisions, func(d ruleset.Decision) bool { return d.ID == proposal.ID }) {
		return "", usererror.New(usererror.Conflict, "%s has a decision %s already: choose another id, or edit that one in the file",
			file.Name, usererror.Quote(proposal.ID))
	}
	var added sections
	head := added.headed("decision", proposal.ID)
	head.set("topic", proposal.Topic)
	head.set("status", string(ruleset.Proposed))
	head.set("version", proposal.Version)
	head.set("date", proposal.Date)
	head.set("summary", proposal.Summary)
	head.set("reason", proposal.Reason)
	head.set("link", proposal.Link)
	for _, change := range changes {
		parts := strings.Split(strings.ToLower(strings.TrimSpace(change.Name)), ".")
		if len(parts) < 2 || slices.Contains(parts, "") {
			return "", usererror.New(usererror.Invalid,
				"%s does not say what to change: give the heading and the key, as in rule.hits-rest.amount=2",
				usererror.Quote(change.Name))
		}
		heading, last := []string{"decision", proposal.ID, "change", parts[0]}, len(parts)-1
		// An id may hold dots of its own.
		if last > 1 {
			heading = append(heading, strings.Join(parts[1:last], "."))
		}
		table := added.headed(heading...)
		table.lines = append(table.lines, keyText(parts[last])+" = "+valueText(change.Value))
	}
	d := document{file.Text}
	d.add(added)
	return d.text, nil
}

var (
	bareValue = regexp.MustCompile(`^(true|false|0|-?[1-9]\d{0,9})$`)
	// piece is a quoted text, a word that may hold an apostrophe, or one sign.
	piece = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|\w[\w']*|\S`)
)

// valueText writes a value, a list or an inline table that was typed with its quotes or, as a shell leaves it, without.
func valueText(typed string) string {
	switch typed = strings.TrimSpace(typed); {
	case bareValue.MatchString(typed):
		return typed
	case strings.HasPrefix(typed, "[") && strings.HasSuffix(typed, "]"):
		return "[" + eachItem(typed, valueText) + "]"
	case strings.HasPrefix(typed, "{") && strings.HasSuffix(typed, "}") && strings.Contains(typed, "="):
		return "{ " + eachItem(typed, func(pair string) string {
			key, value, _ := strings.Cut(pair, "=")
			return keyText(unquoted(strings.TrimSpace(key))) + " = " + valueText(value)
		}) + " }"
	}
	return quoted(unquoted(typed))
}

// eachItem rewrites what stands between a pair of brackets. Commas in quotes or in inner brackets, as in max(1, level), part nothing.
func eachItem(bracketed string, write func(item string) string) string {
	var items []string
	inside, start, open := bracketed[1:len(bracketed)-1], 0, 0
	add := func(end int) {
		if item := strings.TrimSpace(inside[start:end]); item != "" {
			items = append(items, write(item))
		}
		start = end + 1
	}
	for _, at := range piece.FindAllStringIndex(inside, -1) {
		switch sign := inside[at[0]:at[1]]; {
		case strings.Contains("([{", sign):
			open++
		case strings.Contains(")]}", sign):
			open--
		case sign == "," && open <= 0:
			add(at[0])
		}
	}
	add(len(inside))
	return strings.Join(items, ", ")
}

// unquoted leaves alone a text that is not one string of TOML.
func unquoted(text string) string {
	var read struct{ Text string }
	if piece.FindString(text) != text || toml.Unmarshal([]byte("Text = "+text), &read) != nil {
		return text
	}
	return read.Text
}
