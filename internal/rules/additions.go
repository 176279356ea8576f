package rules

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/formula"
)

// additions keeps what a built-in ruleset gained after its first release, marked added = REVISION, out of the way of
// house files written before: their ids win, and an addition that they would break is left out.
type additions struct {
	// left are the additions to leave out, and amended those that a house file only changes, by heading.
	left, amended []string
}

// sharedNames are the collections whose ids formulas read.
var sharedNames = []string{"option", "stat", "pool", "condition"}

func heading(collection, id string) string { return strings.TrimPrefix(collection+"."+id, ".") }

// place applies one table of a layer to its parent, which is a collection or the whole ruleset.
func (l *layers) place(collection string, parent *node, change *table) (standing *node, removed bool) {
	name, wasAdded := heading(collection, change.key), parent.child(change.key) != nil && parent.child(change.key).added
	if l.builtin && slices.Contains(l.left, name) {
		return nil, false
	}
	// A condition was once only a name, so one with keys is no older than the addition, and changes it.
	changesIt := collection == "condition" && wasAdded &&
		slices.ContainsFunc(change.children, func(key *node) bool { return !slices.Contains(noteKeys, key.key) })
	if !l.builtin && !change.flag("remove") && !changesIt && !slices.Contains(l.amended, name) {
		l.displace(collection, change.key)
	}
	if standing = override(parent, change); standing != nil {
		standing.added = l.builtin && (wasAdded || change.has("added"))
	}
	if l.builtin && name == "injuries" {
		for _, key := range change.children {
			if key.added = true; slices.Contains(l.left, heading(name, key.key)) {
				standing.drop(key.key)
			}
		}
	}
	return standing, standing == nil
}

// displace drops the addition whose id a house file is about to declare.
func (l *layers) displace(collection, id string) {
	rivals := sharedNames
	if collection == "rule" {
		rivals = []string{collection}
	} else if !slices.Contains(sharedNames, collection) {
		return
	}
	for _, rival := range rivals {
		if standing := l.merged.child(rival).child(id); standing != nil && standing.added {
			l.merged.child(rival).drop(id)
			l.displaced = append(l.displaced, heading(rival, id))
			l.dropReaders(id)
		}
	}
}

var lateInjuryKeys = []string{"time_factor", "pace"}

// dropReaders leaves out the additions that would act unasked on a name, which now means something of the house file's own.
func (l *layers) dropReaders(id string) {
	injuries := l.merged.child("injuries")
	for _, key := range lateInjuryKeys {
		if f, err := formula.Parse(injuries.textOf(key)); err == nil && injuries.child(key).added && f.Reads(id) {
			injuries.drop(key)
		}
	}
	if triggers := l.merged.child("trigger"); triggers != nil {
		triggers.children = slices.DeleteFunc(triggers.children, func(n *node) bool { return n.added && n.textOf("condition") == id })
	}
}

// putAdditionsLast keeps the places of what was there before, in lists and among rival aliases.
func (l *layers) putAdditionsLast() {
	for _, key := range sharedNames {
		all := l.merged.child(key)
		if all == nil {
			continue
		}
		added := slices.DeleteFunc(slices.Clone(all.children), func(n *node) bool { return !n.added })
		all.children = append(slices.DeleteFunc(all.children, func(n *node) bool { return n.added }), added...)
	}
}

// learn reports whether the problems could be the additions' doing, and if so how to try again.
func (l *layers) learn(problems Problems) (next additions, again bool) {
	next = l.additions
	faulty := func(n *node) bool {
		return slices.ContainsFunc(problems, func(p Problem) bool { return n.holds(p.Position) })
	}
	var left []string
	look := func(collection string, n *node) {
		switch name := heading(collection, n.key); {
		case !faulty(n):
		case n.added:
			left = append(left, name)
		case slices.Contains(l.displaced, name) && !slices.Contains(next.amended, name):
			// What cannot stand alone was meant as a change.
			next.amended, again = append(next.amended, name), true
		}
	}
	for _, top := range l.merged.children {
		if top.key == "injuries" {
			left = append(left, faultyInjuryKeys(top, faulty)...)
		}
		if !slices.Contains(collectionKeys, top.key) {
			look("", top)
			continue
		}
		for _, entry := range top.children {
			look(top.key, entry)
		}
	}
	if !again {
		next.left = append(next.left, left...)
	}
	return next, again || len(left) > 0
}

func (n *node) holds(at Position) bool {
	return n.at == at || n.keyAt == at || slices.ContainsFunc(n.children, func(child *node) bool { return child.holds(at) })
}

// faultyInjuryKeys gives the faulty among the keys that [injuries] gained, as that table itself is as old as the format.
func faultyInjuryKeys(injuries *node, faulty func(*node) bool) (names []string) {
	for _, key := range lateInjuryKeys {
		if child := injuries.child(key); child != nil && child.added && faulty(child) {
			names = append(names, heading(injuries.key, key))
		}
	}
	return names
}
