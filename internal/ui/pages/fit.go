package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// fitPanel answers "When is everyone fit?".
type fitPanel struct {
	// Asked is false in a fight, and with nobody here.
	Asked bool
	view.Fitness
	// Healing is nil if nobody has anything that would help. Where it only fills the main pool sooner, OnlyFor is that pool's label.
	Healing *view.Way
	OnlyFor string
	// Danger says who is bleeding or dying, which comes before any wait.
	Danger   string
	Bleeding []view.Member
	Help     []view.Help
}

func showFit(v *Request, table view.Table) (any, error) {
	present := slices.DeleteFunc(table.Party(), func(m view.Member) bool { return m.Away })
	shown := fitPanel{Asked: !table.InFight() && len(present) > 0}
	if !shown.Asked {
		return shown, nil
	}
	resting, healing, unplanned := v.recoveries()
	if unplanned != nil && RefusalOf(unplanned).Code == usererror.NeedsAnyway {
		shown.Danger = plainRefusal(unplanned).Message
		shown.Bleeding = slices.DeleteFunc(present, func(m view.Member) bool { return m.Bleeding == 0 || !m.State.Alive() })
		var err error
		shown.Help, err = table.HelpForTheDying()
		return shown, err
	}
	// A party that is too large to plan for can still rest. Casters often need the night anyway, but can close the wounds now.
	if shown.Healing = healing; unplanned == nil && healing == nil && resting.Passed > 0 {
		if _, shown.Healing, _ = v.recoveries("--target=party " + table.Book().Damage.Pool + "=100%"); shown.Healing != nil {
			shown.OnlyFor = table.Columns().Pool
		}
	}
	done, err := v.Server.QueueSlowWork(v)
	if err != nil {
		return nil, err
	}
	defer done()
	shown.Fitness, err = table.Fitness(v.Context())
	shown.RestedBy("recover --rest-only", resting)
	return shown, err
}

// recoveries plans the way back with average rolls, by rest alone and with healing.
func (v *Request) recoveries(flags ...string) (resting view.Entry, healing *view.Way, err error) {
	words := append([]string{"recover", "--dry-run", "--range=off"}, flags...)
	helped, err := Ask[dispatch.Changed](v, words...)
	if err != nil {
		return view.Entry{}, nil, err
	}
	alone, err := Ask[dispatch.Changed](v, append(words, "--rest-only")...)
	if err != nil {
		return view.Entry{}, nil, err
	}
	return alone.Entry, view.WayOfHealing(helped.Entry, alone.Entry), nil
}

type recoverPanel struct {
	*ruleset.Book
	// WoundsOnly starts the form at filling the main pool.
	WoundsOnly bool
}

func showRecover(v *Request, table view.Table) (any, error) {
	return recoverPanel{table.Book(), v.FormValue("wounds") != ""}, nil
}
