package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	// remedyNameRanks go by a heading with its spaces taken out. Of two columns of names, the earlier word wins.
	remedyNameRanks = ranked([]string{
		"remedyname", "herbname", "potionname", "spellname", "itemname", nameHeading, "remedy", "herb", "potion", "spell", "item",
	})
	effectHeadings = map[string]string{
		"heals": "heal", "healing": "heal", "pools": "pool", "staunch": "stanch", "stopsbleeding": "stanch", "endsstun": "unstun",
		"lasts": "for", "duration": "for", "paidfrom": "from", "marks": "mark", "raise": "raises", "treat": "treats",
	}
	// effectDetails only say how another effect works, or what it costs.
	effectDetails = []string{"pool", "natural", "rounds", "up_to", "days", "days_as", "care", "for", "cost", "from"}
	// wordEffects hold no plain number.
	wordEffects = []string{"pool", "natural", "treats", "days_as", "care", "mark", "raises", "for", "from"}
)

// effectOf gives "" for a heading that is none of a remedy's effects.
func effectOf(heading string, book *ruleset.Book) string {
	if heading == "" || len(heading) > limits.NameLength {
		return ""
	}
	joined := strings.Join(wordsOf(heading), "")
	spelt := func(effect string) bool { return strings.ReplaceAll(effect, "_", "") == joined }
	if effect := cmp.Or(effectHeadings[joined], lists.Find(engine.RemedyEffects, spelt)); effect != "" {
		return effect
	}
	if condition := book.ConditionCalled(joined); condition != nil && condition.Combine == ruleset.AddUp {
		return condition.ID
	}
	return ""
}

// remedyColumns reads a row as headings. known counts its effects, and is 0 unless it has a column of names too.
func remedyColumns(r row, book *ruleset.Book) (columns []column, known int) {
	name, best := -1, 0
	for i, heading := range r.cells {
		columns = append(columns, column{index: i, heading: heading})
		if len(heading) > limits.NameLength {
			continue
		}
		if rank, is := remedyNameRanks[strings.Join(wordsOf(heading), "")]; is && (name < 0 || rank < best) {
			name, best = i, rank
		}
	}
	if name < 0 || slices.ContainsFunc(r.cells, startsNumber.MatchString) {
		return nil, 0
	}
	columns[name].role = names
	return columns, len(lists.Filter(r.cells, func(heading string) bool { return effectOf(heading, book) != "" }))
}

func (g grid) remedyHeadings(book *ruleset.Book) (header, int) {
	for i, r := range g.rows[:min(len(g.rows), limits.TitleRows+1)] {
		if columns, known := remedyColumns(r, book); known > 0 {
			return header{columns, r.number, g.rows[i+1:]}, known
		}
	}
	return header{}, 0
}

// remedies takes every remedy in a file, or none.
func (f File) remedies(state *engine.State) (engine.Action, error) {
	found, notes, err := f.open(func(g grid) (header, int) { return g.remedyHeadings(state.Book) })
	read := &remedyReader{importer: importer{state: state, grid: found, met: map[string]int{}}}
	if err == nil {
		err = read.readList()
	}
	if err != nil {
		return nil, f.refuse(err)
	}
	return engine.PrescribeAll{Remedies: read.remedies, Notes: append(read.notes(), notes...)}, nil
}

// remedyReader reads the remedies of a grid.
type remedyReader struct {
	importer
	header
	name column
	// effects has one for each column, or "".
	effects  []string
	remedies []engine.Remedy
}

func (in *remedyReader) readList() error {
	head, known := in.grid.remedyHeadings(in.state.Book)
	if known == 0 {
		return invalid("no row near the top has headings for remedies: head one column Name and others Heal, Stanch, Treats or Cost, " +
			"and give each remedy a row")
	}
	err := in.useHeadings(head)
	for _, r := range head.beneath {
		if err != nil {
			return err
		}
		if columns, known := remedyColumns(r, in.state.Book); known > 0 && effectOf(r.cell(in.name.index), in.state.Book) == "" {
			err = in.useHeadings(header{columns: columns, number: r.number})
		} else {
			err = in.readRow(r)
		}
	}
	if err == nil && len(in.remedies) == 0 {
		return invalid("no row beneath the headings in %s has an effect: add a row for each remedy", in.grid.rowPlace(head.number))
	}
	return err
}

