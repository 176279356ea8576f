package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Original is the version that keeps a file's rules as they stood before it had any.
const Original = "original"

// nameable are the versions that can follow an @.
var nameable = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]*$`)

// Verdict is what is said in deciding a proposal. All but its ID may be empty.
type Verdict struct{ ID, Date, Reason, Link string }

// Reject marks a proposal as rejected at a version or, if that is "", where it was made.
// Its change stays, for a table that wants it anyway. Rejecting it again corrects what was said.
func Reject(file ruleset.File, verdict Verdict, version string) (string, error) {
	proposal, err := undecided(file, verdict.ID)
	if err != nil {
		return "", err
	}
	if proposal.Status == ruleset.Rejected && verdict.Reason+verdict.Link == "" {
		return "", usererror.New(usererror.Conflict, "%s is rejected already: it can still be tried, or accepted", verdict.ID)
	}
	d := document{file.Text}
	d.decide(proposal, verdict, ruleset.Rejected, version)
	return d.text, nil
}

// Accept copies a proposal's change into a version, which is new or else the newest.
// The proposal keeps its own copy, so that rules named with +ID go on meaning what they did.
// A changed entry loses its why, so one that the designer wrote, among those standing, is copied too.
func Accept(file ruleset.File, verdict Verdict, version string, standing []ruleset.Entry) (string, error) {
	origin := file.Origin()
	proposal, err := undecided(file, verdict.ID)
	if err != nil {
		return "", err
	}
	d := document{file.Text}
	_, exists := d.find("version", version)
	if err := checkVersion(origin, version, exists); err != nil {
		return "", err
	}
	var added sections
	if len(origin.Versions) == 0 {
		added.headed("version", Original)
		// What was rejected before the file had versions stays with the rules against which it was judged.
		for _, decision := range origin.Decisions {
			if decision.Status == ruleset.Rejected {
				d.set(decision.ID, "version", Original, "status")
			}
		}
	}
	if !exists {
		added.headed("version", version).set("date", verdict.Date)
	}
	for _, table := range d.changeOf(proposal.ID) {
		name := strings.Join(table.heading, ".")
		own := slices.IndexFunc(standing, func(e ruleset.Entry) bool { return e.Heading() == name && e.WhyIsFrom(file) })
		if own >= 0 && !d.changes(proposal.ID, table, "why") && !d.changes(proposal.ID, table, "remove") {
			table.set("why", standing[own].Why())
		}
		table.heading = slices.Concat([]string{"version", version}, table.heading)
		if _, taken := d.find(table.heading...); taken {
			return "", needsNewVersion(version + " changes " + name + " already, and so does " + proposal.ID)
		}
		added = append(added, table)
	}
	d.decide(proposal, verdict, ruleset.Accepted, version)
	if proposal.HasChange {
		// Even an empty list is written, so that a key which is added at the top later is noticed too.
		d.write(proposal.ID, "overrides", "["+strings.Join(lists.Map(file.Overridden(proposal.ID), quoted), ", ")+"]", "status")
	}
	d.add(added)
	return d.text, nil
}

// versionPart finds the same parts in draft4 as in draft-4, but not in 1.10 as in 11.0.
var versionPart = regexp.MustCompile(`[a-z]+|\d+`)

func checkVersion(origin ruleset.Origin, version string, exists bool) error {
	versions := ruleset.IDs(origin.Versions)
	if len(versions) == 0 {
		versions = []string{Original}
	}
	alike := slices.IndexFunc(versions, func(other string) bool {
		return slices.Equal(versionPart.FindAllString(other, -1), versionPart.FindAllString(version, -1))
	})
	switch {
	case !nameable.MatchString(version):
		return usererror.New(usererror.Invalid, "%s will not do as a version: use letters, digits, dots and hyphens, like draft-2 or 1.1",
			usererror.Quote(version))
	case alike < 0 || (exists && version == versions[len(versions)-1]):
		return nil
	case alike == len(versions)-1 && versions[alike] != version:
		return usererror.New(usererror.Conflict, "%s is too like the newest version to be a new one: %s",
			usererror.Quote(version), usererror.Suggest(versions[alike]))
	}
	return needsNewVersion(versions[alike] + " is an earlier version of " + origin.File + ", which stays as it was")
}

func needsNewVersion(cause string) error {
	const fix = "name a new version"
	return &usererror.Advice{Code: usererror.Conflict, Cause: cause, Typed: fix, Plain: fix, Fields: []string{"into"}}
}

func (d *document) changes(id string, table *section, key string) bool {
	_, found := d.find(slices.Concat([]string{"decision", id, "change"}, table.heading, []string{key})...)
	return found
}

// undecided lets a rejected proposal be accepted after all. What was accepted is part of a version, and stays.
func undecided(file ruleset.File, id string) (ruleset.Decision, error) {
	const missing = "%s has no proposal %s of its own: %s"
	decisions := file.Origin().Decisions
	switch d := lists.Find(decisions, func(d ruleset.Decision) bool { return d.ID == id }); {
	case len(decisions) == 0:
		return d, usererror.New(usererror.NotFound, missing, file.Name, usererror.Quote(id), "make it with rules propose")
	case d.ID == "":
		return d, usererror.New(usererror.NotFound, missing, file.Name, usererror.Quote(id), usererror.Hint(id, ruleset.IDs(decisions)))
	case d.Status == ruleset.Accepted:
		return d, usererror.New(usererror.Conflict, "%s is accepted already: make a new proposal or, to correct a slip, edit the file", id)
	default:
		return d, nil
	}
}

// changeOf gives a decision's change with its values as written, under headings that start below "change".
func (d *document) changeOf(id string) (tables sections) {
	const depth = 3
	for _, e := range d.entries() {
		if !e.Within("decision", id, "change") || len(e.Path) == depth {
			continue
		}
		if last := len(e.Path) - 1; e.Table {
			tables.headed(e.Path[depth:]...)
		} else {
			table := tables.headed(e.Path[depth:last]...)
			table.lines = append(table.lines, d.text[e.LastKey:e.To])
		}
	}
	return tables
}

// decide leaves the proposal's own reason and link as they are.
func (d *document) decide(proposal ruleset.Decision, verdict Verdict, status ruleset.Status, version string) {
	if proposal.Status == ruleset.Rejected && status == ruleset.Accepted {
		earlier := strings.TrimSuffix("It was rejected at first: "+strings.TrimSpace(proposal.Verdict+" "+proposal.VerdictLink), ": ")
		if verdict.Reason != "" {
			earlier = verdict.Reason + " (" + earlier + ")"
		}
		verdict.Reason = earlier
		if e, found := d.find("decision", proposal.ID, "verdict_link"); found {
			d.replace(e, `""`)
		}
	}
	d.set(proposal.ID, "status", string(status), "")
	d.set(proposal.ID, "date", verdict.Date, "status")
	d.set(proposal.ID, "version", version, "status")
	last := "summary"
	for _, key := range []string{"reason", "link"} {
		if _, found := d.find("decision", proposal.ID, key); found {
			last = key
		}
	}
	d.set(proposal.ID, "verdict_link", verdict.Link, last)
	d.set(proposal.ID, "verdict", verdict.Reason, last)
}

// set gives a decision's key a text, unless that is empty.
func (d *document) set(id, key, text, after string) {
	if text != "" {
		d.write(id, key, quoted(text), after)
	}
}

// write puts a new key after the one named.
func (d *document) write(id, key, value, after string) {
	if e, found := d.find("decision", id, key); found {
		d.replace(e, value)
	} else if sibling, found := d.find("decision", id, after); found {
		d.addAfter(sibling, key, value)
	}
}
