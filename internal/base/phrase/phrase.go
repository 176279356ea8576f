// Package phrase is the small pieces of English that every answer shares.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// Join reads "a, b and c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Count reads "1 round" or "3 rounds".
func Count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Points is Count for a label that is written in the plural: "1 power point", "1 stroke of luck", "1 lay on hands".
func Points(n int64, label string) string {
	if n != 1 {
		return fmt.Sprint(n, " ", label)
	}
	words := strings.Split(label, " ")
	// What is counted comes last, or just before a preposition.
	counted := len(words) - 1
	if i := slices.IndexFunc(words[1:], func(word string) bool { return slices.Contains(prepositions, word) }); i >= 0 {
		counted = i
	}
	words[counted] = singular(words[counted])
	return "1 " + strings.Join(words, " ")
}

var prepositions = strings.Fields("of on in to for from per with at")

// endings pairs a plural's ending with the singular's. The first that fits counts, and one that is paired with itself is left alone.
var endings = [][2]string{
	{"dice", "die"}, {"sses", "ss"}, {"ches", "ch"}, {"shes", "sh"}, {"rries", "rry"}, {"ities", "ity"}, {"eries", "ery"},
	{"ies", "ies"}, {"ves", "ves"}, {"oes", "oes"}, {"ss", "ss"}, {"us", "us"}, {"is", "is"}, {"os", "os"}, {"'s", "'s"}, {"s", ""},
}

func singular(word string) string {
	for _, ending := range endings {
		if stem, is := strings.CutSuffix(word, ending[0]); is {
			return stem + ending[1]
		}
	}
	return word
}

// WithArticle reads "an organ injury".
func WithArticle(noun string) string {
	if strings.IndexAny(noun, "aeiou") == 0 {
		return "an " + noun
	}
	return "a " + noun
}

// Per is a length as it reads after "per".
func Per(length gametime.Duration) string {
	switch length {
	case gametime.Minute:
		return "minute"
	case gametime.Hour:
		return "hour"
	}
	return length.String()
}

// Typed is a word as it must be written in a command.
func Typed(word string) string {
	if word != "" && !strings.ContainsAny(word, " \t\"“”") && !strings.HasPrefix(word, "#") {
		return word
	}
	return `"` + strings.NewReplacer(`"`, `""`, "“", "““", "”", "””").Replace(word) + `"`
}

func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
