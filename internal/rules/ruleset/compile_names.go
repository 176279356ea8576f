package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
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
	claim := func(t *table) {
		if _, err := dice.Parse(t.id()); err == nil || slices.Contains(reserved, t.id()) {
			t.problems.add(t.keyAt, "the name %q already means something else: choose another", t.id())
		} else if other := taken[t.id()]; other != nil {
			reportClash(other, t)
		}
		taken[t.id()] = t
	}
	for _, t := range c.top.collection("pool", formulaName) {
		claim(t)
		c.Pools = append(c.Pools, c.readPool(t))
	}
	for _, t := range c.top.collection("stat", formulaName) {
		claim(t)
		stat := &Stat{Field: readField(t)}
		stat.Default, stat.MonsterDefault = c.readDefault(t, "default", stat), c.readDefault(t, "monster_default", stat)
		stat.Example, stat.BesideName = parsed(t, "example", stat.Read), t.text("beside_name")
		stat.Note = t.note()
		c.Stats = append(c.Stats, stat)
	}
	var listedLast []*Option
	for _, t := range c.top.collection("option", formulaName) {
		claim(t)
		t.require("default")
		option := &Option{Field: readField(t)}
		option.Default = parsed(t, "default", option.Read)
		if t.flag("listed_last") {
			listedLast = append(listedLast, option)
		} else {
			c.Options = append(c.Options, option)
		}
		option.Note = t.note()
	}
	c.Options = append(c.Options, listedLast...)
	c.readPursuits()
	for _, t := range c.top.collection("condition", formulaName) {
		claim(t)
		c.Conditions = append(c.Conditions, c.readCondition(t))
	}
	for _, t := range c.top.collection("kind", kindID) {
		if t.id() == WeaknessKind || t.id() == None {
			t.problems.add(t.keyAt, "the name %q already means something else: choose another", t.id())
		}
		c.Kinds = append(c.Kinds, Term{t.id(), t.note()})
	}
}

// reportClash blames the entry that came later, since that one is in the user's own file.
func reportClash(earlier, later *table) {
	if earlier.layer > later.layer {
		earlier, later = later, earlier
	}
	later.problems.add(later.keyAt, "%s has the same name as %s in %s: rename %[1]s, for example to %[4]s, here and wherever you use it",
		later.title, earlier.title, earlier.keyAt.File, "our_"+later.id())
}

func (c *compiler) readPool(t *table) *Pool {
	pool := &Pool{
		Naming: readNaming(t), Max: c.formula(t, "max", ofCharacter), When: c.formula(t, "when", ofCharacter),
		Open: t.flag("open_ended"), Pips: t.flag("pips"), Example: t.whole("example"),
	}
	var others []string
	for _, other := range c.top.child("pool").children {
		if other.key != t.id() {
			others = append(others, other.key)
		}
	}
	pool.Absorbs, pool.SpillsInto = oneOf(t, "absorbs", others), oneOf(t, "spills_into", others)
	takesBlows := strings.EqualFold(c.top.child("damage").textOf("pool"), t.id())
	if pool.Bottomless = strings.EqualFold(t.text("floor"), None) || (takesBlows && !t.has("floor")); !pool.Bottomless {
		pool.Floor = c.formula(t, "floor", ofPool)
	}
	if pool.Open && (takesBlows || t.has("floor")) {
		t.fault("open_ended",
			"such a pool stops at zero, and cannot be the one that blows take from: remove this, or let it absorb for that one")
	}
	if into := c.top.child("pool").child(pool.SpillsInto); into.textOf("spills_into") != "" {
		t.fault("spills_into", "%s spills over too: let this pool spill into one that does not", pool.SpillsInto)
	}
	pool.Note = t.note()
	return pool
}

var spaced = strings.NewReplacer("_", " ", "-", " ")

func readNaming(t *table) Naming {
	return Naming{t.id(), cmp.Or(t.text("label"), spaced.Replace(t.id())), t.words("aliases")}
}

func readField(t *table) Field {
	field := Field{
		Naming: readNaming(t), Type: cmp.Or(oneOf(t, "type", fieldTypes), TypeNumber), Choices: t.words("choices"),
		Min: parsed(t, "min", parseBound), Max: parsed(t, "max", parseBound), Refusal: t.text("refusal"),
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
	values := t.words("values")
	if len(values) > 0 && len(values) != len(field.Choices) {
		t.fault("values", "there are %d values for %d choices: give one for each", len(values), len(field.Choices))
		return field
	}
	for _, text := range values {
		n, err := exact.Parse(text)
		if err != nil {
			t.fault("values", "%v", err)
		}
		field.Values = append(field.Values, formula.Value{Number: n, Shown: text})
	}
	return field
}

func parseBound(text string) (*exact.Number, error) {
	n, err := exact.Parse(text)
	if err == nil && exact.Max(n, n.Neg()).Cmp(exact.Int(limits.Amount)) > 0 {
		err = usererror.New(usererror.TooLarge, "%s is too large: the limit is %d", text, limits.Amount)
	}
	return &n, err
}

func (c *compiler) readDefault(t *table, key string, stat *Stat) Default {
	if stat.Type.Numeric() {
		return Default{Formula: c.formula(t, key, ofCharacter)}
	}
	return Default{Value: parsed(t, key, stat.Read)}
}
