package spreadsheet

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Format is a file name's ending, without the dot.
type Format string

const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
)

// FormatOf reads the format from a file's name.
func FormatOf(name string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(name), ".")))
	if format != CSV && format != XLSX {
		return "", invalid("%s does not say which sort of spreadsheet to write: end it in .csv or .xlsx", usererror.Quote(name))
	}
	return format, nil
}

// Export writes every character, hidden monsters too, as import reads them.
func Export(state *engine.State, format Format) ([]byte, error) {
	if format == XLSX {
		return writeWorkbook(exportRows(state))
	}
	return WriteCSV(exportRows(state))
}

// fewPools is as many as are shown unasked, as a ruleset may have twenty of which a character has two.
const fewPools = 3

// keptNumber is one that a spreadsheet gives back letter for letter, unlike 007 or 1.50.
var keptNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,12}|-?(0|[1-9]\d{0,6})\.\d{0,6}[1-9])$`)

func exportRows(state *engine.State) [][]string {
	book, rows := state.Book, make([][]string, len(state.Characters)+1)
	// An empty column is left out unless it is always wanted, so that an empty campaign gives a template.
	add := func(heading string, always bool, cell func(*engine.Character) string) {
		cells := append([]string{heading}, lists.Map(state.Characters, cell)...)
		if always || strings.Join(cells[1:], "") != "" {
			for i := range rows {
				rows[i] = append(rows[i], cells[i])
			}
		}
	}
	add(nameHeading, true, func(c *engine.Character) string { return c.Name })
	add(monsterHeading, true, func(c *engine.Character) string { return yesOr(c.Monster, "no") })
	add(hiddenHeading, false, func(c *engine.Character) string { return yesOr(c.Hidden, "") })
	for i, pool := range book.Pools {
		always := (i < fewPools || len(state.Characters) == 0) && book.MayHold(pool.When)
		add(pool.ID, always, func(c *engine.Character) string { return givenMax(c.Pool(pool.ID)) })
		// An open-ended pool is always full.
		if !pool.Open {
			add(pool.ID+".taken", always, func(c *engine.Character) string { return takenFrom(state, c, pool.ID) })
		}
	}
	// Stats that only an earlier ruleset had are kept for a campaign that has them.
	stats := ruleset.IDs(book.Stats)
	for _, c := range state.Characters {
		for _, stat := range c.Stats {
			if !slices.Contains(stats, stat.Name) && book.Pool(stat.Name) == nil {
				stats = append(stats, stat.Name)
			}
		}
	}
	for _, id := range stats {
		add(id, book.Uses(id) && len(state.Characters) == 0, func(c *engine.Character) string {
			value, _ := c.Stat(id)
			return value
		})
	}
	add(dealsHeading, false, func(c *engine.Character) string { return c.Deals })
	return rows
}

func yesOr(yes bool, otherwise string) string {
	if yes {
		return "yes"
	}
	return otherwise
}

// givenMax is empty where the ruleset works the maximum out, so that it goes on doing so.
func givenMax(pool *engine.Pool) string {
	if pool == nil || pool.EnteredMax == nil {
		return ""
	}
	return strconv.FormatInt(*pool.EnteredMax, 10)
}

// takenFrom gives what would stay taken if the character's boosts ended.
func takenFrom(state *engine.State, c *engine.Character, id string) string {
	if c.Pool(id) != nil && len(c.Conditions) > 0 {
		isBoost := func(held engine.Condition) bool { return held.Sort == engine.Boosted }
		plain := *c
		plain.Conditions = slices.DeleteFunc(slices.Clone(c.Conditions), isBoost)
		alone := state.Only(&plain)
		if after, _, err := engine.Apply(alone, engine.Set{Who: []engine.ID{c.ID}}, ""); err == nil {
			c = after.Characters[0]
		}
	}
	if c.Pool(id) == nil {
		return ""
	}
	return strconv.FormatInt(c.Pool(id).Taken(), 10)
}

const exportSheet = "Characters"

func writeWorkbook(rows [][]string) ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	const textFormat = 49
	text, err := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	bold, fault := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	err = errors.Join(err, fault, file.SetSheetName(file.GetSheetName(0), exportSheet),
		// As text, a name such as =1+1 stays one even after it is edited.
		file.SetColStyle(exportSheet, "A", text),
		file.SetRowStyle(exportSheet, 1, 1, bold),
		file.SetPanes(exportSheet, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	widths := make([]int, len(rows[0]))
	for number, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			place := letters(i) + strconv.Itoa(number+1)
			if i > 0 && keptNumber.MatchString(cell) {
				err = errors.Join(err, file.SetCellDefault(exportSheet, place, cell))
			} else if cell != "" {
				// In a workbook, _x0041_ spells A, and _x005F_ an underscore.
				err = errors.Join(err, file.SetCellStr(exportSheet, place, strings.ReplaceAll(cell, "_x", "_x005F_x")))
			}
		}
	}
	for i, width := range widths {
		err = errors.Join(err, file.SetColWidth(exportSheet, letters(i), letters(i), float64(min(width+3, 60))))
	}
	out, fault := file.WriteToBuffer()
	if err = errors.Join(err, fault); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
