package browser

import "github.com/recoup-rpg/recoup/internal/app/dispatch"

// AwaitCommand returns once a command, as the log writes it, is the newest that was played.
func (table *Table) AwaitCommand(command string) {
	table.t.Helper()
	var newest string
	if !eventually(func() bool {
		entries := table.Do("log --last 1").(dispatch.Log).Entries
		newest = entries[len(entries)-1].Command
		return newest == command
	}) {
		table.t.Fatalf("the newest command is %s, not %s", newest, command)
	}
}
