package browser

import "strings"

// AwaitCommand returns once a command, as the log writes it, is the newest that was played.
func (table *Table) AwaitCommand(command string) {
	table.t.Helper()
	var newest string
	if !eventually(func() bool {
		newest = table.Post(table.Token, "log --last 1").Body
		return strings.Contains(newest, `"command":`+quoted(command))
	}) {
		table.t.Fatalf("the newest entry is not %s: %s", command, newest)
	}
}
