package command

import (
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// isQuote counts the curly quotes that phones type.
func isQuote(r rune) bool { return r == '"' || r == '“' || r == '”' }

// Words splits a line at spaces. Double quotes hold spaces, and a doubled one inside them is a letter.
func Words(text string) ([]string, error) { return split(text, false) }

// WordsBeforeComment is Words for a line of a scenario file, where a word that starts with # starts a comment.
func WordsBeforeComment(text string) ([]string, error) { return split(text, true) }

func split(text string, comments bool) ([]string, error) {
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
		case comments && !inWord && r == '#':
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
		return nil, usererror.New(usererror.Usage, `a quote is opened and never closed: add the closing "`)
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, nil
}

var errTooLong = usererror.New(usererror.TooLarge, "the command is too long: the limit is %d KB", limits.LineBytes>>10)

// QuoteNames makes one word of each run of words that spells a whole name, or a list that holds one. A line with none stays as it is.
func QuoteNames(line string, names []string) string {
	words, err := Words(line)
	if err != nil || len(words) == 0 {
		return line
	}
	known, longest := map[string]bool{}, 1
	for _, name := range names {
		known[engine.Fold(name)], longest = true, max(longest, len(strings.Fields(name)))
	}
	// taken counts the following words that belong to a word.
	taken := func(word string, following []string) int {
		start := strings.TrimSpace(word[strings.LastIndexAny(word, ",+")+1:])
		switch {
		case len(following) == 0 || flagDashes.MatchString(following[0]) || strings.Contains(start, ":"):
			return 0
		case strings.HasSuffix(word, ","):
			return 1
		}
		// A word that is a name by itself stays so, or "Aria 2" would take Aria's damage for its own.
		for count := min(longest-1, len(following)); count > 0 && !known[engine.Fold(start)]; count-- {
			name := start + " " + strings.Join(following[:count], " ")
			if known[engine.Fold(name[:strings.IndexAny(name+",", ",+:")])] {
				return count
			}
		}
		return 0
	}
	typed := []string{phrase.Typed(words[0])}
	for rest := words[1:]; len(rest) > 0; {
		word := rest[0]
		rest = rest[1:]
		for count := taken(word, rest); count > 0; count = taken(word, rest) {
			word, rest = word+" "+strings.Join(rest[:count], " "), rest[count:]
		}
		typed = append(typed, phrase.Typed(word))
	}
	if len(typed) == len(words) {
		return line
	}
	return strings.Join(typed, " ")
}
