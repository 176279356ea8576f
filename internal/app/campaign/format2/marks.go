package format2

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// formulaNames are the collections whose ids share one set of names.
var formulaNames = []string{"option", "stat", "pool", "condition"}

// injuryKeys counted as marked, although [injuries] itself did not.
var injuryKeys = []string{"time_factor", "pace"}

// marks is what became of the marked entries and keys. Each is named like "stat.db" or "injuries.pace".
type marks struct {
	// untouched are in play as the built-in files have them, and dropped are not in play.
	untouched, dropped []string
	// replaced are those of the dropped for which a house file has an entry with the same heading.
	replaced []string
	// readers gives, for a name, the marked triggers and keys that use it.
	readers map[string][]string
}

// follow goes through the changes in order. It drops the broken entries, and lets a house file change the amended ones.
func follow(changes []ruleset.Entry, broken, amended []string) *marks {
	m := &marks{readers: map[string][]string{}}
	for _, change := range changes {
		if change.Builtin {
			m.addBuiltin(change)
		}
	}
	for _, key := range broken {
		m.drop(key)
	}
	for _, change := range changes {
		if !change.Builtin {
			m.addHouse(change, slices.Contains(amended, change.Heading()))
		}
	}
	return m
}

func (m *marks) addBuiltin(change ruleset.Entry) {
	heading := change.Heading()
	if _, marked := change.Value("added"); marked {
		m.untouched = append(m.untouched, heading)
		if condition, _ := change.Value("condition"); change.Collection == "trigger" {
			m.readers[condition] = append(m.readers[condition], heading)
		}
	}
	for _, key := range injuryKeys {
		text, given := change.Value(key)
		if !given || heading != "injuries" {
			continue
		}
		if f, err := formula.Parse(text); err == nil {
			m.untouched = append(m.untouched, heading+"."+key)
			for _, name := range f.Names() {
				m.readers[name] = append(m.readers[name], heading+"."+key)
			}
		}
	}
}

func (m *marks) addHouse(change ruleset.Entry, amends bool) {
	heading := change.Heading()
	// In the first release a condition had no keys, so one with keys was written to change the marked one.
	amends = amends || change.Collection == "condition" && slices.Contains(m.untouched, heading) && !change.OnlyNotes()
	if !amends && !change.Removes() {
		m.replace(change)
	}
	m.touch(heading)
	for _, key := range injuryKeys {
		if _, given := change.Value(key); heading == "injuries" && (given || change.Removes()) {
			m.touch(heading + "." + key)
		}
	}
}

// replace drops any marked entry whose id a house file declares, and what would have used that name.
func (m *marks) replace(change ruleset.Entry) {
	var rivals []string
	if slices.Contains(formulaNames, change.Collection) {
		rivals = formulaNames
	} else if change.Collection == "rule" {
		rivals = []string{"rule"}
	}
	for _, collection := range rivals {
		if !m.drop(collection + "." + change.ID) {
			continue
		}
		if collection == change.Collection {
			m.replaced = append(m.replaced, change.Heading())
		}
		for _, reader := range m.readers[change.ID] {
			m.drop(reader)
		}
	}
}

func (m *marks) touch(key string) {
	m.untouched = slices.DeleteFunc(m.untouched, func(other string) bool { return other == key })
}

// drop does nothing, and gives false, once a house file has changed the entry.
func (m *marks) drop(key string) bool {
	if !slices.Contains(m.untouched, key) {
		return false
	}
	m.touch(key)
	m.dropped = append(m.dropped, key)
	return true
}
