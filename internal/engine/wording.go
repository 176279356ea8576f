package engine

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/gametime"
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

// partOf reads "5 h of the 8", or "20 min of the 2 h".
func partOf(part, whole gametime.Duration) string {
	if part%gametime.Hour == 0 && whole%gametime.Hour == 0 {
		return fmt.Sprintf("%d h of the %d", part/gametime.Hour, whole/gametime.Hour)
	}
	return fmt.Sprintf("%s of the %s", part, whole)
}

func withRolls(rolls []dice.Roll) string {
	var text strings.Builder
	for _, roll := range rolls {
		text.WriteString(" (rolled " + roll.String() + ")")
	}
	return text.String()
}

func (e Effect) String() string {
	switch {
	case e.Multiplies:
		return e.Target + " x" + e.By.String()
	case e.By.Sign() < 0:
		return e.Target + " " + e.By.String()
	}
	return e.Target + " +" + e.By.String()
}
