package command

import (
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

var fileVerbs = []*Verb{
	{
		Name: "import", Args: "FILE...", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotFile},
		Says: "Import from $1+", Bestiary: true, Players: true, Slow: true,
		Summary: "Add characters from a spreadsheet, or from D&D Beyond", Example: "import party.csv",
		Details: "FILE is CSV or .xlsx, with a row for each character under headings such as Name, Max Hits and Level. " +
			"In fifth edition it may be D&D Beyond's PDF or JSON. What is not used is listed. " +
			"If any cell or file is bad, nobody is added. A player's own PDF or JSON waits until the GM accepts it.",
		Flags: []Flag{
			{Name: "sheet", Value: "NAME", Summary: "the sheet of an .xlsx file (the first with characters if left out)"},
			{Name: "encoding", Value: "NAME", Summary: "for a CSV file that is not UTF-8, such as windows-1252"},
			{Name: "monster", Summary: "add them as monsters"},
			{Name: "bestiary", Summary: "keep them in the bestiary; every row that can be read is taken, and the others are listed"},
			{Name: "remedies",
				Summary: "read a list of herbs, potions and spells, with a row to each and the effects of remedy as headings"},
			{Name: "update", Summary: "change the maxima and stats of those who are here; they keep their wounds, and no monster is added"},
			{Name: "current", Summary: "update, and take the file's current values too, in place of the wounds that they have now"},
			{Name: "as", Value: "NAME", Summary: "what a character from D&D Beyond is called in the campaign"},
		},
		build: buildImport,
	},
	{
		Name: "accept", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Says:    "The uploaded sheet is accepted for $1+",
		Summary: "Take the figures that a player has uploaded", Example: "accept Aria",
		Details: "The character keeps its name and its wounds. With --dry-run it shows what would change.",
		Flags:   []Flag{{Name: "current", Summary: "take the file's current values and conditions too"}},
		build: func(b *binder) engine.Action {
			return engine.AnswerUpload{Who: b.whoOf(b.Args), Accept: true, Current: b.Has("current")}
		},
	},
	{
		Name: "decline", Args: "WHO", Least: 1, Most: Unbounded, Changes: true, Slots: []Slot{SlotWho},
		Says:    "The uploaded sheet is declined for $1+",
		Summary: "Drop the figures that a player has uploaded", Example: "decline Aria",
		build: func(b *binder) engine.Action { return engine.AnswerUpload{Who: b.whoOf(b.Args)} },
	},
	{
		Name: "export", Args: "FILE", Least: 1, Most: 1, Slots: []Slot{SlotFile},
		Summary: "Write the characters to a spreadsheet that import reads", Example: "export party.xlsx",
		Details: "FILE ends in .csv or .xlsx. It gets names, stats, maxima without boosts and points taken, for hidden monsters too; " +
			"only backup keeps the rest.",
		Flags: []Flag{{Name: "overwrite", Summary: "replace the file if it exists"}},
	},
	{
		Name: "backup", Args: "FILE", Least: 1, Most: 1, Slots: []Slot{SlotFile},
		Summary: "Copy the campaign, also while others write to it", Example: "backup before-the-dragon.recoup",
		Details: "The copy is a whole campaign: open it with --file. An existing file is never overwritten.",
	},
	{
		Name: "restore", Args: "BACKUP", Least: 1, Most: 1, Slots: []Slot{SlotFile},
		Summary: "Go back to a backup, and keep the campaign that it replaces", Example: "restore before-the-dragon.recoup",
		Details: "It is safe after a crash, while the table is served, and when the campaign is missing or damaged. " +
			"Daily backups are in the folder recoup-backups. Revoked links stay revoked.",
	},
	{
		Name: "run", Args: "FILE...", Least: 1, Most: Unbounded, Slots: []Slot{SlotFile},
		Flags:   []Flag{{Name: "quiet", Summary: "print only failed checks and the count"}},
		Summary: "Play scenario files on a campaign in memory", Example: "run examples/first-night.scenario",
		Details: "A scenario has one command to a line, and may check them with expect and refused. Your campaign file is not touched.",
	},
}
