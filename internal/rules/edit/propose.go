package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Propose adds a decision that is yet to be made. Each change is named as its key is in a file, such as rule.pp-sleep.amount.
// Like Accept and Reject, it takes a file that is sound, and leaves it to rules.Check to judge the result.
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
	listItem  = regexp.MustCompile(`"[^"]*"|[^,\s](?:[^,]*[^,\s])?`)
)

// valueText writes a value that was typed with its quotes or, as a shell leaves it, without.
func valueText(typed string) string {
	typed = strings.TrimSpace(typed)
	switch {
	case bareValue.MatchString(typed):
		return typed
	case strings.HasPrefix(typed, "[") && strings.HasSuffix(typed, "]"):
		items := listItem.FindAllString(typed[1:len(typed)-1], -1)
		for i, item := range items {
			items[i] = quoted(unquoted(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return quoted(unquoted(typed))
}

func unquoted(text string) string {
	if len(text) > 1 && text[0] == '"' && strings.Index(text[1:], `"`) == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}
