package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// fitPanel answers "When is everyone fit?".
type fitPanel struct {
	view.Fitness
	// Healing is nil if nobody has anything that would help.
	Healing *view.Way
	// Danger says who is bleeding or dying, which comes before any wait.
	Danger   string
	Bleeding []view.Member
}

// showFit gives nil where there is no such question: in a fight, and with nobody here.
func showFit(v *Request, table view.Table) (any, error) {
	present := slices.DeleteFunc(table.Party(), func(m view.Member) bool { return m.Away })
	if table.InFight() || len(present) == 0 {
		return nil, nil //nolint:nilnil // The template draws nothing for nil.
	}
	var shown fitPanel
	plan, err := Ask[dispatch.Changed](v, "recover", "--dry-run", "--range=off")
	if err != nil && RefusalOf(err).Code == usererror.NeedsAnyway {
		shown.Danger = plainRefusal(err).Message
		shown.Bleeding = slices.DeleteFunc(present, func(m view.Member) bool { return m.Bleeding == 0 || !m.State.Alive() })
		return shown, nil
	}
	// A party that is too large to plan for can still rest.
	if err == nil {
		shown.Healing = plan.Healing()
	}
	done, err := v.Server.QueueSlowWork(v)
	if err != nil {
		return nil, err
	}
	defer done()
	shown.Fitness, err = table.Fitness(v.Context())
	return shown, err
}

func showRecover(_ *Request, table view.Table) (any, error) { return table.Book(), nil }
