package spreadsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// rowReader makes an entry of one row.
type rowReader struct {
	table
	row   row
	entry entry
	pools map[*ruleset.Pool]*poolCells
	// texts has what each column of text says, and those after it that mean the same.
	texts map[meaning]string
	// doubt is the fault of a cell that is passed over only if the rules can do without it.
	doubt  error
	passed []string
}

func (t table) read(r row) (entry, error) {
	if err := t.checkWidth(r); err != nil {
		return entry{}, err
	}
	in := &rowReader{table: t, row: r, entry: entry{row: r.number}, pools: map[*ruleset.Pool]*poolCells{}, texts: map[meaning]string{}}
	in.entry.Monster = t.ofFoes
	in.entry.columns = lists.Map(t.columns, func(c column) meaning { return c.meaning })
	if err := in.readName(r.cell(t.name.index)); err != nil {
		return entry{}, t.at(r, t.name, err)
	}
	for _, c := range t.columns {
		if err := in.readCell(c, r.cell(c.index)); err != nil {
			return entry{}, t.at(r, c, err)
		}
	}
	if c := lists.Find(t.columns, func(c column) bool { return c.role == classNames }); c.role == classNames {
		in.readClasses(c)
	}
	if err := in.settlePools(); err != nil {
		return entry{}, err
	}
	if in.doubt != nil && in.entry.Updates == "" {
		if _, err := t.state.Admit(engine.Foe{Name: in.entry.Name, Settings: in.entry.Settings}); err != nil {
			return entry{}, in.doubt
		}
	}
	t.unusedCells = append(t.unusedCells, in.passed...)
	return in.entry, nil
}

func (in *rowReader) readName(cell string) (err error) {
	if err := in.row.check(in.name.index); err != nil {
		return err
	}
	if _, err := ruleset.ReadSwitch("", cell); err == nil && slices.Contains(monsterHeadings, phraseOf(in.name.heading)) {
		return invalid("it says whether this is a monster, and no column has the names: add one headed Name")
	}
	if in.entry.Name, err = engine.CleanName(cell); err != nil {
		return err
	}
	name, key := in.entry.Name, engine.Look(in.entry.Name)
	earlier, twice := in.met[key]
	switch known := in.present[key]; {
	case in.ofFoes && !in.Update:
	case twice:
		return usererror.New(usererror.Conflict, "%s is in %s too: give each a name of their own", name, in.grid.rowPlace(earlier))
	case known != nil && !in.Update:
		return &usererror.Advice{
			Code: usererror.Conflict, Cause: name + " is in the campaign already",
			Typed: "take the row out, or import with --update", Plain: "take the row out",
			Fixes: []usererror.Fix{{Label: "Change those who are here", Flag: "--update"}},
		}
	case known != nil && in.ofFoes && !known.Monster:
		return usererror.New(usererror.Conflict, "%s is in the party, and this is a list of foes: give the foe another name", name)
	case known != nil:
		in.entry.Updates = known.ID
	}
	in.met[key] = in.row.number
	return nil
}

func (in *rowReader) readCell(c column, cell string) error {
	if c.role <= names || c.role == classNames || cell == "" {
		return nil
	}
	switch text, fault := valueOf(cell), in.checkValue(c); {
	case c.isText():
		in.readText(c, cell)
		return nil
	case text == "":
		return nil
	case c.role == statValues:
		return in.readStat(c, text, fault)
	case fault != nil:
		return fault
	case c.pool != nil:
		err := in.readPool(c, text)
		// A list of foes often has words under a heading such as Legendary Actions.
		if err != nil && in.ofFoes && c.pool.Optional {
			delete(in.pools, c.pool)
			in.passOver(c, text)
			return nil
		}
		return err
	default:
		return in.readSide(c, text)
	}
}

// checkValue also keeps a workbook's 1.234 from being read as thousands, as that text would be.
func (in *rowReader) checkValue(c column) error {
	cell, whole := in.row.cell(c.index), c.pool != nil || (c.stat != nil && c.stat.Type == ruleset.TypeWhole)
	if whole && in.row.typeOf(c.index) == numberCell && strings.Contains(cell, ".") {
		return invalid("%s is not a whole number: round it", cell)
	}
	return in.row.check(c.index)
}

func (in *rowReader) passOver(c column, text string) {
	in.entry.columns[c.index] = meaning{}
	in.passed = append(in.passed, fmt.Sprintf("%s for %s (%s)", usererror.Quote(c.heading), in.entry.Name, usererror.Quote(text)))
}

func (in *rowReader) set(name, value string) {
	in.entry.Settings = slices.DeleteFunc(in.entry.Settings, func(old ruleset.Setting) bool { return old.Name == name })
	in.entry.Settings = append(in.entry.Settings, ruleset.Setting{Name: name, Value: value})
}

// readText refuses nothing. In an exported row even "n/a" is text that the GM gave.
func (in *rowReader) readText(c column, cell string) {
	exported := in.isMarked(in.row) && in.row.typeOf(c.index) == textCell
	if !exported {
		if in.row.check(c.index) != nil {
			in.passOver(c, cell)
			return
		}
		cell = valueOf(cell)
	}
	if cell == "" || strings.EqualFold(cell, ruleset.None) {
		return
	}
	if c.role == hitRolls {
		_, roll := partDice(cell)
		if roll == "" {
			in.passOver(c, cell)
		}
		in.setHitRoll(c, roll)
		return
	}
	text, err := (&ruleset.Field{Type: ruleset.TypeText}).Read(strings.TrimPrefix(in.texts[c.meaning]+"; "+cell, "; "))
	switch {
	case err != nil:
		in.passOver(c, cell)
		return
	case c.role == dealt:
		in.entry.Deals = text
	case c.role == creatureTypes:
		in.entry.creatureType = text
	case c.role == challenges:
		// A stat block may give the experience after it, in brackets.
		in.entry.challenge = remark.ReplaceAllString(text, "")
	case c.role == foeNotes:
		in.entry.Note = text
	default:
		in.set(c.stat.ID, text)
	}
	in.texts[c.meaning] = text
}

// setHitRoll takes the last of several columns of hit dice.
func (in *rowReader) setHitRoll(c column, roll string) {
	if roll != "" && in.entry.hitRoll != "" && roll != in.entry.hitRoll {
		addOnce(&in.readings, "Where two columns give different hit dice, those under "+usererror.Quote(c.heading).String()+" were used.")
	}
	in.entry.hitRoll = cmp.Or(roll, in.entry.hitRoll)
	in.giveDiceToSpend(roll)
}

func (in *rowReader) readStat(c column, text string, fault error) error {
	stat := c.stat
	if stat.Type == ruleset.TypeKinds && fault == nil {
		return in.readKinds(c, text)
	}
	if parts := twoFigures.FindStringSubmatch(text); (in.ofFoes || stat.Modifier != "") && stat.Type.Numeric() && parts != nil {
		addOnce(&in.readings, "Under "+usererror.Quote(c.heading).String()+", only the figure before the brackets was read.")
		text = parts[1]
	}
	if stat.Modifier != "" && isModifier.MatchString(exact.Minus.Replace(text)) {
		if !in.ofFoes {
			return invalid("%s is a modifier, and others in the column are scores: write the score", usererror.Quote(text))
		}
		stat = in.state.Book.Stat(stat.Modifier)
	}
	value, err := readStat(stat, in.respell(c, text))
	switch err = cmp.Or(fault, err); {
	case err == nil:
		in.set(stat.ID, value)
	case strings.EqualFold(text, ruleset.None):
	case in.state.Book.IsExtra(stat):
		in.passOver(c, text)
	case stat.Type == ruleset.TypeChoice && slices.Contains(stat.Choices, formula.OtherWords):
		// The rules expect words that they do not list, such as a race of the table's own.
		addOnce(&in.readings, fmt.Sprintf("Under %s, words that the rules do not list were left out. They list %s.",
			usererror.Quote(c.heading), strings.Join(stat.Choices, ", ")))
		in.passOver(c, text)
	case in.canDoWithout(stat):
		in.doubt = cmp.Or(in.doubt, in.at(in.row, c, err))
		in.passOver(c, text)
	default:
		return err
	}
	return nil
}

// canDoWithout is true of a stat whose bad cell is not worth refusing a whole sheet for.
func (in *rowReader) canDoWithout(stat *ruleset.Stat) bool {
	book := in.state.Book
	return book.OnlyInitiativeReads(stat.ID) || (stat.ListedIfSet && (in.ofFoes || !book.Uses(stat.ID))) ||
		(!book.Uses(stat.ID) && (in.ofFoes || stat.BesideName != "")) ||
		(in.ofFoes && stat.Type == ruleset.TypeChoice && !stat.Default.Exists())
}

func (in *rowReader) pool(pool *ruleset.Pool) *poolCells {
	if in.pools[pool] == nil {
		cells := &poolCells{pool: pool, takesBlows: pool.ID == in.state.Book.Damage.Pool, figures: map[role]figure{}}
		cells.held = in.entry.Updates != "" && in.state.Character(in.entry.Updates).Pool(pool.ID) != nil
		in.pools[pool] = cells
	}
	return in.pools[pool]
}

func (in *rowReader) readPool(c column, text string) error {
	if wasDice, err := in.readDice(c, text); wasDice {
		return err
	}
	cells := in.pool(c.pool)
	figure, roll := partDice(text)
	switch {
	case roll == "" || c.role != poolMax:
		return cells.read(c, text)
	case !in.ofFoes:
		return &usererror.Advice{
			Code: usererror.Invalid, Cause: usererror.Quote(text).String() + " has dice in it", Detail: usererror.Detail{Word: text},
			Typed: "write a whole number or, for foes, import with --monster or --bestiary",
			Plain: "write a whole number, unless these are foes",
			Fixes: []usererror.Fix{
				{Label: "Import them as monsters", Flag: "--monster"}, {Label: "Keep them in the bestiary", Flag: "--bestiary"},
			},
		}
	case cells.takesBlows:
		in.setHitRoll(c, roll)
	}
	if figure == "" {
		cells.roll = roll
		return nil
	}
	return cells.read(c, figure)
}

func (in *rowReader) settlePools() error {
	book := in.state.Book
	hits := in.pool(book.Pool(book.Damage.Pool))
	if hits.lacksMax() {
		hits.roll = in.entry.hitRoll
	}
	// An empty cell means no such pool, which for the one that takes blows is far more likely a gap.
	i := slices.IndexFunc(in.columns, func(c column) bool { return c.role == poolMax && c.pool == hits.pool })
	if i >= 0 && hits.lacksMax() && !in.isMarked(in.row) {
		return in.at(in.row, in.columns[i], invalid("%s has no %s: fill them in, or take the row out", in.entry.Name, hits.pool.Label))
	}
	for _, pool := range book.Pools {
		if in.pools[pool] == nil {
			continue
		}
		settings, faulty, err := in.pools[pool].settings()
		if err != nil {
			return in.at(in.row, faulty, err)
		}
		in.entry.Settings = append(in.entry.Settings, in.keepWounds(in.pools[pool], settings)...)
	}
	return nil
}
