package engine

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// dangerHorizon is how many rounds a warning looks ahead.
const dangerHorizon = 20_000

// checkDanger keeps a GM from skipping past a death by accident.
func (g *game) checkDanger(anyway bool) error {
	var warnings []string
	for _, c := range g.Party() {
		if anyway || (c.Bleeding == 0 && c.State != Dying) {
			continue
		}
		// The warning must not show the campaign's own dice.
		trial, err := g.Trial(c.ID, "warning")
		if err != nil {
			return err
		}
		warning, err := trial.warning()
		if err != nil {
			return err
		}
		warnings = append(warnings, warning)
	}
	if len(warnings) == 0 {
		return nil
	}
	return refusal.New(refusal.NeedsAnyway, "%s: stanch or heal first, go on by round, or add --anyway", strings.Join(warnings, "; "))
}

func (t *Trial) warning() (string, error) {
	s := t.sheet
	start, state := s.now(), s.State
	now := "is " + string(state)
	if s.Bleeding > 0 {
		now = fmt.Sprintf("is bleeding %d a round", s.Bleeding)
		if state != OK {
			now = fmt.Sprintf("is %s and bleeding %d a round", state, s.Bleeding)
		}
	}
	var fates []string
	told := map[Vitality]bool{OK: true, state: true}
	err := t.Pass(min(dangerHorizon*s.book.RoundLength, gametime.Longest), func() bool {
		if !told[s.State] {
			told[s.State] = true
			time := s.now() - start
			rounds := phrase.Count(int64((time+s.book.RoundLength-1)/s.book.RoundLength), "round")
			fates = append(fates, fmt.Sprintf("%s in %s (%s)", fateOf(s.State), rounds, time))
		}
		return s.State.Alive() && s.roundsMatter()
	})
	switch {
	case len(fates) > 0:
		now += ", and will " + phrase.Join(fates, "and")
	case state != OK:
		now += ", and dies when the GM says"
	}
	return s.Name + " " + now, err
}

func fateOf(state Vitality) string {
	switch state {
	case Unconscious:
		return "drop"
	case Dying:
		return "be dying"
	}
	return "die"
}
