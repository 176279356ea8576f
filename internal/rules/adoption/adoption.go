// Package adoption decides which rules a table plays next: which files, which version, which trials and which options.
// Commands, notices, offers and pages all ask it, so that they agree.
package adoption

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Latest names a campaign's own ruleset as it now stands, in this program or on the disk.
const Latest = "latest"

// Table is the rules that a campaign plays, and where it finds others.
type Table struct {
	// Playing is nil outside a campaign.
	Playing *ruleset.Book
	Find    ruleset.Finder
}

// IsLatest reports whether a name is Latest, with or without a version and proposals.
func IsLatest(name string) bool { return strings.EqualFold(ruleset.ParseReference(name).Name, Latest) }

// IsOurs reports whether a name has a meaning only in a campaign.
func IsOurs(name string) bool { return ruleset.ParseReference(name).Name == "" || IsLatest(name) }

var endsTrial = regexp.MustCompile(`^-\w[\w-]*$`)

// EndsTrial reports whether a name is -PROPOSAL.
func EndsTrial(name string) bool { return endsTrial.MatchString(name) }

// Open gives the rules that the table would play after "adopt NAME SETTINGS".
// A name that is only @VERSION, +PROPOSAL or -PROPOSAL, or empty, means the campaign's own copy.
func (t Table) Open(name string, settings []ruleset.Setting) (book *ruleset.Book, err error) {
	switch wanted := ruleset.ParseReference(name); {
	case t.Playing == nil:
		return ruleset.Load(name, settings, t.Find)
	case name == "":
		book = t.Playing
	case EndsTrial(name):
		book, err = t.withoutTrial(strings.ToLower(name[1:]))
	case wanted.Name == "":
		book, err = t.Playing.Text.At(wanted).OpenStrictly(nil)
	default:
		book, err = ruleset.Load(name, nil, t.Find)
	}
	if err != nil {
		return nil, err
	}
	return book.Inherit(t.Playing, settings)
}

func (t Table) withoutTrial(proposal string) (*ruleset.Book, error) {
	text, tried := slices.Clone(t.Playing.Text), false
	for i, file := range text {
		text[i].Proposals = slices.DeleteFunc(slices.Clone(file.Proposals), func(id string) bool { return id == proposal })
		tried = tried || len(text[i].Proposals) < len(file.Proposals)
	}
	if !tried {
		return nil,
			usererror.New(usererror.NotFound, "this campaign is not trying %s: rules log shows what it is", usererror.Quote(proposal))
	}
	return text.Open(nil)
}

// Next gives the name to adopt so that the table carries on with a new text of its rules. For example, a table that plays
// house.toml@v1+fast+slow gets "latest+slow" for "latest", once the file has a v2 and has rejected fast.
//
// A version in the name is the one to play. Without one, a table that plays its file's newest version moves on to the new
// newest, and a table that chose another stays. Its trials go on unless they have been decided since, or no longer fit.
func (t Table) Next(name string) string {
	wanted := ruleset.ParseReference(name)
	file, err := t.Find(wanted.Name, ruleset.File{})
	if err != nil {
		return name
	}
	next := ruleset.File{Name: wanted.Name, Version: t.version(wanted.Version, file.Origin())}
	for _, id := range t.Playing.Text[0].Proposals {
		trying := next
		trying.Proposals = append(slices.Clone(next.Proposals), id)
		book, err := ruleset.Load(trying.Reference(), nil, t.Find)
		if err == nil && (isRejected(t.Playing, id) || !isRejected(book, id)) && (!book.Includes(id) || t.Playing.Includes(id)) {
			next = trying
		}
	}
	return ruleset.Text{next}.At(ruleset.Reference{Proposals: wanted.Proposals})[0].Reference()
}

// Update is Next for the table's own rules as they now stand, at the version that it plays.
func (t Table) Update() string {
	return t.Next(ruleset.File{Name: Latest, Version: t.Playing.Text[0].Version}.Reference())
}

// version gives "" for the newest, which needs no naming, and for one that the file no longer has.
func (t Table) version(wanted string, next ruleset.Origin) string {
	own := t.Playing.Lineage[0]
	// An edition that tables play on purpose has no newer one.
	chosen := own.Newer(own.Version) != "" || next.Newer(own.Version) == ""
	if wanted == "" && chosen && own.Builtin == next.Builtin {
		wanted = own.Version
	}
	if versions := ruleset.IDs(next.Versions); !slices.Contains(versions, wanted) || wanted == versions[len(versions)-1] {
		return ""
	}
	return wanted
}

func isRejected(book *ruleset.Book, id string) bool {
	decision, _ := book.Decision(id)
	return decision.Status == ruleset.Rejected
}
