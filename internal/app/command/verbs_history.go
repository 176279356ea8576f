package command

var entryFlag = Flag{Name: "entry", Value: "N", Summary: "refuse unless it is this log entry, in case someone else has acted since"}

var historyVerbs = []*Verb{
	{
		Name: "undo", Changes: true, Flags: []Flag{entryFlag},
		Says: "Undo", Kind: Undoes,
		Summary: "Take back the last command", Example: "undo",
		Details: "It restores what was stored, as far back as the start. The log keeps both the command and the undo.",
	},
	{
		Name: "redo", Changes: true, Flags: []Flag{entryFlag},
		Says: "Redo", Kind: Redoes,
		Summary: "Put back what undo took", Example: "redo",
	},
	{
		Name: "log", Args: "[WHO]", Most: 1, Slots: []Slot{SlotWho},
		Players: true,
		Flags: []Flag{
			{Name: "last", Slow: true, Value: "N", Summary: "how many entries (50 if left out)"},
			{Name: "all", Slow: true, Summary: "every entry"},
			{Name: "recap", Slow: true, Summary: "what has happened since the evening began, in a few lines fit to read aloud"},
			{
				Name: "markdown", Slow: true,
				Summary: "write Markdown for the table's notes: every entry, unless --last or --recap says otherwise",
			},
		},
		Summary: "Show what happened, with game time", Example: "log Aria --last 10",
	},
	{
		Name: "why", Args: "WHO [POOL]", Least: 1, Most: 2, Slots: []Slot{SlotWho, SlotPool},
		Players: true,
		Summary: "Show the ledger that leads to today's number", Example: "why Aria pp",
		Details: "It starts where the pool was last full, gives each rule's formula, values and source, and ends with what is on its way.",
	},
}
