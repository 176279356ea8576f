package command

var tableVerbs = []*Verb{
	{
		Name: "serve", Summary: "Open the table in a browser", Example: "serve --lan",
		Details: "The first line printed is the GM's link, which lasts until the server stops. With no campaign yet, the page offers " +
			"to start one.",
		Flags: []Flag{
			{Name: "addr", Value: "HOST:PORT", Summary: "where to listen (127.0.0.1:7420 if left out; port 0 is any free one)"},
			{Name: "lan", Summary: "let phones on the same network connect"},
			{
				Name: "public-url", Value: "https://HOST",
				Summary: "the address at which a proxy or tunnel offers the table, for playing apart",
			},
			{Name: "no-open", Summary: "do not open a browser"},
		},
	},
	{
		Name: "invite", Writes: true, Args: "[WHO]", Most: 1, Slots: []Slot{SlotWho},
		lists:   func(l Line) bool { return l.Has("list") },
		Summary: "Make a link for a character's player, a screen or a GM", Example: "invite Aria",
		Details: "A link is shown once, and works until it is revoked. Its token also opens the API.",
		Flags: []Flag{
			{Name: "gm", Summary: "a link that sees and does everything"},
			{Name: "screen", Summary: "a link for a television, which shows what every player sees and does nothing"},
			{Name: "list", Summary: "list the links that work"},
		},
	},
	{
		Name: "revoke", Writes: true, Args: "[WHO]", Most: 1, Slots: []Slot{SlotWho},
		Summary: "Stop links from working, at once", Example: "revoke Aria",
		Details: "It ends all of that character's links. A token in place of WHO ends that one link. Undo does not bring a link back.",
		Flags: []Flag{
			{Name: "number", Value: "N", Summary: "one link, by its number in invite --list"},
			{Name: "gm", Summary: "every link made by invite --gm"},
			{Name: "screen", Summary: "every link made by invite --screen"},
			{Name: "all", Summary: "every link made by invite"},
		},
	},
}
