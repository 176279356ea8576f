package command

import (
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// isQuote counts the curly quotes that phones type.
func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' }

// Words splits a line at spaces. Double quotes hold spaces, and a doubled one
// inside them is a letter. A word that starts with # starts a comment.
func Words(text string) ([]string, error) {
	if len(text) > limits.LineBytes {
		return nil, errTooLong
	}
	var words []string
	var word strings.Builder
	inWord, quoted := false, false
	letters := []rune(text)
	for i := 0; i < len(letters); i++ {
		switch r := letters[i]; {
		case quoted && isQuote(r) && i+1 < len(letters) && letters[i+1] == r:
			word.WriteRune(r)
			i++
		case isQuote(r):
			inWord, quoted = true, !quoted
		case !inWord && r == '#':
			return words, nil
		case quoted || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quoted {
		return nil, refusal.New(refusal.Usage, `a quote is opened and never closed: add the closing "`)
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

var errTooLong = refusal.New(refusal.TooLarge, "the command is too long: the limit is %d KB", limits.LineBytes>>10)