func (in *remedyReader) useHeadings(head header) error {
	in.header, in.effects = head, nil
	for i := range in.columns {
		c := &in.columns[i]
		c.place = in.grid.columnPlace(i)
		effect := effectOf(c.heading, in.state.Book)
		switch earlier := slices.Index(in.effects, effect); {
		case c.role == names:
			in.name = *c
		case effect == "" && c.heading != "":
			addOnce(&in.unusedColumns, usererror.Quote(c.heading).String())
		case effect != "" && earlier >= 0:
			return invalid("%s: %s and %s mean the same: rename one, or take it out", in.grid.rowPlace(in.number), in.columns[earlier], c)
		}
		in.effects = append(in.effects, effect)
	}
	return nil
}

func (in *remedyReader) readRow(r row) error {
	if err := in.grid.checkWidth(r, in.columns); err != nil {
		return err
	}
	name := r.cell(in.name.index)
	if summaryName.MatchString(name) {
		in.noteAside(r, name)
		return nil
	}
	settings, sources, err := in.readEffects(r)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(settings, func(s ruleset.Setting) bool { return !slices.Contains(effectDetails, s.Name) }) {
		in.noteAside(r, cmp.Or(name, cmp.Or(r.cells...)))
		return nil
	}
	if err := r.check(in.name.index); err != nil {
		return in.grid.at(r, in.name, err)
	}
	remedy, err := in.state.ReadRemedy(name, settings)
	switch earlier, twice := in.met[engine.Fold(remedy.Name)]; {
	case err != nil:
		return in.blameCell(r, settings, sources, err)
	case twice:
		return in.grid.at(r, in.name,
			usererror.New(usererror.Conflict, "%s is in %s too: give each a name of its own", remedy.Name, in.grid.rowPlace(earlier)))
	case len(in.remedies) == limits.Remedies:
		return usererror.New(usererror.TooLarge, "it has too many remedies: the limit is %d", limits.Remedies)
	}
	in.met[engine.Fold(remedy.Name)], in.remedies = r.number, append(in.remedies, remedy)
	return nil
}

// readEffects also gives the column that each setting came from.
func (in *remedyReader) readEffects(r row) (settings []ruleset.Setting, sources []column, err error) {
	for i, c := range in.columns {
		if in.effects[i] == "" {
			if c.heading == "" && r.cell(i) != "" {
				addOnce(&in.unusedColumns, bare(c.place)+" (no heading)")
			}
			continue
		}
		from := r
		if r.cell(i) == "" && r.cell(in.name.index) != "" {
			from = in.grid.merged(in.number, r.number, i)
		}
		value, err := effectValue(in.effects[i], from, i)
		if err != nil {
			return nil, nil, in.grid.at(r, c, err)
		} else if value == "" {
			continue
		}
		if settings, sources = append(settings, ruleset.Setting{Name: in.effects[i], Value: value}),
			append(sources, c); in.effects[i] == "cost" {
			addOnce(&in.readings, fmt.Sprintf("%s was read as what a spell costs to cast. If it is a price, head it Price.",
				usererror.Quote(c.heading)))
		}
	}
	return settings, sources, nil
}

// effectValue gives "" for a cell that says that the remedy has no such effect.
func effectValue(effect string, r row, i int) (text string, err error) {
	if text = valueOf(r.cell(i)); text == "" {
		return "", nil
	} else if err := r.check(i); err != nil {
		return "", err
	}
	switch {
	case effect == "natural":
		return switchWord(text), nil
	case effect == "care":
		return text, nil
	case slices.Contains([]string{ruleset.None, "no", "false"}, strings.ToLower(text)):
		return "", nil
	case slices.Contains(wordEffects, effect):
		return text, nil
	case r.typeOf(i) == numberCell && strings.Contains(text, "."):
		return "", invalid("%s is not a whole number: round it", text)
	}
	if text, err = number(text, true); plainNumber.MatchString(text) {
		text = zeroDecimals.ReplaceAllString(text, "")
	}
	if text == "0" && effect != "cost" && effect != "days" {
		return "", nil
	}
	return text, err
}

// blameCell names the cell that gives the same refusal by itself, or else the row.
func (in *remedyReader) blameCell(r row, settings []ruleset.Setting, sources []column, err error) error {
	refusedAlike := func(settings ...ruleset.Setting) bool {
		_, alone := in.state.ReadRemedy(r.cell(in.name.index), settings)
		return alone != nil && alone.Error() == err.Error()
	}
	if refusedAlike() {
		return in.grid.at(r, in.name, err)
	}
	for i, setting := range settings {
		if refusedAlike(setting) {
			return in.grid.at(r, sources[i], err)
		}
	}
	return usererror.Wrap(in.grid.rowPlace(r.number)+": ", err, "")
}
