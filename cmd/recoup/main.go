// Command recoup is the recovery engine and table-side tracker for tabletop role-playing games.
package main

import (
	"os"

	"github.com/recoup-rpg/recoup/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
