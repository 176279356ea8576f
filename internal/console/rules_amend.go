package console

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/amend"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Amended is a ruleset's file with a proposal or a decision recorded. Only the terminal writes it back.
type Amended struct {
	File     string       `json:"file" doc:"The file's name, without its folder"`
	Decision string       `json:"decision"`
	Status   rules.Status `json:"status"`
	Version  string       `json:"version,omitempty" doc:"Where it landed or, if it did not, where it was discussed"`
	Source   string       `json:"toml" doc:"The whole file as it now reads, to save or to send with adopt"`
	// Path is where the file was found, if on a disk.
	Path string `json:"-"`

	// next tells what to do once the file is saved.
	next []string
}

func (a Amended) Text() string {
	return report.Lines([]string{"Nothing is saved from here: use the terminal or the Decisions page, or save this as " + a.File + "."}) +
		"\n" + strings.Map(func(r rune) rune {
		if r != '\n' && refusal.Unshowable(r) {
			return -1
		}
		return r
	}, a.Source)
}

// Saved is the reply once the file is written.
type Saved struct{ Amended }

func (s Saved) Text() string {
	told := s.File + ": " + s.Decision + " is " + string(s.Status)
	if s.Status == rules.Accepted {
		told += " into " + s.Version
	}
	return report.Lines(append([]string{told + "."}, s.next...))
}

// amended answers propose, accept and reject. named is the decision, and then any file.
func (s library) amended(named []NamedRules, line command.Line) (Amended, error) {
	name := cmp.Or(append(named, NamedRules{})[1].Name, files.Latest)
	file, err := s.ownFile(name)
	if err != nil {
		return Amended{}, err
	}
	var changes []rules.Setting
	for _, each := range named {
		changes = append(changes, each.Settings...)
	}
	id := strings.ToLower(named[0].Name)
	if file.Text, err = record(file, id, changes, line); err != nil {
		return Amended{}, err
	}
	// The lines of a text that was never written would mean nothing to the user.
	if err := s.sound(file); err != nil {
		if problems, placed := errors.AsType[rules.Problems](err); placed {
			err = refusal.New(refusal.BadRules, "%s cannot be recorded, and %s is as it was: %s",
				refusal.Quote(id), file.Name, problems[0].Message)
		}
		return Amended{}, err
	}
	decisions := file.Origin().Decisions
	decision := decisions[slices.IndexFunc(decisions, func(d rules.Decision) bool { return d.ID == id })]
	next := s.nextSteps(rules.ParseReference(name).Name, file, decision)
	return Amended{file.Name, id, decision.Status, decision.Version, file.Text, file.Path, next}, nil
}

// ownFile finds a sound file that is the user's to change.
func (s library) ownFile(name string) (rules.File, error) {
	if s.ours == nil && isOurs(name) {
		if refusal.From(s.absent).Code != refusal.NotFound {
			return rules.File{}, s.absent
		}
		return rules.File{}, refusal.New(refusal.Usage, "there is no campaign here, so name the ruleset's file after the id")
	}
	text, err := rules.Gather(name, s.finder)
	if err != nil {
		return rules.File{}, err
	}
	if text[0].Builtin {
		return rules.File{}, refusal.New(refusal.Refused,
			"%s is built in, and cannot be changed: start a file of your own with rules new house.toml, and name that after the id",
			text[0].Name)
	}
	return text[0], s.sound(text[0])
}

// sound checks a file as it is given, and not as it is on the disk.
func (s library) sound(file rules.File) error {
	const itself = "itself.toml"
	problems, err := rules.Check(itself, func(name string, extendedBy rules.File) (rules.File, error) {
		if extendedBy.Name == "" && name == itself {
			return file, nil
		}
		return s.finder(name, extendedBy)
	})
	return cmp.Or(err, problems.Err())
}

func record(file rules.File, id string, changes []rules.Setting, line command.Line) (string, error) {
	flag := func(name string) string {
		value, _ := line.Flag(name)
		return strings.TrimSpace(value)
	}
	date := cmp.Or(flag("date"), time.Now().Format(time.DateOnly))
	verdict := amend.Verdict{ID: id, Date: date, Reason: flag("reason"), Link: flag("link")}
	switch word := RulesWord(line); {
	case word == "reject":
		return amend.Reject(file, verdict)
	case word == "accept" && flag("into") == "":
		return "", refusal.New(refusal.Usage,
			"which version does it go into? Add --into VERSION, as in: rules accept %s --into draft-2", id)
	case word == "accept":
		return amend.Accept(file, verdict, strings.ToLower(flag("into")))
	case flag("summary") == "":
		return "", refusal.New(refusal.Usage, `what is proposed? Say it in a sentence, as in --summary "Meditation would count as sleep."`)
	}
	return amend.Propose(file, rules.Decision{
		ID: id, Topic: cmp.Or(flag("topic"), "general"), Version: file.Version, Date: verdict.Date,
		Summary: flag("summary"), Reason: verdict.Reason, Link: verdict.Link,
	}, changes)
}

func (s library) nextSteps(name string, file rules.File, decision rules.Decision) []string {
	at := rules.File{Name: name, Version: decision.Version}.Reference()
	switch {
	case decision.Status == rules.Accepted:
		return []string{"Play it: adopt " + phrase.Typed(at)}
	case decision.Status == rules.Proposed && decision.HasChange:
		tried := phrase.Typed(at + "+" + decision.ID)
		return []string{"See it: rules diff " + phrase.Typed(at) + " " + tried, "Try it: adopt " + tried}
	case s.ours != nil && s.ours.Text[0].Name == file.Name && slices.Contains(s.ours.Text[0].Proposals, decision.ID):
		return []string{"This campaign is still trying it. End that: adopt -" + decision.ID}
	}
	return nil
}
