package dispatch

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Amended is a ruleset's file with a proposal or a decision recorded. Only the terminal writes it back.
type Amended struct {
	File     string         `json:"file" doc:"The file's name, without its folder"`
	Decision string         `json:"decision"`
	Status   ruleset.Status `json:"status"`
	Version  string         `json:"version,omitempty" doc:"Where it landed or, if it did not, where it was discussed"`
	Source   string         `json:"toml" doc:"The whole file as it now reads, to save or to send with adopt"`
	Notes    []string       `json:"notes,omitempty" doc:"What may not have been meant, such as adding an entry by a mistyped id"`
	// Path is where the file was found, if on a disk.
	Path string `json:"-"`
	// Was is the text that the decision was added to.
	Was string `json:"-"`

	// next tells what to do once the file is saved.
	next []string
}

func (a Amended) Text() string {
	return terminal.Lines([]string{"Nothing is saved from here: use the terminal or the Decisions page, or save this as " + a.File + "."}) +
		"\n" + strings.Map(func(r rune) rune {
		if r != '\n' && usererror.Unshowable(r) {
			return -1
		}
		return r
	}, a.Source)
}

// Saved is the reply once the file is written.
type Saved struct{ Amended }

func (s Saved) Text() string {
	told := s.File + ": " + s.Decision + " is " + string(s.Status)
	if s.Status == ruleset.Accepted {
		told += " into " + s.Version
	}
	return terminal.Lines(slices.Concat([]string{told + "."}, s.Notes, s.next))
}

// amended answers propose, accept and reject. named is the decision, and then any file.
func (s library) amended(named []command.Named, line command.Line) (Amended, error) {
	id, name := strings.ToLower(named[0].Name), cmp.Or(append(named, command.Named{})[1].Name, adoption.Latest)
	if line.Word(0) == "accept" && line.Value("into") == "" {
		return Amended{}, whichVersion(id, name)
	}
	book, err := s.ownRules(name, line.Word(0) == "propose")
	if err != nil {
		return Amended{}, err
	}
	var changes []ruleset.Setting
	for _, each := range named {
		changes = append(changes, each.Settings...)
	}
	file := book.Text[0]
	if file.Text, err = s.record(book, id, changes, line); err != nil {
		return Amended{}, err
	}
	err = s.sound(file)
	if problems, placed := errors.AsType[ruleset.Problems](err); placed {
		return Amended{}, Unrecorded{file.Name, problems[0]}
	} else if err != nil {
		return Amended{}, err
	}
	decisions := file.Origin().Decisions
	decision := decisions[slices.IndexFunc(decisions, func(d ruleset.Decision) bool { return d.ID == id })]
	amended := Amended{
		File: file.Name, Decision: id, Status: decision.Status, Version: decision.Version, Source: file.Text,
		Path: file.Path, Was: book.Text[0].Text,
	}
	changed := file
	if changed.Version = decision.Version; decision.Status == ruleset.Proposed && decision.HasChange {
		changed.Proposals = append(slices.Clone(file.Proposals), id)
	}
	if after, err := append(ruleset.Text{changed}, book.Text[1:]...).Open(nil); err == nil {
		amended.Notes = sideEffects(decision, book, after)
	}
	amended.next = s.nextSteps(ruleset.ParseReference(name).Name, file, decision)
	return amended, nil
}

// whichVersion takes a second word that is no file for the version that was meant.
func whichVersion(id, second string) error {
	example := "rules accept " + id + " --into " + second
	if adoption.IsOurs(second) || strings.Contains(strings.ToLower(second), ".toml") {
		example = strings.Replace("rules accept "+id+" "+phrase.Typed(second), " "+adoption.Latest, "", 1) + " --into draft-2"
	}
	return &usererror.Advice{
		Code: usererror.Usage, Cause: "the version that it goes into is missing", Fields: []string{"into"},
		Typed: "add --into VERSION, as in " + example, Plain: "name a new one, or the newest",
	}
}

// Unrecorded refuses a decision that would have broken the rules in a file.
// It gives no place, since the lines of a text that was never written would mean nothing to the user.
type Unrecorded struct {
	File    string
	Problem ruleset.Problem
}

