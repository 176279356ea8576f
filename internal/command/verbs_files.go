package command

var fileVerbs = []*Verb{
	{
		Name: "backup", Args: "FILE", Least: 1, Most: 1, Slots: []Slot{SlotFile},
		Summary: "Copy the campaign, also while others write to it", Example: "backup before-the-dragon.recoup",
		Details: "The copy is a whole campaign: open it with --file. An existing file is never overwritten.",
	},
	{
		Name: "run", Args: "FILE...", Least: 1, Most: Unbounded, Slots: []Slot{SlotFile},
		Flags:   []Flag{{Name: "quiet", Summary: "print only failed checks and the count"}},
		Summary: "Play scenario files on a campaign in memory", Example: "run examples/first-night.scenario",
		Details: "A scenario has one command to a line, and may check them with expect and refused. Your campaign file is not touched.",
	},
}
