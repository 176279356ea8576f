package ruletext

import (
	"cmp"
	"slices"
	"strings"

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
}

type Change string

const (
	Added   Change = "added"
	Removed Change = "removed"
	Changed Change = "changed"
)

func (d Difference) String() string {
	switch {
	case d.Change == Changed:
		return d.Subject + ": " + d.From + " -> " + d.To
	case d.To != "":
		return d.Subject + " added: " + d.To
	}
	return d.Subject + " " + string(d.Change)
}

// Sentence is for prose, where String is for a list in the terminal. It is as true of a proposal as of what was adopted.
func (d Difference) Sentence() string {
	switch {
	case d.Change == Changed:
		return "This changes " + d.Label + " from “" + d.From + "” to “" + d.To + "”."
	case d.Change == Removed:
		return "This removes " + d.Label + "."
	case d.To != "":
		return "This adds " + d.Label + ": " + d.To + "."
	}
	return "This adds " + d.Label + "."
}

// Differences compares what two books do. Ids, notes, order and the spelling of formulas do not count.
func Differences(from, to *ruleset.Book, audience Audience) []Difference {
	before, after := writer{Book: from, audience: audience}, writer{Book: to, audience: audience}
	differences := []Difference{}
	for _, pool := range union(ruleset.IDs(to.Pools), ruleset.IDs(from.Pools)) {
		differences = append(differences, recoveryDifferences(pool, before, after)...)
	}
	return slices.Concat(differences, factDifferences(before, after), optionDifferences(from, to))
}

func union(first, second []string) []string {
	all := slices.Clone(first)
	for _, each := range second {
		if !slices.Contains(all, each) {
			all = append(all, each)
		}
	}
	return all
}

func (v writer) strictly() writer { return writer{v.Book, v.audience, true} }

// told is a rule or a fact in words, and what those words come to.
type told struct{ text, meaning string }

// ratesIn words what a pool regains in one activity. With stretches, rules also
// differ by which changes of activity break their period.
func (v writer) ratesIn(pool string, activity ruleset.Activity, stretches bool) (rates []told) {
	if v.Pursuit(activity) == nil && !slices.Contains(ruleset.Activities, activity) {
		return nil
	}
	for _, rule := range v.running(pool) {
		if !slices.Contains(rule.Runs, activity) {
			continue
		}
		shared := ""
		if _, limited := v.limit(rule); stretches && (limited || rule.Pay.Counts()) {
			shared = ", counted while " + doing(rule.During)
		}
		rates = append(rates, told{v.rate(rule) + shared, v.strictly().rate(rule) + shared})
	}
	return rates
}

func recoveryDifferences(pool string, before, after writer) []Difference {
	if found := ratesDifferences(pool, before, after, false); len(found) > 0 {
		return found
	}
	return ratesDifferences(pool, before, after, true)
}

// ratesDifferences tells at once the activities that change in the same way.
func ratesDifferences(pool string, before, after writer, stretches bool) []Difference {
	var differences []Difference
	var activities [][]ruleset.Activity
	all := slices.Clone(ruleset.Activities)
	// A declared activity is told only where it differs from the one that it counts as.
	for _, v := range []writer{before, after} {
		for _, pursuit := range v.Pursuits {
			activity := ruleset.Activity(pursuit.ID)
			own, counted := v.ratesIn(pool, activity, false), v.ratesIn(pool, pursuit.CountsAs, false)
			if !slices.Contains(all, activity) && !slices.Equal(own, counted) {
				all = append(all, activity)
			}
		}
	}
	for _, activity := range all {
		from, to := before.ratesIn(pool, activity, stretches), after.ratesIn(pool, activity, stretches)
		lost, gained := without(from, to), without(to, from)
		if len(lost)+len(gained) == 0 {
			continue
		}
		// A rule that only comes or goes is shown beside those that stay.
		if len(lost) == 0 || len(gained) == 0 {
			lost, gained = from, to
		}
		difference := Difference{Change: Changed, From: together(lost), To: together(gained)}
		i := slices.Index(differences, difference)
		if i < 0 {
			i, differences, activities = len(differences), append(differences, difference), append(activities, nil)
		}
		activities[i] = append(activities[i], activity)
	}
	label := cmp.Or(after.Pool(pool), before.Pool(pool)).Label
	for i := range differences {
		while := " while " + doing(activities[i])
		differences[i].Subject, differences[i].Label = pool+while, label+while
	}
	return differences
}

// without counts repeats, since two equal rules pay twice.
func without(rates, others []told) []told {
	left := slices.Clone(rates)
	for _, other := range others {
		if i := slices.IndexFunc(left, func(rate told) bool { return rate.meaning == other.meaning }); i >= 0 {
			left = slices.Delete(left, i, i+1)
		}
	}
	return left
}

