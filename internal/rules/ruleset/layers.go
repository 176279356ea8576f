package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var (
	collectionKeys = []string{
		"option", "stat", "pool", "kind", "condition", "threshold", "rule",
		"activity", "resistance", "rest", "drain", "action", "trigger", "table", "formula", "quality", "injury",
	}
	mechanismKeys = []string{
		"round", "day", "night", "damage", "spending", "stun", "boosts", "injuries", "labels", "letters",
		"unconscious", "dying", "death", "monsters", "weakness", "regeneration", "initiative", "bestiary", "calendar",
	}
	// ruleKeys may stand in a file, in a version and in a proposal's change.
	ruleKeys = slices.Concat(collectionKeys, mechanismKeys)
	noteKeys = []string{"why", "source", "link", "assumed"}
)

// layers applies files, versions and proposals one over another, by id.
type layers struct {
	merged   *node
	count    int
	problems *Problems
	// documents are those applied so far, in which a proposal is looked for.
	documents []*node
	removed   []*table
	// builtin is true while a built-in file is applied.
	builtin    bool
	changes    []Entry
	bestiaries []string
	mistakes   Problems
}

// addFile applies a file, its versions up to the chosen one, and its chosen proposals.
func (l *layers) addFile(file File, document *node) (Origin, error) {
	top := &table{node: document, title: "the file", problems: l.problems}
	checkFormat(top)
	origin := readOrigin(file, top)
	top.text("extends")
	top.allow(ruleKeys...)
	top.finish()
	l.documents, l.builtin = append(l.documents, document), file.Builtin
	if file.Builtin {
		l.noteBestiaries(document)
	}
	l.checkTexts(document)
	l.checkOverridden(document, origin)
	l.apply(document, cmp.Or(origin.Source, origin.Name), origin.Link)

	chosen := slices.Index(IDs(origin.Versions), file.Version)
	if chosen < 0 && file.Version != "" && len(*l.problems) == 0 {
		return origin, usererror.New(usererror.NotFound, "%s has no version %s: %s",
			file.Name, usererror.Quote(file.Version), usererror.Hint(file.Version, IDs(origin.Versions)))
	}
	for _, version := range origin.Versions[:chosen+1] {
		source, link := version.Source, version.Link
		if source == "" {
			source, link = cmp.Or(origin.Source, origin.Name), cmp.Or(link, origin.Link)
			// Sources with different links need different names.
			if link != origin.Link {
				source = strings.TrimPrefix(source+", "+cmp.Or(version.Name, version.ID), ", ")
			}
		}
		l.apply(document.child("version").child(version.ID), source, link)
	}
	for _, proposal := range file.Proposals {
		if err := l.applyProposal(file, proposal); err != nil {
			return origin, err
		}
	}
	return origin, nil
}

func (l *layers) noteBestiaries(n *node) {
	if name := n.child("bestiary").textOf("name"); name != "" {
		l.bestiaries = append(l.bestiaries, name)
	}
	for _, version := range n.child("version").items() {
		l.noteBestiaries(version)
	}
}

func checkFormat(top *table) {
	switch format := top.whole("format"); {
	case !top.has("format"):
		top.problems.add(top.at, "the file must say which format it is in: start it with format = %d", Format)
	case format > Format:
		top.fault("format", "this Recoup reads format %d, not %d: install a newer one", Format, format)
	case top.textOf("format") == "0":
		top.fault("format", "there is no format 0: write format = %d", Format)
	}
}

func (l *layers) applyProposal(file File, id string) error {
	var known []string
	for _, document := range slices.Backward(l.documents) {
		for _, decision := range document.child("decision").items() {
			change := decision.child("change")
			if change == nil {
				continue
			}
			if decision.key == id {
				if strings.EqualFold(decision.textOf("status"), string(Accepted)) {
					l.dropMadeRemovals(change)
				}
				l.apply(change, "the proposal "+id, decision.textOf("link"))
				return nil
			}
			known = append(known, decision.key)
		}
	}
	return usererror.New(usererror.NotFound, "%s has no proposal %s that carries a change: %s",
		file.Name, usererror.Quote(id), usererror.Hint(id, known))
}

// dropMadeRemovals lets an accepted change lie on the version that it landed in, which has removed these already.
func (l *layers) dropMadeRemovals(change *node) {
	for _, entry := range entriesOf(change) {
		if entry.Removes() && entry.holder(l.merged).child(entry.ID) == nil {
			entry.holder(change).drop(entry.ID)
		}
	}
}

