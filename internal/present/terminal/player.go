package terminal

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

// PlayerStatus is the party as Status shows it, and then what is known of the monsters.
func PlayerStatus(status view.PlayerStatus, inDetail bool) string {
	table := view.Status{Clock: status.Clock, Rules: status.Rules, Options: status.Options}
	for _, seen := range status.Party() {
		table.Characters = append(table.Characters, *seen.Character)
	}
	var text string
	if len(table.Characters) > 0 {
		text = Status(table, inDetail)
	}
	var rows [][]string
	for _, seen := range status.Monsters() {
		rows = append(rows, []string{Strong.Render(seen.Name), string(seen.Health)})
	}
	lines := Columns(rows)
	if status.Fight != nil {
		var turns []string
		for _, turn := range status.Fight.Order {
			if turn.Current {
				turn.Name = Strong.Render("[" + turn.Name + "]")
			}
			turns = append(turns, turn.Name)
		}
		lines = append(lines, "Turn order: "+strings.Join(turns, ", "))
	}
	return text + Lines(lines)
}
