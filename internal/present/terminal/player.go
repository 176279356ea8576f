package terminal

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// PlayerStatus is the party as Status shows it, and then what is known of the monsters.
func PlayerStatus(status view.PlayerStatus, inDetail bool) string {
	table := view.Status{Clock: status.Clock, Rules: status.Rules, Options: status.Options}
	table.Characters = lists.Map(status.Party(), func(seen view.Seen) view.Character { return *seen.Character })
	var text string
	if len(table.Characters) > 0 {
		text = Status(table, inDetail)
	}
	lines := Columns(lists.Map(status.Monsters(), func(m view.Seen) []string { return []string{Strong.Render(m.Name), string(m.Health)} }))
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
