package pages

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// deciding is what the Decisions tab needs to record decisions in the campaign's own rules.
type deciding struct {
	// File is "" until the campaign has house rules. Content is its text in base64, which keeps its line endings.
	File, Content string
	// OnDisk is true while the campaign follows a file. Otherwise it holds the only copy that is up to date.
	OnDisk bool
	// Earlier names the house rules that a table which now plays built-in ones has left, or is "".
	Earlier string
	// Next is a name for the next version.
	Next string
	// Example is a change of one of these rules' options, or "".
	Example string
	Rules   []ruleForm
}

// ruleForm is the figures of a recovery rule that a proposal most often changes.
type ruleForm struct {
	ID, Topic, Sentence      string
	Amount, Per, Pay, PerDay string
	During                   []activityBox
}

type activityBox struct {
	ruleset.Activity
	Ticked bool
}

var lastNumber = regexp.MustCompile(`\d{1,9}$`)

func (v *Request) deciding() (*deciding, error) {
	book, earlier, err := v.ourRules()
	if err != nil {
		return nil, err
	}
	d := &deciding{Next: "v2", Rules: ruleForms(book)}
	if len(book.Options) > 0 {
		d.Example = "option." + book.Options[0].ID + ".default = " + book.Options[0].Usual()
	}
	if book.Text[0].Builtin {
		d.Earlier = earlier.Name
		return d, nil
	}
	file, err := files.Refresh(book.Text[0])
	if err != nil {
		return nil, err
	}
	d.File, d.Content, d.OnDisk = file.Name, base64.StdEncoding.EncodeToString([]byte(file.Text)), file.Path != ""
	if versions := ruleset.IDs(file.Origin().Versions); len(versions) > 0 {
		newest := versions[len(versions)-1]
		d.Next = newest + "-2"
		if digits := lastNumber.FindString(newest); digits != "" {
			number, _ := strconv.Atoi(digits)
			d.Next = strings.TrimSuffix(newest, digits) + strconv.Itoa(number+1)
		}
	}
	return d, nil
}

func ruleForms(book *ruleset.Book) (forms []ruleForm) {
	// A declared activity follows the one that it counts as, so a box of its own would mislead.
	basic := slices.DeleteFunc(book.OwnActivities(), func(activity ruleset.Activity) bool { return book.Pursuit(activity) != nil })
	for _, rule := range book.Recovery {
		if !book.MayHold(rule.When) {
			continue
		}
		form := ruleForm{
			ID: rule.ID, Topic: book.Pool(rule.Pool).Label, Sentence: ruletext.Rule(book, rule), Pay: string(rule.Pay),
			Amount: cmp.Or(rule.Amount.String(), "all"), Per: rule.Per.String(), PerDay: rule.DailyLimit.String(),
		}
		for _, activity := range slices.Concat(basic, rule.During) {
			if box := (activityBox{activity, slices.Contains(rule.During, activity)}); !slices.Contains(form.During, box) {
				form.During = append(form.During, box)
			}
		}
		forms = append(forms, form)
	}
	return forms
}

// amended is a new text for the page to adopt, so that recording a decision is one entry with one undo.
type amended struct {
	File, Content string
	// Adopt is the line that takes it up, with the version and trials to be played. Differs is true if that changes play.
	Adopt   string
	Differs bool
	// Decision is the id of the one that is recorded.
	Decision string
	// Notes are to be read before it is recorded.
	Notes []string
	// Refused is an outcome in JSON. If it is not "", nothing else is set.
	Refused string
}

// figureLabels are what the dialog calls a rule's keys.
var figureLabels = map[string]string{
	"amount": "Amount", "per": "For each", "pay": "Paid", "daily_limit": "Daily limit",
	"during": "While", "link": "The link", "verdict_link": "The link",
}

func answerAmendment(v *Request) (any, error) {
	result, err := amendHouse(v)
	if err == nil {
		return result, nil
	}
	if refused, is := errors.AsType[dispatch.Unrecorded](err); is {
		if key := refused.Problem.Field; figureLabels[key] != "" {
			refused.Problem.Message = figureLabels[key] + ": " + refused.Problem.Fault
			err = refused
		}
	}
	refused, err := json.Marshal(refusedResult(err))
	return amended{Refused: string(refused)}, err
}