func (u Unrecorded) Error() string { return u.Unwrap().Error() }

func (u Unrecorded) Unwrap() error {
	return &usererror.Advice{
		Code: usererror.BadRules, Cause: "that cannot be recorded, and " + u.File + " is as it was", PlainCause: "that cannot be recorded",
		Typed: u.Problem.Message, Plain: u.Problem.Message, Fields: []string{u.Problem.Field}, Detail: u.Problem.Detail,
	}
}

// ownRules opens a sound file that is the user's to change: at its newest version, unless asNamed.
func (s library) ownRules(name string, asNamed bool) (*ruleset.Book, error) {
	if s.hasNoCampaign() && adoption.IsOurs(name) {
		return nil, usererror.New(usererror.Usage, "there is no campaign here, so name the ruleset's file after the id")
	} else if s.absent != nil && adoption.IsOurs(name) {
		return nil, s.absent
	}
	if !asNamed {
		name = ruleset.ParseReference(name).Name
	}
	text, err := ruleset.Gather(name, s.Find)
	if err != nil {
		return nil, err
	}
	if text[0].Builtin {
		return nil, usererror.New(usererror.Refused,
			"%s is built in, and cannot be changed: start a file of your own with rules new house.toml, and name that after the id",
			text[0].Name)
	}
	if err := s.sound(text[0]); err != nil {
		return nil, err
	}
	return text.Open(nil)
}

// sound checks a file as it is given, and not as it is on the disk.
func (s library) sound(file ruleset.File) error {
	const itself = "itself.toml"
	problems, err := ruleset.Check(itself, s.Find.With(itself, file))
	return cmp.Or(err, problems.Err())
}

func (s library) record(book *ruleset.Book, id string, changes []ruleset.Setting, line command.Line) (text string, err error) {
	file, date := book.Text[0], cmp.Or(line.Value("date"), time.Now().Format(time.DateOnly))
	verdict := edit.Verdict{ID: id, Date: date, Reason: line.Value("reason"), Link: line.Value("link")}
	switch word := line.Word(0); {
	case word == "reject":
		// A change that no longer fits the newest version stays with the one that it was made for.
		if file.Text, err = edit.Reject(file, verdict, file.Version); err == nil && s.sound(file) != nil {
			return edit.Reject(book.Text[0], verdict, "")
		}
		return file.Text, err
	case word == "accept":
		return edit.Accept(file, verdict, strings.ToLower(line.Value("into")), book.Entries())
	case line.Value("summary") == "":
		return "", &usererror.Advice{
			Code: usererror.Usage, Cause: "what is proposed is missing", Fields: []string{"summary"},
			Typed: `say it in a sentence, as in --summary "Meditation would count as sleep."`, Plain: "say it in a sentence",
		}
	}
	return edit.Propose(file, ruleset.Decision{
		ID: id, Topic: cmp.Or(line.Value("topic"), topicOf(book, changes)), Version: file.Version, Date: verdict.Date,
		Summary: line.Value("summary"), Reason: verdict.Reason, Link: verdict.Link,
	}, changes)
}

func (s library) nextSteps(name string, file ruleset.File, decision ruleset.Decision) []string {
	at := ruleset.File{Name: name, Version: decision.Version}.Reference()
	played := s.Playing != nil && s.Playing.Text[0].Name == file.Name
	switch {
	case decision.Status == ruleset.Accepted:
		if played {
			at = adoption.Table{Playing: s.Playing, Find: s.Find.With(name, file)}.Next(at)
		}
		return []string{"Play it: adopt " + phrase.Typed(at)}
	case decision.Status == ruleset.Proposed && decision.HasChange:
		tried := phrase.Typed(at + "+" + decision.ID)
		return []string{"See it: rules diff " + phrase.Typed(at) + " " + tried, "Try it: adopt " + tried}
	case played && slices.Contains(s.Playing.Text[0].Proposals, decision.ID):
		return []string{"This campaign is still trying it. End that: adopt -" + decision.ID}
	}
	return nil
}