func together(rates []told) string {
	if len(rates) == 0 {
		return "nothing"
	}
	texts := make([]string, len(rates))
	for i, rate := range rates {
		texts[i] = rate.text
	}
	return strings.Join(texts, "; plus ")
}

type toldFact struct {
	told
	label string
}

// toldFacts gives them by their strict subjects, and those in order.
func (v writer) toldFacts() (subjects []string, facts map[string]toldFact) {
	facts = map[string]toldFact{}
	strict := v.strictly().facts()
	for i, fact := range v.facts() {
		if subject := strict[i].subject; subject != "" {
			subjects = append(subjects, subject)
			facts[subject] = toldFact{told{strings.TrimPrefix(fact.value, ": "), strict[i].value}, fact.subject}
		}
	}
	return subjects, facts
}

func factDifferences(before, after writer) (differences []Difference) {
	oldSubjects, old := before.toldFacts()
	subjects, now := after.toldFacts()
	dropRenamed(oldSubjects, subjects, old, now)
	for _, subject := range union(oldSubjects, subjects) {
		from, had := old[subject]
		switch to, has := now[subject]; {
		case !had && !has:
		case !had:
			differences = append(differences, Difference{subject, to.label, Added, "", to.text})
		case !has:
			differences = append(differences, Difference{subject, from.label, Removed, from.text, ""})
		case from.meaning != to.meaning:
			lost, gained := narrowed(from.text, to.text)
			differences = append(differences, Difference{subject, to.label, Changed, lost, gained})
		}
	}
	return differences
}

// dropRenamed leaves out the triggers, drains and resistances that differ only in their ids, which nothing else can name.
func dropRenamed(oldSubjects, subjects []string, old, now map[string]toldFact) {
	for _, subject := range oldSubjects {
		sort, _, _ := strings.Cut(subject, " ")
		if _, stays := now[subject]; stays || !slices.Contains([]string{"trigger", "drain", "resistance"}, sort) {
			continue
		}
		for _, other := range subjects {
			to, has := now[other]
			if _, had := old[other]; has && !had && to.meaning == old[subject].meaning {
				delete(old, subject)
				delete(now, other)
				break
			}
		}
	}
}

// narrowed leaves out the sentences that both sides share, so that the change is not lost in a long text.
func narrowed(from, to string) (string, string) {
	only := func(text, other string) string {
		others := strings.Split(other, ". ")
		return strings.Join(slices.DeleteFunc(strings.Split(text, ". "), func(s string) bool { return slices.Contains(others, s) }), ". ")
	}
	switch lost, gained := only(from, to), only(to, from); {
	case lost != "" && gained != "":
		return lost, gained
	case lost != "":
		return lost, "no longer so"
	case gained != "":
		return from, "the same. " + gained
	}
	return from, to
}

func optionDifferences(from, to *ruleset.Book) (differences []Difference) {
	for _, id := range union(ruleset.IDs(from.Options), ruleset.IDs(to.Options)) {
		subject, was, is := "option "+id, from.Option(id), to.Option(id)
		label := writer{}.titled("option", cmp.Or(is, was).Naming)
		old, _ := from.Lookup(id)
		switch now, _ := to.Lookup(id); {
		case was == nil:
			differences = append(differences, Difference{subject, label, Added, "", now.Text})
		case is == nil:
			differences = append(differences, Difference{subject, label, Removed, old.Text, ""})
		case old.Text != now.Text:
			differences = append(differences, Difference{subject, label, Changed, old.Text, now.Text})
		case was.Usual() != is.Usual() && now.Text != is.Usual():
			label = "the default of " + label + " (this table keeps " + now.Text + " until the GM changes that option)"
			subject = "default of " + subject + " (this table keeps " + now.Text + ")"
			differences = append(differences, Difference{subject, label, Changed, was.Usual(), is.Usual()})
		case Allowed(was.Field) != Allowed(is.Field):
			subject, label = "choices of "+subject, "the choices of "+label
			differences = append(differences, Difference{subject, label, Changed, Allowed(was.Field), Allowed(is.Field)})
		}
	}
	return differences
}

// Announcement is what the table is told when the rules change. It names no character and no file's place.
func Announcement(from, to *ruleset.Book) []string {
	var lines []string
	for _, difference := range Differences(from, to, Players) {
		lines = append(lines, difference.Sentence())
	}
	if len(lines) == 0 {
		return []string{"For the party nothing differs from the rules that it was just playing."}
	}
	return lines
}