// amendHouse changes nothing itself. No field of its form can name a file: it works on the campaign's own.
func amendHouse(v *Request) (any, error) {
	playing, earlier, err := v.ourRules()
	if err != nil {
		return nil, err
	}
	if err := v.ParseForm(); err != nil {
		return nil, err
	}
	played := playing.Text[0]
	own, err := files.Refresh(played)
	if err != nil {
		return nil, err
	}
	name := ruleset.File{Name: adoption.Latest, Version: played.Version}
	if played.Builtin {
		if own = earlier; own.Name == "" || !v.PostForm.Has("earlier") {
			starter := houseOf(playing)
			own = ruleset.File{Name: starter.File, Text: starter.Text}
		}
		name = ruleset.File{Name: own.Name, Version: own.Version}
		v.Upload = files.Upload{Name: own.Name, Content: []byte(own.Text)}
	}
	words, err := v.amendWords(own, name.Reference())
	if err != nil {
		return nil, err
	}
	result, err := Ask[dispatch.Amended](v, words...)
	if err != nil {
		return nil, err
	}
	if name.Name = own.Name; result.Status == ruleset.Accepted {
		name.Version = result.Version
	}
	v.Upload = files.Upload{Name: own.Name, Content: []byte(result.Source)}
	next := files.Table(playing, v.Upload).Next(name.Reference())
	diff, err := Ask[dispatch.Diff](v, "rules", "diff", next)
	return amended{
		File: own.Name, Content: base64.StdEncoding.EncodeToString(v.Upload.Content), Differs: len(diff.Differences) > 0,
		Adopt: "adopt " + phrase.Typed(next), Decision: result.Decision, Notes: append(changedOnDisk(playing), result.Notes...),
	}, err
}

// changedOnDisk accounts for differences that are not the decision's own, which is recorded in the files as they now stand.
func changedOnDisk(book *ruleset.Book) (notes []string) {
	for _, kept := range book.Text {
		if now, err := files.Refresh(kept); err == nil && !kept.Builtin && now.Text != kept.Text {
			notes = append(notes, kept.Name+" has changed on this computer since the campaign took its copy. "+
				"Recording this takes up those changes too.")
		}
	}
	return notes
}

func (v *Request) amendWords(own ruleset.File, name string) ([]string, error) {
	form := v.PostForm
	step, id := form.Get("step"), form.Get("id")
	if steps := []string{"propose", "accept", "reject"}; !slices.Contains(steps, step) {
		return nil, usererror.Unknown("step", step, steps)
	}
	if step == "propose" {
		id = idFor(form.Get("name"), form.Get("summary"), own.Origin().Decisions)
	}
	words := []string{"rules", step, id, name}
	for line := range strings.Lines(strings.Join(form["change"], "\n")) {
		key, value, found := strings.Cut(strings.TrimSpace(line), "=")
		if found {
			words = append(words, strings.TrimSpace(key)+"="+strings.TrimSpace(value))
		} else if key != "" {
			return nil,
				usererror.New(usererror.Invalid, "%s is not a change: write one to a line, as in round.length = 6s", usererror.Quote(key))
		}
	}
	for _, flag := range []string{"summary", "topic", "reason", "link", "into"} {
		if value := strings.Join(strings.Fields(form.Get(flag)), " "); value != "" {
			words = append(words, "--"+flag+"="+value)
		}
	}
	return words, nil
}

var (
	idWord = regexp.MustCompile(`^[a-z0-9]{1,14}$`)
	// filler is the words that do not tell one proposal from another.
	filler = strings.Fields("a an the would will should could can may be is are as at by for from in of on to with and or " +
		"it its that this each per come comes back s t")
)

func idWords(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return !idWord.MatchString(word) })
}

// idFor makes an id of the name that was given, or else of the summary's first telling words.
func idFor(name, summary string, taken []ruleset.Decision) string {
	words := idWords(name)
	if len(words) == 0 {
		words = slices.DeleteFunc(idWords(summary), func(word string) bool { return slices.Contains(filler, word) })
		words = words[:min(len(words), 3)]
	}
	return files.FreeName(cmp.Or(strings.Join(words, "-"), "proposal"), "", func(id string) bool {
		return slices.ContainsFunc(taken, func(d ruleset.Decision) bool { return d.ID == id })
	})
}
