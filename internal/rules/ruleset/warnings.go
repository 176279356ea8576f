package ruleset

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

var thousands = regexp.MustCompile(`\d,\d{3}\b`)

// noteWarnings finds what can be played, and always could, but may well not be what was meant.
func (c *compiler) noteWarnings() {
	for _, p := range c.pending {
		warn := func(format string, args ...any) {
			c.Warnings.add(p.table.child(p.key).at, p.key+": "+format, args...)
		}
		if p.NegatesComparison() {
			warn(`in %q, "not" takes the whole comparison after it: write not (...) round it to be sure, or turn the comparison round`, p)
		}
		if found := thousands.FindString(p.String()); found != "" {
			warn("%q is read as two values: write a thousand as 1000, or put a space after the comma", found)
		}
		p.warnOfAmount(warn)
		if p.reach == ofPayment || p.reach == ofPresent {
			c.warnOfEnds(p, warn)
		}
		if p.reach != ofPresent || p.key != "when" && p.key != "begins_when" {
			continue
		}
		for _, name := range p.Tests() {
			if pool := strings.TrimPrefix(name, TargetPrefix); c.Pool(pool) != nil {
				warn("%s alone is the maximum, so this test comes out the same however much is left: "+
					"write %[1]s.current, or %[1]s.max if that is meant", name)
			}
		}
	}
	c.Warnings = c.Warnings.sorted()
}

// reversals say, for each key that takes points, how to move them the other way.
var reversals = map[string]string{
	"amount":         "to take points away, write a [drain.ID], and to give them a [rule.ID]",
	string(DoHeal):   "to take points away, use a damage or a spend step",
	string(DoDamage): "to give points, use a heal step",
	string(DoSpend):  "to give points, use a heal step",
}

func (p pendingFormula) warnOfAmount(warn func(string, ...any)) {
	n, err := p.Number(formula.Scope{Lookup: needsCharacter})
	switch reversal := reversals[p.key]; {
	case reversal == "" || err != nil:
	case n.Sign() < 0:
		warn("%q is below zero, and so does nothing: %s", p, reversal)
	case p.reach == ofPresent && barePercentage.MatchString(p.String()):
		warn(`%q alone is a share of one point: for a share of a pool, write it like "%[1]s * hits"`, p)
	}
}

// warnOfEnds tries a formula on an empty pool and on a full one.
func (c *compiler) warnOfEnds(p pendingFormula, warn func(string, ...any)) {
	for _, end := range []struct{ part, word string }{{NameCurrent, "empty"}, {NameTaken, "full"}} {
		isZero := func(name string) bool { return name == end.part || strings.HasSuffix(name, "."+end.part) }
		// A rule pays nothing to a full pool, so it is not worked out for one.
		if (end.part == NameTaken && p.reach == ofPayment) || !slices.ContainsFunc(p.Names(), isZero) {
			continue
		}
		if err := c.tryWith(p, 7, isZero); err != nil {
			warn("when the pool is %s, %v", end.word, err)
		}
	}
}

// Cautions gives the warnings about a table's own files, each as a sentence.
func (b *Book) Cautions() []string {
	return lists.Map(b.OwnWarnings(), func(warning Problem) string { return "Warning: " + warning.String() })
}

// OwnWarnings leaves out any about built-in files, which a table cannot change.
func (b *Book) OwnWarnings() Problems {
	return lists.Filter(b.Warnings, func(p Problem) bool {
		return slices.ContainsFunc(b.Text, func(file File) bool { return !file.Builtin && file.Name == p.File })
	})
}

// Warnings finds them in each version and proposal of a file. It passes over any that has problems.
func Warnings(name string, finder Finder) (found Problems) {
	text, err := Gather(name, finder)
	if err != nil {
		return nil
	}
	for _, variant := range text.variants() {
		if book, err := variant.Open(nil); err == nil {
			found = append(found, book.OwnWarnings()...)
		}
	}
	return found.sorted()
}
