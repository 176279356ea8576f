package amend

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Original is the version that keeps a file's rules as they stood before it had any.
const Original = "original"

// nameable are the versions that can follow an @.
var nameable = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]*$`)

// Verdict is what is said in deciding a proposal. All but its ID may be empty.
type Verdict struct{ ID, Date, Reason, Link string }

// Reject marks a proposal as rejected. Its change stays, for a table that wants it anyway.
func Reject(file rules.File, verdict Verdict) (string, error) {
	proposal, err := undecided(file, verdict.ID, rules.Rejected)
	if err != nil {
		return "", err
	}
	d := document{file.Text}
	d.decide(proposal, verdict, rules.Rejected, "")
	return d.text, nil
}

// Accept copies a proposal's change into a version, which is new or else the newest.
// The proposal keeps its own copy, so that rules named with +ID go on meaning what they did.
func Accept(file rules.File, verdict Verdict, version string) (string, error) {
	proposal, err := undecided(file, verdict.ID, rules.Accepted)
	if err != nil {
		return "", err
	}
	versions := rules.IDs(file.Origin().Versions)
	if len(versions) == 0 {
		versions = []string{Original}
	}
	d := document{file.Text}
	_, exists := d.find("version", version)
	switch {
	case !nameable.MatchString(version):
		return "", refusal.New(refusal.Invalid, "%s will not do as a version: use letters, digits, dots and hyphens, like draft-2 or 1.1",
			refusal.Quote(version))
	case slices.Contains(versions, version) && (!exists || version != versions[len(versions)-1]):
		return "", refusal.New(refusal.Conflict, "%s is an earlier version of %s, which stays as it was: name a new one",
			version, file.Name)
	}
	var added sections
	if len(file.Origin().Versions) == 0 {
		added.headed("version", Original)
	}
	if !exists {
		head := added.headed("version", version)
		head.set("date", verdict.Date)
		head.set("link", cmp.Or(verdict.Link, proposal.Link))
	}
	for _, table := range d.changeOf(proposal.ID) {
		table.heading = slices.Concat([]string{"version", version}, table.heading)
		if _, taken := d.find(table.heading...); taken {
			return "", refusal.New(refusal.Conflict, "%s changes %s already, and so does %s: name a new version",
				version, strings.Join(table.heading[2:], "."), proposal.ID)
		}
		added = append(added, table)
	}
	d.decide(proposal, verdict, rules.Accepted, version)
	d.add(added)
	return d.text, nil
}

// undecided lets a rejected proposal be accepted after all. What was accepted is part of a version, and stays.
func undecided(file rules.File, id string, wanted rules.Status) (rules.Decision, error) {
	var known []string
	for _, decision := range file.Origin().Decisions {
		switch {
		case decision.ID != id:
			known = append(known, decision.ID)
		case decision.Status == wanted || decision.Status == rules.Accepted:
			return decision, refusal.New(refusal.Conflict, "%s is %s already: to change that, make a new proposal", id, decision.Status)
		default:
			return decision, nil
		}
	}
	mend := "make it with rules propose"
	if len(known) > 0 {
		mend = refusal.Mend(id, known)
	}
	return rules.Decision{}, refusal.New(refusal.NotFound, "%s has no proposal %s of its own: %s", file.Name, refusal.Quote(id), mend)
}

// changeOf gives a decision's change with its values as written, under headings that start below "change".
func (d *document) changeOf(id string) (tables sections) {
	const depth = 3
	for _, e := range d.entries() {
		if !e.within("decision", id, "change") || len(e.path) == depth {
			continue
		}
		if last := len(e.path) - 1; e.table {
			tables.headed(e.path[depth:]...)
		} else {
			table := tables.headed(e.path[depth:last]...)
			table.lines = append(table.lines, keyText(e.spelt[last])+" = "+d.text[e.from:e.to])
		}
	}
	return tables
}

// decide keeps the reason for the proposal ahead of the reason for the verdict.
func (d *document) decide(proposal rules.Decision, verdict Verdict, status rules.Status, version string) {
	if verdict.Reason != "" && proposal.Reason != "" {
		lead := map[rules.Status]string{rules.Accepted: " Accepted: ", rules.Rejected: " Rejected: "}[status]
		if !strings.ContainsAny(proposal.Reason[len(proposal.Reason)-1:], ".!?") {
			lead = "." + lead
		}
		verdict.Reason = proposal.Reason + lead + verdict.Reason
	}
	for _, line := range []struct{ key, value, after string }{
		{"status", string(status), ""}, {"date", verdict.Date, "status"}, {"version", version, "status"},
		{"link", verdict.Link, "summary"}, {"reason", verdict.Reason, "summary"},
	} {
		if line.value == "" {
			continue
		}
		if e, found := d.find("decision", proposal.ID, line.key); found {
			d.replace(e, line.value)
		} else if sibling, found := d.find("decision", proposal.ID, line.after); found {
			d.addAfter(sibling, line.key, line.value)
		}
	}
}
