package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// dangerHorizon is how many rounds a warning looks ahead.
const dangerHorizon = 20_000

// checkDanger keeps a GM from skipping past a death by accident.
func (g *game) checkDanger(anyway bool, time gametime.Duration) {
	if anyway {
		return
	}
	var warnings, bleeding []string
	for _, c := range g.Characters {
		dangers := g.dangersTo(c, time)
		if len(dangers) == 0 || (c.Monster && !c.Spared) {
			continue
		}
		// The warning must not show the campaign's own dice.
		warnings = append(warnings, must(g.Trial(c.ID, "warning")).warning(dangers))
		if c.Bleeding() > 0 {
			bleeding = append(bleeding, c.Name)
		}
	}
	if len(warnings) == 0 {
		g.checkUnsure()
		return
	}
	danger := &usererror.Advice{
		Code: usererror.NeedsAnyway, Cause: strings.Join(warnings, "; "),
		Typed: "help them first, go on by round, or add --anyway", Plain: "help them first, go on by round, or go anyway",
	}
	if len(bleeding) > 0 {
		danger.Typed = "stanch or heal first, go on by round, or add --anyway"
		stanch := "stanch " + phrase.Typed(strings.Join(bleeding, ","))
		danger.Fixes = []usererror.Fix{{Label: "Stanch the bleeding, then go on", First: stanch}}
	}
	danger.Fixes = append(danger.Fixes, usererror.Fix{Label: "Go anyway", Flag: "--anyway"})
	fail(danger)
}

// checkUnsure keeps someone from healing from far past death, just because nobody gave the stat that says where death is.
func (g *game) checkUnsure() {
	if g.Book.AskBelow() == nil {
		return
	}
	for _, c := range g.Party() {
		if c.State == OK || !c.State.Alive() {
			continue
		}
		s := g.look(c)
		if !s.unsure.crossedBy(s.hits()) {
			continue
		}
		stats := phrase.Join(lists.Map(s.deathless, g.Book.LabelOf), "and")
		fail(&usererror.Advice{
			Code: usererror.NeedsAnyway,
			Cause: fmt.Sprintf("%s is at %d %s and may be dead, but that depends on the %s, which has not been given",
				c.Name, s.hits(), g.Book.Pool(g.Book.Damage.Pool).Label, stats),
			Typed: fmt.Sprintf("give it with set %s %s=N, or add --anyway", phrase.Typed(c.Name), strings.Join(s.deathless, "=N ")),
			Plain: "fill it in under Edit, or go anyway", Fixes: []usererror.Fix{{Label: "Go anyway", Flag: "--anyway"}},
		})
	}
}

// dangersTo says what makes a party member's need too pressing for some time to be passed in hours.
func (s *State) dangersTo(c *Character, time gametime.Duration) (dangers []string) {
	if c.Bleeding() > 0 {
		dangers = append(dangers, fmt.Sprintf("bleeding %d a round", c.Bleeding()))
	} else if c.holdsDeath(s.Book, s.Clock.Elapsed+time) {
		return nil
	}
	for _, held := range c.Conditions {
		if written := held.Declared(s.Book); written != nil && written.HoldsClock && c.State.Alive() {
			dangers = append(dangers, "marked "+written.Label)
		}
	}
	if c.State == Dying || (c.State != OK && len(dangers) > 0) {
		dangers = slices.Insert(dangers, 0, string(c.State))
	}
	return dangers
}

func (t *Trial) warning(dangers []string) string {
	s := t.sheet
	start, state, rolls := s.now(), s.State, s.Rolls
	now := "is " + phrase.Join(dangers, "and")
	var fates []string
	told := map[Vitality]bool{OK: true, state: true}
	timedMark := func(c Condition) bool { return c.Sort == Marked && c.Ends > 0 }
	check(t.Pass(min(dangerHorizon*s.book.RoundLength, gametime.Longest), func() bool {
		if !told[s.State] {
			told[s.State] = true
			time := s.now() - start
			rounds := phrase.Count(int64((time+s.book.RoundLength-1)/s.book.RoundLength), "round")
			fates = append(fates, fmt.Sprintf("%s in %s (%s)", fateWords[s.State], rounds, time))
		}
		return s.State.Alive() && (s.roundsMatter() || slices.ContainsFunc(s.Conditions, timedMark))
	}))
	switch {
	case s.Rolls != rolls:
		now += ", and the dice will say how that ends"
	case len(fates) > 0:
		now += ", and will " + phrase.Join(fates, "and")
	case state != OK:
		now += ", and dies when the GM says"
	}
	return s.Name + " " + now
}

var fateWords = map[Vitality]string{Unconscious: "drop", Dying: "be dying", Dead: "die", Destroyed: "die"}
