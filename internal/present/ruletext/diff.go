package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Difference is one way in which two rulesets play differently.
type Difference struct {
	// Subject goes by ids, as in "pp while asleep". Label is the same for people: "power points while asleep".
	Subject string `json:"subject"`
	Label   string `json:"-"`
	Change  Change `json:"change"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
	byID    bool
	// sort and name are the topic's.
	sort, name string
}

func (t topic) difference(change Change, from, to string) Difference {
	return Difference{t.subject, t.label, change, from, to, t.byID, t.sort, t.name}
}

type Change string

const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

// Heading is for a list in the terminal. It has a pool's label, but the id of anything that a file or a command names by id.
func (d Difference) Heading() string {
	return either(d.byID || d.Label == "", d.Subject, strings.TrimPrefix(d.Label, "the "))
}

func (d Difference) String() string {
	if d.Change == Changed {
		return d.Heading() + ": " + d.From + " -> " + d.To
	}
	return d.Heading() + " " + string(d.Change) + maybe(": %s", d.To)
}

// Sentence is for prose, where String is for a list in the terminal. It is as true of a proposal as of what was adopted.
func (d Difference) Sentence() string {
	switch d.Change {
	case Changed:
		return "This changes " + d.Label + " from “" + d.From + "” to “" + d.To + "”."
	case Removed:
		return "This removes " + d.Label + "."
	}
	return "This adds " + d.Label + maybe(": %s", d.To) + "."
}

// comparison words what package diff finds.
type comparison struct{ before, after writer }

// Differences tells every way in which two books play differently.
func Differences(from, to *ruleset.Book, audience Audience) []Difference {
	c := comparison{writerFor(from, audience), writerFor(to, audience)}
	found := diff.Between(c.before.Rules, c.after.Rules)
	differences := slices.Concat(c.rates(found.Rates), c.changes(found.Changes))
	for _, order := range found.Orders {
		subject := "order of " + either(order.To[0].Rule() != nil, "recovery rules", diff.Words(order.To[0].Collection))
		about := topic{subject: subject, label: "the " + subject}
		differences = append(differences, about.difference(Changed, c.before.order(order.From), c.after.order(order.To)))
	}
	return append([]Difference{}, differences...)
}

// order reads "resistance, then vulnerability".
func (v writer) order(entries []*diff.Entry) string {
	names := make([]string, len(entries))
	for i, e := range entries {
		if names[i] = e.Label; e.Rule() != nil {
			names[i] = "(" + Rule(v.Book, e.Rule()) + ")"
		}
	}
	return strings.Join(names, ", then ")
}

// rates tells at once the activities in which a pool's recovery changes in the same way.
func (c comparison) rates(rates []diff.Rate) (differences []Difference) {
	var activities [][]ruleset.Activity
	for _, rate := range rates {
		from, to := c.before.rates(rate.From, rate.Counting, isSaid), c.after.rates(rate.To, rate.Counting, isSaid)
		if none := func(diff.Key) bool { return false }; from == to {
			from, to = c.before.rates(rate.From, false, none), c.after.rates(rate.To, false, none)
		}
		pool := cmp.Or(c.after.Pool(rate.Pool), c.before.Pool(rate.Pool))
		difference := topic{subject: pool.ID, label: pool.Label}.difference(Changed, from, to)
		i := slices.Index(differences, difference)
		if i < 0 {
			i, differences, activities = len(differences), append(differences, difference), append(activities, nil)
		}
		activities[i] = append(activities[i], rate.Activity)
	}
	for i := range differences {
		differences[i].Subject += " while " + doing(activities[i])
		differences[i].Label += " while " + doing(activities[i])
	}
	return differences
}

// rates words some rules, each followed by those of its keys that are not said.
func (v writer) rates(rules []*diff.Entry, counting bool, said func(diff.Key) bool) string {
	texts := make([]string, len(rules))
	for i, e := range rules {
		if texts[i] = v.rate(e.Rule()); counting && e.Key("runs").Text != "" {
			texts[i] += ", counted while " + v.during(e.Rule().During, e.Rule().Runs)
		}
		texts[i] += maybe(" (%s)", v.keys(slices.DeleteFunc(slices.Clone(e.Keys), said)))
	}
	return cmp.Or(strings.Join(texts, "; plus "), "nothing")
}

// entriesOf gives the names by which facts know a change. A pool's thresholds are one fact.
func entriesOf(change diff.Change) (names []string) {
	for _, e := range []*diff.Entry{change.From, change.To} {
		if e != nil && e.Collection == "Thresholds" {
			names = append(names, "Thresholds."+e.Key("pool").Text)
		} else if e != nil {
			names = append(names, topicOf(e).entry)
		}
	}
	return names
}

// changes shows each by the sentences about its entry, and then whatever those leave out.
func (c comparison) changes(changes []diff.Change) (differences []Difference) {
	if len(changes) == 0 {
		return nil
	}
	changed, shown := map[string]bool{}, map[string]bool{}
	for _, change := range changes {
		for _, entry := range entriesOf(change) {
			changed[entry] = true
		}
	}
	oldSubjects, old := c.before.factsBySubject()
	subjects, now := c.after.factsBySubject()
	for _, subject := range lists.Union(oldSubjects, subjects) {
		from, had := old[subject]
		switch to, has := now[subject]; {
		case !changed[from.entry] && !changed[to.entry], had && has && from.value == to.value:
			continue
		case !had:
			differences = append(differences, to.difference(Added, "", to.value))
		case !has:
			differences = append(differences, from.difference(Removed, from.value, ""))
		default:
			lost, gained := narrowed(from.value, to.value)
			differences = append(differences, to.difference(Changed, lost, gained))
		}
		shown[from.entry], shown[now[subject].entry] = true, true
	}
	var added, removed []string
	for _, change := range changes {
		if change.From == nil && change.To.Collection == "Kinds" {
			added = append(added, change.To.ID)
			continue
		} else if change.To == nil && change.From.Collection == "Kinds" {
			removed = append(removed, change.From.ID)
			continue
		}
		options := c.option(change)
		isShown := len(options) > 0 || slices.ContainsFunc(entriesOf(change), func(entry string) bool { return shown[entry] })
		differences = slices.Concat(differences, options, c.keyDifferences(change, isShown))
	}
	return slices.Concat(differences, kindsOfDamage(Added, added), kindsOfDamage(Removed, removed))
}

// kindsOfDamage tells of them all in one line, since they are only names.
func kindsOfDamage(change Change, ids []string) []Difference {
	if len(ids) == 0 {
		return nil
	}
	subject := either(len(ids) == 1, "kind", "kinds") + " of damage " + phrase.Join(ids, "and")
	return []Difference{{Subject: subject, Label: "the " + subject, Change: change}}
}

func (v writer) factsBySubject() (subjects []string, facts map[string]fact) {
	facts = map[string]fact{}
	for _, fact := range v.facts() {
		subjects, facts[fact.subject] = append(subjects, fact.subject), fact
	}
	return subjects, facts
}

// narrowed leaves out the sentences that both sides share, so that the change is not lost in a long text.
func narrowed(from, to string) (string, string) {
	only := func(text, other string) string {
		return strings.Join(lists.Without(strings.Split(text, ". "), strings.Split(other, ". ")...), ". ")
	}
	switch lost, gained := only(from, to), only(to, from); {
	case from == "":
		return "only a name", to
	case lost != "" && gained != "":
		return lost, gained
	case lost != "":
		return lost, "no longer so"
	}
	return from, to
}

// option gives nothing for a change to anything but an option.
func (c comparison) option(change diff.Change) (differences []Difference) {
	e := cmp.Or(change.To, change.From)
	about, value := topicOf(e), e.Key("value").Text
	changes := func(path string) bool {
		return slices.ContainsFunc(change.Keys, func(key diff.KeyChange) bool { return key.To.Path == path })
	}
	switch {
	case e.Collection != "Options":
		return nil
	case change.From == nil:
		return []Difference{about.difference(Added, "", value)}
	case change.To == nil:
		return []Difference{about.difference(Removed, value, "")}
	case changes("value"):
		differences = []Difference{about.difference(Changed, change.From.Key("value").Text, value)}
	case changes("default"):
		label := "the default of " + about.label + " (this table keeps " + value + " until the GM changes that option)"
		usual := topic{subject: "default of " + about.subject + " (this table keeps " + value + ")", label: label, byID: true}
		differences = []Difference{usual.difference(Changed, change.From.Key("default").Text, e.Key("default").Text)}
	}
	if was, is := Allowed(c.before.Option(e.ID).Field), Allowed(c.after.Option(e.ID).Field); was != is {
		choices := topic{subject: "choices of " + about.subject, label: "the choices of " + about.label, byID: true}
		differences = append(differences, choices.difference(Changed, was, is))
	}
	return differences
}

// progress is the order in which a decision can go: what was rejected can still be accepted.
var progress = []ruleset.Status{ruleset.Proposed, ruleset.Rejected, ruleset.Accepted}

// Ahead gives the decisions of one file that another lacks, or has not taken as far. Each reads "calm (proposed)".
func Ahead(file, other ruleset.Origin) (decisions []string) {
	for _, d := range file.Decisions {
		if !slices.ContainsFunc(other.Decisions, func(o ruleset.Decision) bool {
			return o.ID == d.ID && slices.Index(progress, o.Status) >= slices.Index(progress, d.Status)
		}) {
			decisions = append(decisions, d.ID+" ("+string(d.Status)+")")
		}
	}
	return decisions
}

// Recorded tells what an adoption does to the table's own decisions, which Announcement does not count as rules.
func Recorded(from, to *ruleset.Book) (lines []string) {
	before, after := from.Lineage[0], to.Lineage[0]
	if gained := Ahead(after, before); len(gained) > 0 && !after.Builtin && len(Differences(from, to, Players)) == 0 {
		lines = append(lines, "This records "+phrase.Join(gained, "and")+".")
	}
	// Another file's decisions are not lost while that file is on the disk.
	if lost := Ahead(before, after); len(lost) > 0 && !before.Builtin && (from.Text[0].Path == "" || before.File == after.File) {
		lines = append(lines, "These rules lack what the campaign's copy had recorded: "+phrase.Join(lost, "and")+
			". Undo brings that copy back.")
	}
	return lines
}
