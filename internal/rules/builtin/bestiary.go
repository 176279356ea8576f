package builtin

import (
	"bytes"
	"embed"
	"encoding/csv"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

//go:embed bestiary/*.csv
var bestiaries embed.FS

// Monster is a row of a built-in bestiary.
type Monster struct {
	Name     string
	Settings []ruleset.Setting
	// HitRoll is its hits as dice, or "".
	HitRoll string
}

// Monsters gives those that come with some rules, less the figures that a house rule has taken away.
func Monsters(book *ruleset.Book) []Monster {
	if book.Bestiary == nil {
		return nil
	}
	// The files are part of the program, and a test reads every one.
	data, _ := bestiaries.ReadFile("bestiary/" + book.Bestiary.Name + ".csv")
	rows, _ := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if len(rows) == 0 {
		return nil
	}
	var monsters []Monster
	for _, row := range rows[1:] {
		monster := Monster{Name: row[0]}
		for i, heading := range rows[0] {
			if heading == "hit_roll" {
				monster.HitRoll = row[i]
			} else if row[i] != "" && (book.Pool(heading) != nil || book.Stat(heading) != nil) {
				monster.Settings = append(monster.Settings, ruleset.Setting{Name: heading, Value: row[i]})
			}
		}
		monsters = append(monsters, monster)
	}
	return monsters
}
