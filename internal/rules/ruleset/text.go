package ruleset

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// Text is everything that a ruleset is made from: its own file first, then each
// that it extends. A campaign stores it, and so needs no other file to play.
type Text []File

// File is one ruleset file, and which of its versions and proposals are in play.
type File struct {
	// Name is a built-in ruleset's name, or a file's name without its folder.
	Name    string `json:"name"`
	Builtin bool   `json:"builtin,omitempty"`
	// Path is where the file was found, if on a disk.
	Path      string   `json:"path,omitempty"`
	Version   string   `json:"version,omitempty"`
	Proposals []string `json:"proposals,omitempty"`
	Text      string   `json:"text"`
	// Dialect is set on the last file of a Text that an earlier release stored, and read in another way.
	Dialect Dialect `json:"-"`
}

// Dialect compiles a Text as the release that stored it did.
type Dialect interface {
	Compile(Text) (*Ruleset, error)
}

// Finder fetches the file of a name. extendedBy is the zero File for a name that a user typed.
type Finder func(name string, extendedBy File) (File, error)

// With gives a finder that has this file under a name, whatever is on the disk.
func (find Finder) With(name string, file File) Finder {
	return func(wanted string, extendedBy File) (File, error) {
		if wanted == name && extendedBy.Name == "" && !extendedBy.Builtin {
			return file, nil
		}
		return find(wanted, extendedBy)
	}
}

// Common is the built-in file beneath every ruleset that extends no other.
const Common = "common"

// Reference is NAME, NAME@VERSION or either followed by +PROPOSAL.
type Reference struct {
	Name      string
	Version   string
	Proposals []string
}

var reference = regexp.MustCompile(`(?s)^(.*?)(?:@([\w.-]+))?((?:\+[\w-]+)*)$`)

func ParseReference(text string) Reference {
	// A file's own name may hold an @ or a +.
	if strings.HasSuffix(strings.ToLower(text), ".toml") {
		return Reference{Name: text}
	}
	parts := reference.FindStringSubmatch(text)
	proposals := strings.FieldsFunc(strings.ToLower(parts[3]), func(r rune) bool { return r == '+' })
	return Reference{parts[1], strings.ToLower(parts[2]), proposals}
}

// Gather fetches a ruleset's file and all that it extends, fixing which version of each is meant.
func Gather(name string, finder Finder) (Text, error) {
	var text Text
	var problems Problems
	var extendedBy File
	var extends Position
	for {
		wanted := ParseReference(name)
		file, err := finder(wanted.Name, extendedBy)
		switch {
		case err != nil && len(text) == 0:
			return nil, err
		case err != nil:
			problems.add(extends, "extends: %v", err)
		case slices.ContainsFunc(text, file.is):
			problems.add(extends, "extends goes round in a loop, back to %s: extend a built-in ruleset instead", file.Name)
		case len(text) == limits.RulesetLayers:
			problems.add(extends, "the chain of extends is too long: the limit is %d files", limits.RulesetLayers)
		}
		if len(problems) > 0 {
			return nil, problems.Err()
		}
		// Faults that leave the file readable are told by Compile, along with all the others.
		var faults Problems
		document := parseDocument(file, &faults, false)
		if document == nil {
			return nil, faults.Err()
		}
		file.Version, file.Proposals = wanted.Version, wanted.Proposals
		if versions := document.child("version").keys(); file.Version == "" && len(versions) > 0 {
			file.Version = versions[len(versions)-1]
		}
		text = append(text, file)
		if file.Builtin && file.Name == Common {
			return text, nil
		}
		name, extendedBy, extends = Common, File{Builtin: true}, document.at
		if base := document.child("extends"); base != nil && base.text != "" {
			name, extendedBy, extends = base.text, file, base.at
		}
	}
}

func (f File) is(other File) bool {
	return f.Name == other.Name && f.Path == other.Path && f.Builtin == other.Builtin
}

// Load gathers a ruleset and chooses its options.
func Load(name string, settings []Setting, finder Finder) (*Book, error) {
	text, err := Gather(name, finder)
	if err != nil {
		return nil, err
	}
	return text.OpenStrictly(settings)
}

// Reference names the file with its version and proposals, as extends does.
func (f File) Reference() string {
	name := f.Name
	if f.Version != "" {
		name += "@" + f.Version
	}
	return strings.Join(append([]string{name}, f.Proposals...), "+")
}

// At gives the same files at another version, or with more proposals.
func (t Text) At(wanted Reference) Text {
	t = slices.Clone(t)
	if wanted.Version != "" {
		t[0].Version, t[0].Proposals = wanted.Version, nil
	}
	for _, proposal := range wanted.Proposals {
		if !slices.Contains(t[0].Proposals, proposal) {
			t[0].Proposals = append(slices.Clone(t[0].Proposals), proposal)
		}
	}
	return t
}

// Origin reads what a file says of itself, as far as it can be read.
func (f File) Origin() Origin {
	var ignored Problems
	document := parseDocument(f, &ignored, false)
	if document == nil {
		return Origin{File: f.Name, Builtin: f.Builtin}
	}
	return readOrigin(f, &table{node: document, problems: &ignored})
}
