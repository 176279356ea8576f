package engine

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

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
