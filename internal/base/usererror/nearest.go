package usererror

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

const mostListed = 16

// Unknown refuses a word that is not among the known ones.
func Unknown(what, word string, known []string) error {
	return New(NotFound, "no %s %s: %s", what, Quote(word), Hint(word, known))
}

// Suggestion offers words in place of one that is refused. Give it to New as an argument, and the error keeps the words.
type Suggestion struct {
	text  string
	words []string
}

func (s Suggestion) String() string { return s.text }

// Hint names the nearest known word or, when none is near, lists them.
func Hint(word string, known []string) Suggestion {
	begun := lists.Filter(known, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), strings.ToLower(word)+" ") })
	if len(begun) > 1 {
		known = begun
	} else if near := Nearest(word, known); near != "" {
		return Suggest(near)
	}
	switch {
	case len(known) == 0:
		return Suggestion{text: "there are none"}
	case len(known) > mostListed:
		return Suggestion{"choose from " + strings.Join(known[:mostListed], ", ") + " and others", known[:mostListed]}
	}
	return Suggestion{"choose from " + strings.Join(known, ", "), known}
}

// Suggest offers one word in place of the one that is refused.
func Suggest(word string) Suggestion {
	return Suggestion{fmt.Sprintf("did you mean %q?", word), []string{word}}
}

// Quoted is a user's word, safe to print on one line. Give it to New as an argument, and the error keeps the word.
type Quoted struct{ word string }

func Quote(word string) Quoted { return Quoted{word} }

func (q Quoted) String() string {
	if utf8.RuneCountInString(q.word) > limits.NameLength {
		return fmt.Sprintf("%.*q...", limits.NameLength, q.word)
	}
	return fmt.Sprintf("%q", q.word)
}

// Unshowable is true of a character that could steer a terminal or reorder the text around it.
func Unshowable(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

// Nearest gives "" if no known word is near.
func Nearest(word string, known []string) string {
	length := utf8.RuneCountInString(word)
	if length > limits.NameLength {
		return ""
	}
	word = strings.ToLower(word)
	best, least := "", min(length, 3+length/6)
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(word, lower)
		if first, _, more := strings.Cut(lower, " "); more {
			distance = min(distance, levenshtein.ComputeDistance(word, first)+1)
		}
		// Two letters that have changed places are one slip, not two.
		if (length > 2 && strings.HasPrefix(lower, word)) || (distance == 2 && sorted(lower) == sorted(word)) {
			distance = 1
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

func sorted(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }
