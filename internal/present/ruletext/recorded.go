package ruletext

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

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
