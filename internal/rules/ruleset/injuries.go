package ruleset

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

type Injuries struct {
	FadeEvery gametime.Duration
	// TimeFactor multiplies an injury's days.
	TimeFactor *formula.Formula
	// Pace is how many times over the time between two fadings counts: the least that it came to in that time. It may be a fraction, or 0.
	Pace *formula.Formula
	// UsualType is that of an injury that was given none, and BleedingType that of one which came with bleeding. Either may be "".
	UsualType, BleedingType string
	// Treatment is the id of the action that treat plays, or "". MagicCare is its choice when a spell or a herb treats.
	Treatment, MagicCare string
	// SharedClock, if not nil, has the injuries that steps treat heal together: in the longest time, plus this share of every other.
	SharedClock *exact.Number
	// WoundsApart makes each bleeding a wound of its own, even if it has no name.
	WoundsApart bool
	Note
}

func (c *compiler) readInjuries(t *table) Injuries {
	types := IDs(c.InjuryTypes)
	injuries := Injuries{
		FadeEvery: parsed(t, "fade_every", parseFixedLength), TimeFactor: c.present(t, "time_factor", plain),
		Pace:      c.present(t, "pace", plain),
		UsualType: oneOf(t, "usual_type", types), BleedingType: oneOf(t, "bleeding_type", types),
		Treatment: oneOf(t, "treatment", c.top.child("action").keys()), MagicCare: strings.ToLower(t.text("magic_care")),
		SharedClock: parsed(t, "shared_clock", parseBound), WoundsApart: t.flag("wounds_apart"), Note: t.note(),
	}
	if share := injuries.SharedClock; share != nil && (share.Sign() < 0 || share.Cmp(exact.Int(1)) > 0) {
		t.fault("shared_clock", `this is the share of each shorter time that counts: write it like "1/2"`)
	}
	return injuries
}

// checkTreatment waits until the actions have been read.
func (c *compiler) checkTreatment() {
	if c.Injuries == nil || c.Treatment() == nil {
		return
	}
	t, action := c.top.section("injuries"), c.Treatment()
	if action.About != AnInjury || action.Target != OnSelf || !action.needsNobody() {
		t.fault("treatment", `the patient makes this roll at once: give %s about = "injury", and no target, takes or amount`, action.ID)
	}
	if care := c.Injuries.MagicCare; care != "" {
		among(t, "magic_care", care, cmp.Or(action.Choice, &Field{}).Choices)
	}
}

// Treatment is the recovery roll, or nil where the GM gives the days.
func (r *Ruleset) Treatment() *Action { return r.Action(r.Injuries.Treatment) }
