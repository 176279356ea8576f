package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// reach is what a formula may read; each includes those before it.
type reach int

const (
	ofOptions reach = iota
	ofMarks
	ofCharacter
	asShare
	ofPool
	ofPayment
	// ofPresent stands apart: its vocabulary says what it may read.
	ofPresent
)

type pendingFormula struct {
	*formula.Formula
	table *table
	key   string
	reach reach
	vocabulary
}

func (p pendingFormula) fault(format string, args ...any) { p.table.fault(p.key, format, args...) }

func (c *compiler) formula(t *table, key string, reach reach, extra ...string) *formula.Formula {
	return c.expect(pendingFormula{parsed(t, key, c.library.Parse), t, key, reach, vocabulary{extra: extra}})
}

// present reads a formula that is worked out at the moment when it is needed.
func (c *compiler) present(t *table, key string, names vocabulary) *formula.Formula {
	return c.expect(pendingFormula{parsed(t, key, c.library.Parse), t, key, ofPresent, names})
}

// expect puts off checking a formula until every name is known.
func (c *compiler) expect(p pendingFormula) *formula.Formula {
	if p.Formula != nil {
		c.pending = append(c.pending, p)
	}
	return p.Formula
}

func (c *compiler) span(t *table, key string, reach reach) *Span {
	return c.expectSpan(parsed(t, key, c.parseSpan), pendingFormula{nil, t, key, reach, plain})
}

func (c *compiler) presentSpan(t *table, key string, names vocabulary) *Span {
	return c.expectSpan(parsed(t, key, c.parseRolledSpan), pendingFormula{nil, t, key, ofPresent, names})
}

func (c *compiler) expectSpan(span *Span, p pendingFormula) *Span {
	switch needed := p.reach != ofPresent || p.key == "length" || p.key == "per" || p.key == "for" || p.key == "wears_off"; {
	case span == nil:
	case span.Count == nil && span.Fixed == 0 && needed:
		p.fault("this is no time at all: give at least 1s")
	case span.Count == nil || (p.key == "per" && span.String() == "round" && p.table.textOf("pay") == string(PerRound)):
	case span.Unit == "" && c.field(span.String(), plain).Type != TypeDuration:
		p.fault("%q is not a duration: write it like \"8h\", or give it a unit, as in \"sleep_hours hours\"", span)
	default:
		p.Formula = span.Count
		c.expect(p)
	}
	return span
}

// field gives the zero Field for a name that is neither an option nor a stat.
func (c *compiler) field(name string, names vocabulary) Field {
	if names.choice != nil && names.choice.ID == name {
		return *names.choice
	}
	switch name = strings.TrimPrefix(name, TargetPrefix); name {
	case NameInjuryType:
		return Field{Type: TypeChoice, Choices: IDs(c.InjuryTypes)}
	case NameState:
		return Field{Type: TypeChoice, Choices: states}
	case NameActivity:
		return Field{Type: TypeChoice, Choices: lists.Strings(c.allActivities())}
	}
	if option := c.Option(name); option != nil {
		return option.Field
	}
	if stat := c.Stat(name); stat != nil {
		return stat.Field
	}
	return Field{}
}

// namesWithin is for when every name has been read. The list is shared, and has no room to append to.
func (c *compiler) namesWithin(reach reach) []string {
	if c.within[reach] == nil {
		c.within[reach] = slices.Clip(c.listNames(reach))
	}
	return c.within[reach]
}

func (c *compiler) listNames(reach reach) []string {
	names := IDs(c.Options)
	if reach == ofMarks {
		return append(names, IDs(c.Conditions)...)
	}
	if reach >= ofCharacter {
		names = slices.Concat(names, IDs(c.Stats), IDs(c.Pools), IDs(c.Conditions), []string{NameMonster})
	}
	if reach >= asShare {
		names = append(names, NameMax)
	}
	if reach >= ofPayment {
		names = append(names, NameCurrent, NameTaken)
	}
	return names
}

func (c *compiler) checkFormulas() {
	for _, p := range c.pending {
		before := len(*c.top.problems)
		c.checkNames(p)
		if len(*c.top.problems) == before {
			c.try(p)
		}
	}
	c.checkLoops()
}

