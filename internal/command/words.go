package command

import (
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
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

// QuoteNames makes one word of any run of words that spells a whole name, the longest first. A line with no such run stays as it is.
func QuoteNames(line string, names []string) string {
	words, err := Words(line)
	if err != nil {
		return line
	}
	known, longest := map[string]bool{}, 1
	for _, name := range names {
		known[engine.Fold(name)], longest = true, max(longest, len(strings.Fields(name)))
	}
	var typed []string
	for at := 0; at < len(words); {
		length := min(longest, len(words)-at)
		// The first word is the verb. One that is a name by itself stays so, or "Aria 2" would take Aria's damage for its own.
		alone := at == 0 || known[engine.Fold(words[at])]
		for length > 1 && (alone || !known[engine.Fold(strings.Join(words[at:at+length], " "))]) {
			length--
		}
		typed, at = append(typed, phrase.Typed(strings.Join(words[at:at+length], " "))), at+length
	}
	if len(typed) == len(words) {
		return line
	}
	return strings.Join(typed, " ")
}
