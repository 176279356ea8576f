package pages

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// uses is what someone can use, and on whom.
type uses struct {
	ID     engine.ID
	Name   string
	Offers []offer
	// Unhurt is true if help is more likely meant for another, so that a form left alone must not spend it on the user.
	Unhurt bool
}

// named is a character in a list. A form shows the name and sends the id, which can never come to mean someone else.
type named struct {
	ID   engine.ID
	Name string
}

// refsOf lists characters as one word of a command.
func refsOf(characters []named) string {
	refs := make([]string, len(characters))
	for i, c := range characters {
		refs[i] = c.ID.Ref()
	}
	return strings.Join(refs, ",")
}

// Targets changes whenever the list of those on whom it can be used does.
func (o offer) Targets() string { return markOf(refsOf(o.On)) }

func playersUses(state *engine.State, you *engine.Character) (uses, error) {
	offers, err := offersOf(state, you)
	if err != nil {
		return uses{}, err
	}
	barred := func(o offer) bool {
		remedy := state.Remedy(o.Name)
		return !o.Plays || (o.Others && you.State != engine.OK) || (remedy != nil && !you.Has(remedy))
	}
	outOfReach := func(c *engine.Character) bool { return c == you || c.Away != you.Away }
	return usesOf(state, you, slices.DeleteFunc(offers, barred), slices.DeleteFunc(state.Party(), outOfReach))
}

// usesOf leaves out what is only for others while none of them can be given it.
func usesOf(state *engine.State, user *engine.Character, offers []offer, others []*engine.Character) (shown uses, err error) {
	// Only those of the user's own side count.
	isHurt := func(c *engine.Character) bool {
		hits := c.Pool(state.Book.Damage.Pool)
		return c.Monster == user.Monster && hits != nil && hits.Taken() > 0
	}
	shown = uses{ID: user.ID, Name: user.Name, Unhurt: !isHurt(user) && slices.ContainsFunc(others, isHurt)}
	for _, each := range offers {
		targets := others
		if each.OthersOnly {
			if targets, err = state.Targets(user, state.Book.ActionCalled(each.Name), others); err != nil {
				return uses{}, err
			}
			if len(targets) == 0 {
				continue
			}
		}
		// The order never changes with anyone's state, as a redraw keeps a choice by its place.
		for _, target := range targets {
			each.On = append(each.On, named{target.ID, target.Name})
		}
		shown.Offers = append(shown.Offers, each)
	}
	return shown, nil
}