func (c *compiler) checkNames(p pendingFormula) {
	known := append(c.namesWithin(p.reach), p.extra...)
	if p.reach == ofPresent {
		known = c.presentNames(p.vocabulary)
	}
	for _, name := range p.Names() {
		switch {
		case slices.Contains(known, name):
		case p.reach == ofPresent && (name == NameCurrent || name == NameTaken || name == NameMax):
			p.fault("%s does not say of which pool: write it like %s.%s", name, append(IDs(c.Pools), "hits")[0], name)
		case p.reach == ofPresent && c.whereReadable(name) != "":
			p.fault("%s cannot be read here: %s", name, c.whereReadable(name))
		case p.reach == ofMarks && (c.Stat(name) != nil || c.Pool(name) != nil):
			p.fault("a change to a stat cannot read %s: base it on numbers, options and conditions", name)
		case p.reach != ofPresent && slices.Contains(c.presentNames(plain), name):
			p.fault("this is worked out in advance, and cannot read %s: only actions, triggers, rests and penalties can", name)
		case name == NameCurrent || name == NameTaken:
			p.fault("only the amount of a period rule can read %s: use pay = \"period\", or max instead", name)
		case find(c.Charts, name) != nil:
			p.fault("%s is a table: say where to read it, as in %s(...)", name, name)
		default:
			hint := usererror.Hint(name, slices.Concat(known, IDs(c.Formulas)))
			p.fault("the formula reads %s, which means nothing here: %s", usererror.Quote(name), hint)
		}
	}
	switch {
	case !c.Rolls(p.Formula) || p.reach == ofPayment || p.dice:
	case p.reach == ofPresent:
		p.fault("this is worked out again and again, and cannot roll dice: roll in a step, or in an action's check")
	default:
		p.fault("only the amount of a period rule can roll dice: use pay = \"period\", or a number instead")
	}
	for _, comparison := range p.Comparisons() {
		field := c.field(comparison.Name, p.vocabulary)
		if field.Type == TypeSwitch {
			field.Choices = []string{"on", "off"}
		}
		if !field.Type.IsList() && field.Type != TypeText && !slices.Contains(field.Choices, comparison.Word) {
			p.fault("%s is never %s: %s",
				comparison.Name, usererror.Quote(comparison.Word), usererror.Hint(comparison.Word, field.Choices))
		}
	}
}

// try works a formula out for two unlike characters. What fails for both is the
// formula's fault; what fails for some is refused when such a character is added.
func (c *compiler) try(p pendingFormula) {
	if noneZero := func(string) bool { return false }; c.tryWith(p, 7, noneZero) != nil {
		if err := c.tryWith(p, 31, noneZero); err != nil {
			p.fault("%v", err)
		}
	}
}

func (c *compiler) tryWith(p pendingFormula, sample int64, isZero func(name string) bool) error {
	n, err := p.Number(formula.Scope{
		Roll: func(dice.Amount) int64 { return sample },
		Lookup: func(name string) (formula.Value, error) {
			// Names get unlike values, so that a difference of two is not zero.
			value := formula.Int(sample + sample*int64(slices.Index(p.Names(), name)))
			if p.reach != ofPresent {
				value = formula.Int(sample + int64(slices.Index(c.namesWithin(ofPayment), name)))
			}
			if isZero(name) {
				value = formula.Int(0)
			}
			field := c.field(name, p.vocabulary)
			value.WordOnly = field.Type.IsList() || field.Type == TypeText || (field.Type == TypeChoice && len(field.Values) == 0)
			return value, nil
		},
	})
	switch {
	case err != nil:
		return err
	case exact.Max(n, n.Neg()).Cmp(exact.Int(limits.Points)) > 0:
		return fmt.Errorf("%q comes to an absurd size: the limit is %d", p.String(), int64(limits.Points))
	case p.reach == asShare && len(p.Names()) == 0 && (n.Sign() < 0 || n.Cmp(exact.Int(1)) > 0):
		return fmt.Errorf("%q is not a share of the maximum: write it like \"2/3\" or \"75%%\"", p.String())
	}
	return nil
}

// checkLoops refuses a default or a maximum that depends on itself.
func (c *compiler) checkLoops() {
	defining := map[string][]pendingFormula{}
	for _, p := range c.pending {
		// Nothing reads a floor, so it may read its own pool.
		if id := p.table.key; p.key != "floor" && (p.table.title == "[pool."+id+"]" || p.table.title == "[stat."+id+"]") {
			defining[id] = append(defining[id], p)
		}
	}
	open, done := map[string]bool{}, map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if done[name] {
			return
		}
		open[name] = true
		for _, p := range defining[name] {
			for _, read := range p.Names() {
				if open[read] {
					p.fault("%s depends on itself, through %s: base one of them on something else", name, read)
				} else {
					visit(read)
				}
			}
		}
		open[name], done[name] = false, true
	}
	for _, name := range append(IDs(c.Pools), IDs(c.Stats)...) {
		visit(name)
	}
}