func (l *layers) apply(change *node, source, link string) {
	l.count++
	from := &table{node: change, problems: l.problems}
	stamp := func(changed *node) {
		if changed != nil {
			changed.layer, changed.citedSource, changed.citedLink = l.count, source, link
		}
	}
	for _, key := range mechanismKeys {
		if section := from.section(key); section != nil {
			l.changes = append(l.changes, Entry{"", key, l.builtin, section.node})
			stamp(override(l.merged, section))
		}
	}
	for _, key := range collectionKeys {
		if l.merged.child(key) == nil {
			l.merged.children = append(l.merged.children, &node{key: key})
		}
		for _, entry := range from.collection(key, styleOf(key)) {
			if key == "rule" {
				l.checkLimitKept(entry)
			}
			l.changes = append(l.changes, Entry{key, entry.key, l.builtin, entry.node})
			standing := override(l.merged.child(key), entry)
			if stamp(standing); standing == nil {
				l.remove(key, entry)
			}
		}
	}
}

func styleOf(collection string) idStyle {
	switch collection {
	case "threshold", "rule", "resistance", "rest", "drain", "action", "trigger":
		return slug
	case "kind":
		return kindID
	}
	return formulaName
}

// override adds, changes or removes one table of parent, and gives what now stands there.
func override(parent *node, change *table) *node {
	standing := parent.child(change.key)
	if change.flag("remove") {
		if standing == nil {
			change.problems.add(change.keyAt, "there is no %s to remove: %s", change.title, usererror.Hint(change.key, parent.keys()))
		}
		parent.drop(change.key)
		return nil
	}
	if standing == nil {
		standing = &node{key: change.key}
		parent.children = append(parent.children, standing)
	}
	standing.keyAt, standing.at = change.keyAt, change.at
	// A rule written out in full means what it says, with no limit or condition left over.
	if change.isWholeRule() {
		standing.children = nil
	}
	if change.child("daily_limit") != nil && !change.has("daily_limit") {
		standing.drop("limit_when")
	}
	// The old source does not vouch for a new figure.
	if !change.onlyNotes() {
		standing.drop(noteKeys...)
	}
	standing.drop(change.keys()...)
	standing.children = append(standing.children, change.children...)
	return standing
}

func (n *node) isWholeRule() bool {
	return n.has("pool") && n.has("during") && n.has("amount") && n.has("pay")
}
func (n *node) onlyNotes() bool { return len(lists.Without(n.keys(), noteKeys...)) == 0 }

// remove takes with a pool the inherited rules that have no meaning without it.
func (l *layers) remove(collection string, entry *table) {
	if !slices.Contains([]string{"rule", "threshold", "drain", "trigger"}, collection) {
		l.removed = append(l.removed, entry)
	}
	if collection != "pool" {
		return
	}
	for _, parent := range lists.NonZero(l.merged.child("rule"), l.merged.child("threshold"), l.merged.child("drain"), l.merged) {
		parent.children = slices.DeleteFunc(parent.children, func(n *node) bool {
			needsIt := n.textOf("pool") == entry.key || n.textOf("from") == entry.key
			return needsIt && n.layer < l.count && (parent != l.merged || n.key == "spending")
		})
	}
}

// blame gives a problem its key. It moves one with a name that was removed from the inherited line to the removal.
func (l *layers) blame(problem Problem) Problem {
	problem.Key = l.merged.keyAtPosition(problem.Position)
	// A formula may read a pool as target.pp.current.
	name, _, _ := strings.Cut(strings.TrimPrefix(problem.Detail.Word, TargetPrefix), ".")
	for _, entry := range l.removed {
		named := problem.Field != "" && (entry.key == name || entry.key == problem.Detail.Word)
		if named && l.depth(problem.File) < l.depth(entry.keyAt.File) {
			user := lists.Find(entriesOf(l.merged), func(e Entry) bool { return e.written.keyAtPosition(problem.Position) != "" })
			const text = "%s is removed, but [%s] of %s still needs it: change or remove that too"
			return Problem{Position: entry.keyAt, Key: problem.Key, Message: fmt.Sprintf(text, entry.title, user.Heading(), problem.File)}
		}
	}
	return problem
}

func (l *layers) depth(file string) int {
	return slices.IndexFunc(l.documents, func(document *node) bool { return document.at.File == file })
}
