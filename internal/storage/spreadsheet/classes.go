package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	betweenClasses = regexp.MustCompile(`(?i)[/,;+&]|\band\b`)
	inBrackets     = regexp.MustCompile(`\([^()]*\)`)
	wordOrNumber   = regexp.MustCompile(`\pL+|\d+`)
)

// headsClasses is true of "Class" and "Class & Level", under rules in which each class is a stat that holds its level.
func headsClasses(phrase string, book *ruleset.Book) bool {
	words := lists.Without(strings.Fields(phrase), "and", "level", "levels", "lvl", "s", "es")
	return len(words) == 1 && (words[0] == "class" || words[0] == "classes") && len(classesOf(book)) > 0
}

func classesOf(book *ruleset.Book) []*ruleset.Stat {
	return lists.Filter(book.Stats, func(stat *ruleset.Stat) bool { return stat.IsClass })
}

// readClasses reads "Fighter 3 / Wizard 2", or "Fighter/Wizard" beside a Level of 3/2. It takes the whole cell or none of it,
// since one class of two would give wrong hit dice.
func (in *rowReader) readClasses(c column) {
	book, text := in.state.Book, valueOf(in.row.cell(c.index))
	if text == "" {
		return
	}
	parts := betweenClasses.Split(inBrackets.ReplaceAllString(text, " "), -1)
	total, besides := in.levelCell()
	levels, sum := map[*ruleset.Stat]string{}, 0
	for i, part := range parts {
		class, level := classIn(part, book)
		if level == "" && len(besides) == len(parts) {
			level = strings.TrimSpace(besides[i])
		}
		if class == nil || levels[class] != "" {
			in.passOver(c, text)
			return
		}
		value, err := readStat(class, level)
		if err != nil {
			in.passOver(c, text)
			return
		}
		n, _ := strconv.Atoi(value)
		levels[class], sum = value, sum+n
	}
	for _, class := range classesOf(book) {
		switch {
		case in.has(meaning{role: statValues, stat: class}):
		case levels[class] != "":
			in.set(class.ID, levels[class])
		case in.entry.Updates != "":
			in.set(class.ID, ruleset.None)
		}
	}
	// A level that the classes add up to is left to follow them.
	if total == "" || total == strconv.Itoa(sum) {
		in.set(levelStat, ruleset.None)
	}
}

// levelCell gives the level that the row has set, and the parts of its cell. Both are empty if it has none.
func (in *rowReader) levelCell() (total string, parts []string) {
	given := lists.Find(in.entry.Settings, func(s ruleset.Setting) bool { return s.Name == levelStat })
	if given.Name == "" {
		return "", nil
	}
	c := lists.Find(in.columns, func(c column) bool { return c.role == statValues && c.stat.ID == levelStat })
	return given.Value, strings.Split(valueOf(in.row.cell(c.index)), "/")
}

// classIn finds the one class and the one number among words such as "Level 5 Life Cleric". It gives nil if there are two of either.
func classIn(text string, book *ruleset.Book) (class *ruleset.Stat, level string) {
	words := wordOrNumber.FindAllString(text, -1)
	numbers := lists.Filter(words, hasDigit)
	named := lists.Filter(classesOf(book), func(class *ruleset.Stat) bool { return slices.ContainsFunc(words, class.Answers) })
	if len(named) != 1 || len(numbers) > 1 {
		return nil, ""
	}
	return named[0], strings.Join(numbers, "")
}
