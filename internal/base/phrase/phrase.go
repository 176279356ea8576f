// Package phrase is the small pieces of English that every answer shares.
package phrase

import (
	"fmt"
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
