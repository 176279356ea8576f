package usererror

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

const (
	mostListed = 16
	unlisted   = " and others"
)

// Unknown refuses a word that is not among the known ones.
func Unknown(what, word string, known []string) error {
	return New(NotFound, "no %s %s: %s", what, Quote(word), Hint(word, known))
}

// Hint names the nearest known word or, when none is near, lists them.
func Hint(word string, known []string) string {
	begun := slices.DeleteFunc(slices.Clone(known), func(name string) bool {
		return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(word)+" ")
	})
	if len(begun) > 1 {
		known = begun
	} else if near := Nearest(word, known); near != "" {
		return Suggest(near)
	}
	switch {
	case len(known) == 0:
		return "there are none"
	case len(known) > mostListed:
		return "choose from " + strings.Join(known[:mostListed], ", ") + unlisted
	}
	return "choose from " + strings.Join(known, ", ")
}

// Suggest offers a word in place of the one that is refused.
func Suggest(word string) string { return fmt.Sprintf("did you mean %q?", word) }

// Quote makes a user's word safe to print on one line.
func Quote(word string) string {
	if utf8.RuneCountInString(word) > limits.NameLength {
		return fmt.Sprintf("%.*q...", limits.NameLength, word)
	}
	return fmt.Sprintf("%q", word)
}

var (
	quoted    = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	suggested = regexp.MustCompile(`did you mean (".*")\?`)
	listed    = regexp.MustCompile(`: choose from ([^;]+)$`)
)

// Words reads back from a message the first word that Quote put in it, if any, and those that Mend offered in its place.
// It reads text because a refusal may have passed through a ruleset's problems or a spreadsheet's rows, which keep only that.
func Words(message string) (refused string, meant []string) {
	refused, _ = strconv.Unquote(quoted.FindString(message))
	if found := suggested.FindStringSubmatch(message); found != nil {
		word, _ := strconv.Unquote(found[1])
		return refused, []string{word}
	}
	if found := listed.FindStringSubmatch(message); found != nil {
		return refused, strings.Split(strings.TrimSuffix(found[1], unlisted), ", ")
	}
	return refused, nil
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
