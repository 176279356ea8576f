package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// reserved words mean something already in a formula, an expect line or a spreadsheet's heading.
var reserved = []string{
	NameMax, NameCurrent, NameTaken, NameMonster, "all", "and", "or", "not", "true", "false",
	"name", "hidden", "state", "activity", "bleeding", "stun", "injuries", "limbs_lost", "clock",
}

// readNames reads everything that a formula or a rule can refer to.
func (c *compiler) readNames() {
	taken := map[string]*table{}
	claimed := func(collection string) []*table {
		tables := c.top.collection(collection, formulaName)
		for _, t := range tables {
			if isDice(t.key) || slices.Contains(reserved, t.key) {
				t.refuseID()
			} else if other := taken[t.key]; other != nil {
				reportClash(other, t)
			}
			taken[t.key] = t
		}
		return tables
	}
	c.readLibrary(claimed("table"), claimed("formula"))
	c.Qualities = readEach(claimed("quality"), readWord)
	c.InjuryTypes = readEach(c.top.collection("injury", formulaName), readWord)
	c.Pools = readEach(claimed("pool"), c.readPool)
	c.Stats = readEach(claimed("stat"), c.readStat)
	options := claimed("option")
	last := lists.Filter(options, func(t *table) bool { return t.flag("listed_last") })
	c.Options = readEach(append(lists.Without(options, last...), last...), readOption)
	c.readPursuits()
	c.Conditions = readEach(claimed("condition"), c.readCondition)
	// Every game has knock-outs, and so do the rules that earlier releases stored.
	if id := string(Unconscious); taken[id] == nil {
		c.Conditions = append(c.Conditions, &Condition{Naming: Naming{ID: id, Label: id}, Combine: KeepHigher, KnocksOut: true, Seen: true})
	}
	c.Kinds = readEach(c.top.collection("kind", kindID), func(t *table) Term {
		if t.key == WeaknessKind || t.key == None {
			t.refuseID()
		}
		return Term{t.key, t.flag("weapon"), t.note()}
	})
}

// isDice is true of a name such as d6. It looks before it parses, since every id is asked and a refusal is slow to word.
func isDice(name string) bool {
	if len(name) < 2 || name[0] != 'd' || name[1] > '9' {
		return false
	}
	_, err := dice.Parse(name)
	return err == nil
}

func readWord(t *table) *Word { return &Word{readNaming(t), t.note()} }

func (c *compiler) readStat(t *table) *Stat {
	field := readField(t)
	readDefault := func(key string) Default {
		if field.Type.Numeric() {
			return Default{Formula: c.formula(t, key, ofCharacter)}
		}
		return Default{Value: parsed(t, key, field.Read)}
	}
	stat := &Stat{
		Field: field, Default: readDefault("default"), MonsterDefault: readDefault("monster_default"),
		Example: parsed(t, "example", field.Read), BesideName: t.text("beside_name"), ListedIfSet: t.flag("optional"),
		Heading: t.text("heading"),
	}
	if stat.IsClass = t.flag("class"); stat.IsClass && field.Type != TypeWhole {
		t.fault("class", "a class holds its level: give it type = \"whole\"")
	}
	if t.allow("modifier"); t.has("modifier") {
		stat.Modifier = oneOf(t, "modifier", lists.Without(c.top.child("stat").keys(), t.key))
	}
	return stat
}

func readOption(t *table) *Option {
	t.require("default")
	field := readField(t)
	return &Option{field, parsed(t, "default", field.Read)}
}

// reportClash blames the entry that came later, since that one is in the user's own file.
func reportClash(earlier, later *table) {
	if earlier.layer > later.layer {
		earlier, later = later, earlier
	}
	later.problems.add(later.keyAt, "%s has the same name as %s in %s: rename %[1]s, for example to %[4]s, here and wherever you use it",
		later.title, earlier.title, earlier.keyAt.File, "our_"+later.key)
}

func (c *compiler) readPool(t *table) *Pool {
	pool := &Pool{
		Naming: readNaming(t), Max: c.formula(t, "max", ofCharacter), When: c.formula(t, "when", ofCharacter),
		Open: t.flag("open_ended"), Pips: t.flag("pips"), Example: t.whole("example"), Note: t.note(),
		Optional: t.flag("optional"), CapsCurrent: t.flag("caps_current"), MonstersQuiet: t.flag("monsters_quiet"),
	}
	others := lists.Without(c.top.child("pool").keys(), t.key)
	pool.Absorbs, pool.SpillsInto = oneOf(t, "absorbs", others), oneOf(t, "spills_into", others)
	if pool.TakesHealing = t.flag("takes_healing"); pool.TakesHealing && (pool.Absorbs == "" || pool.Open) {
		t.fault("takes_healing", "this is for a pool that absorbs for another and is not open-ended: remove it")
	}
	takesBlows := strings.EqualFold(c.top.child("damage").textOf("pool"), t.key)
	if pool.Bottomless = strings.EqualFold(t.text("floor"), None) || (takesBlows && !t.has("floor")); !pool.Bottomless {
		pool.Floor = c.formula(t, "floor", ofPool)
	}
	if pool.Open && (takesBlows || t.has("floor")) {
		t.fault("open_ended",
			"such a pool stops at zero, and cannot be the one that blows take from: remove this, or let it absorb for that one")
	}
	if pool.Optional && (takesBlows || pool.Open) {
		t.fault("optional", "the pool that blows take from, and an open-ended one, stay even at a maximum of 0: remove this")
	}
	if into := c.top.child("pool").child(pool.SpillsInto); into.textOf("spills_into") != "" {
		t.fault("spills_into", "%s spills over too: let this pool spill into one that does not", pool.SpillsInto)
	}
	return pool
}

var spaced = strings.NewReplacer("_", " ", "-", " ")

func readNaming(t *table) Naming {
	return Naming{t.key, cmp.Or(t.text("label"), spaced.Replace(t.key)), t.words("aliases")}
}

func readField(t *table) Field {
	field := Field{
		Naming: readNaming(t), Type: cmp.Or(oneOf(t, "type", fieldTypes), TypeNumber), Choices: t.words("choices"),
		Min: parsed(t, "min", parseBound), Max: parsed(t, "max", parseBound), Refusal: t.text("refusal"), Note: t.note(),
	}
	switch {
	case len(field.Choices) > 0:
		field.Type = TypeChoice
	case field.Type == TypeChoice:
		t.require("choices")
	}
	if least, most := field.Range(); least.Cmp(most) > 0 {
		t.fault("min", "this is above max: swap them")
	}
	field.Values = readValues(t, field.Choices)
	return field
}

// readValues gives what each choice is worth, if the file says.
func readValues(t *table, choices []string) []formula.Value {
	values := t.words("values")
	if len(values) > 0 && len(values) != len(choices) {
		t.fault("values", "there are %d values for %d choices: give one for each", len(values), len(choices))
		return nil
	}
	return lists.Map(values, func(text string) formula.Value {
		n, err := exact.Parse(text)
		if err != nil {
			t.fault("values", "%v", err)
		}
		return formula.Value{Number: n, Shown: text}
	})
}

func parseBound(text string) (*exact.Number, error) {
	n, err := exact.Parse(text)
	if err == nil && exact.Max(n, n.Neg()).Cmp(exact.Int(limits.Amount)) > 0 {
		err = usererror.New(usererror.TooLarge, "%s is too large: the limit is %d", text, limits.Amount)
	}
	return &n, err
}
