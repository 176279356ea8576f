package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// compiler turns merged layers into a Ruleset.
type compiler struct {
	*Ruleset
	top     *table
	library formula.Library
	// pending are the formulas to check once every name is known.
	pending []pendingFormula
	// bestiaries are those that the built-in files beneath name.
	bestiaries []string
	// within and presently keep the lists of names that formulas may read, since each formula is checked against one.
	within              map[reach][]string
	presently, ofTarget []string
}

// Compile checks the text. Faults in the files come back as Problems.
func (t Text) Compile() (*Ruleset, error) { return t.compile(nil) }

func (t Text) compile(sound []string) (*Ruleset, error) {
	if len(t) == 0 {
		return nil, usererror.New(usererror.BadRules, "there are no rules: name a ruleset")
	}
	if dialect := t[len(t)-1].Dialect; dialect != nil {
		return dialect.Compile(t)
	}
	stack, lineage, err := t.merge(sound...)
	if err != nil {
		return nil, err
	}
	ruleset, problems := &Ruleset{Lineage: lineage, mistakes: stack.mistakes}, stack.problems
	ruleset.introduce(t[0])
	top := &table{node: stack.merged, title: "the ruleset", problems: problems}
	c := compiler{Ruleset: ruleset, top: top, bestiaries: stack.bestiaries, within: map[reach][]string{}}
	c.readNames()
	c.readMechanisms()
	c.Thresholds = readEach(c.entries("threshold", "pool", "past", "penalty"), c.readThreshold)
	c.readRecovery()
	c.Resistances = readEach(c.entries("resistance", "becomes"), c.readResistance)
	c.Rests = readEach(c.entries("rest", "during", "length"), c.readRest)
	c.Drains = readEach(c.entries("drain", "pool", "during", "amount", "per"), c.readDrain)
	c.Actions = readEach(c.entries("action", "do"), c.readAction)
	c.Triggers = readEach(c.entries("trigger", "on", "do"), c.readTrigger)
	c.checkTreatment()
	c.checkImmunities()
	c.noteShapers()
	c.noteReaders()
	c.pending = slices.DeleteFunc(c.pending, func(p pendingFormula) bool { return slices.Contains(sound, p.table.child(p.key).at.File) })
	c.checkFormulas()
	if len(*problems) > 0 {
		return nil, append(ruleset.mistakes, lists.Map(*problems, stack.blame)...).Err()
	}
	c.noteWarnings()
	ruleset.entries = entriesOf(stack.merged)
	return ruleset, nil
}

// merge applies the files one over another, the built-in ones first.
func (t Text) merge(sound ...string) (stack *layers, lineage []Origin, err error) {
	stack = &layers{merged: &node{keyAt: Position{t[0].Name, 1, 1}}, problems: &Problems{}}
	lineage = make([]Origin, len(t))
	for i, file := range slices.Backward(t) {
		document := parseDocument(file, stack.problems, slices.Contains(sound, file.Name))
		if document == nil {
			return nil, nil, stack.problems.Err()
		}
		if lineage[i], err = stack.addFile(file, document); err != nil {
			return nil, nil, err
		}
	}
	return stack, lineage, nil
}

func (r *Ruleset) introduce(file File) {
	origin := r.Lineage[0]
	r.Name, r.Summary = cmp.Or(origin.Name, file.Name), origin.Summary
	if !file.Builtin {
		file.Name = r.Name
	}
	r.ID = file.Reference()
	if version := find(origin.Versions, file.Version); version.ID != "" {
		r.Name += ", " + cmp.Or(version.Name, version.ID)
		r.Summary = cmp.Or(version.Summary, r.Summary)
	}
	if len(file.Proposals) > 0 {
		r.Name += ", trying " + strings.Join(file.Proposals, " and ")
	}
}
