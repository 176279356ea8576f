// Package sentence has the English for each of the engine's facts. It is in this layer because forecasts quote it in their reasons.
package sentence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// parsed holds the templates used so far. A command needs only a few, and parsing them all would slow every start.
var parsed sync.Map

// Say words a fact. One with no kind is shown as it was stored.
func Say(fact engine.Fact) string {
	sentence, known := sentences[fact.Kind]
	if !known {
		return cmp.Or(fact.Text, strings.ReplaceAll(string(fact.Kind), "_", " "))
	}
	words, ready := parsed.Load(fact.Kind)
	if !ready {
		words = template.Must(template.New(string(fact.Kind)).Funcs(helpers()).Parse(sentence))
		parsed.Store(fact.Kind, words)
	}
	var text strings.Builder
	if err := words.(*template.Template).Execute(&text, fact); err != nil {
		return err.Error()
	}
	return text.String()
}

// Each words several facts.
func Each(facts []engine.Fact) []string { return lists.Map(facts, Say) }

// Notes words an outcome's notes.
func Notes(notes []engine.Note) []string {
	return lists.Map(notes, func(note engine.Note) string { return Say(note.Fact) })
}

func helpers() template.FuncMap {
	return template.FuncMap{
		"say": Say, "each": Each, "join": strings.Join, "count": phrase.Count, "per": phrase.Per, "quote": usererror.Quote,
		"marked": marked, "amount": amount, "rolled": rolled, "partOf": partOf, "anyOf": anyOf, "conditions": conditions,
		"parts":   func(fact engine.Fact) string { return strings.Join(Each(fact.Parts), "") },
		"all":     func(words []string) string { return phrase.Join(words, "and") },
		"signed":  func(n int64) string { return fmt.Sprintf("%+d", n) },
		"days":    inDays,
		"capital": phrase.Capital,
		"points":  phrase.Points,
		"rolls":   rolls,
		"a":       phrase.WithArticle,
		"times": func(n int64) string {
			return cmp.Or(map[int64]string{1: "once", 2: "twice"}[n], phrase.Count(n, "time"))
		},
		"long": func(time gametime.Duration) string { return inFull(time, "") },
		"more": func(time gametime.Duration) string { return inFull(time, "more ") },
	}
}

// adjectives are the common ones that do not end in -ed.
var adjectives = strings.Fields("prone invisible unconscious stable hidden blind deaf concentrating burning raging kept")

// marked is a condition as it reads after "is": "poisoned", but "marked fear".
func marked(label string) string {
	first, _, _ := strings.Cut(label, " ")
	participle := len(first) > len("bed") && strings.HasSuffix(first, "ed") && !strings.HasSuffix(first, "eed")
	if participle || slices.Contains(adjectives, first) {
		return label
	}
	return "marked " + label
}

// rolls reads "rolls endurance", but "makes the recovery roll".
func rolls(label string) string {
	if strings.HasSuffix(label, " roll") {
		return "makes the " + label
	}
	return "rolls " + label
}

func conditions(labels []string) string {
	if len(labels) == 1 {
		return "condition " + labels[0]
	}
	return "conditions " + phrase.Join(labels, "and")
}

// amount shows a plain product such as "20% of 30" as it is, and anything with brackets only by its result.
func amount(payment engine.Fact) string {
	switch {
	case !strings.Contains(payment.Other, "("):
		return payment.Other + rolled(payment)
	case payment.Value.IsZero():
		return "a varying amount"
	}
	return payment.Value.String() + rolled(payment)
}

func rolled(fact engine.Fact) (text string) {
	if fact.Kind == engine.KindNamed && fact.N > 1 {
		return fmt.Sprintf(" (rolled %d times)", fact.N)
	}
	if fact.Kind == "per_period" && len(fact.Rolls) > 3 {
		return " (rolled each time)"
	}
	for _, roll := range fact.Rolls {
		text += " (rolled " + roll.String() + ")"
	}
	return text
}

// partOf reads "5 h of the 8", or "20 min of the 2 h".
func partOf(part, whole gametime.Duration) string {
	if part%gametime.Hour == 0 && whole%gametime.Hour == 0 {
		return fmt.Sprintf("%d h of the %d", part/gametime.Hour, whole/gametime.Hour)
	}
	return fmt.Sprintf("%s of the %s", part, whole)
}

// inDays reads "20 days", "34.5 days" or, for less than a day, "4 hours".
func inDays(time gametime.Duration) string {
	switch {
	case time%gametime.Day == 0:
		return phrase.Count(int64(time/gametime.Day), "day")
	case time > gametime.Day && time%(gametime.Day/4) == 0:
		return time.Number().Div(gametime.Day.Number()).String() + " days"
	}
	return inFull(time, "")
}

// inFull reads "2 more hours", or "1 h 30 min more" for a time that needs two units.
func inFull(time gametime.Duration, more string) string {
	switch {
	case time > 2*gametime.Day && time%gametime.Day == 0:
		return phrase.Count(int64(time/gametime.Day), more+"day")
	case time <= 2*gametime.Day && time%gametime.Hour == 0:
		return phrase.Count(int64(time/gametime.Hour), more+"hour")
	case time < gametime.Hour && time%gametime.Minute == 0:
		return phrase.Count(int64(time/gametime.Minute), more+"minute")
	}
	return strings.TrimSpace(time.String() + " " + more)
}

func anyOf(activities []ruleset.Activity) string {
	return phrase.Join(lists.Map(activities, ruleset.Activity.Doing), "or")
}
