package terminal

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

// StatBlock gives no lines for nil.
func StatBlock(block *view.StatBlock) []string {
	if block == nil {
		return nil
	}
	lines := []string{fmt.Sprintf("%s: %s %s, challenge %s", Strong.Render(block.Name), block.Size, block.Type, block.Challenge)}
	for _, line := range block.Lines {
		lines = append(lines, line.Label+": "+line.Text)
	}
	for _, section := range block.Sections {
		lines = append(lines, Strong.Render(section.Title))
		for _, entry := range section.Entries {
			text := "  " + entry.Name
			if entry.Uses != "" {
				text += " (" + entry.Uses + ")"
			}
			if entry.Text != "" {
				text += ": " + entry.Text
			}
			if entry.More {
				text += " " + Faint.Render("[more in the book]")
			}
			lines = append(lines, text)
		}
	}
	return lines
}
