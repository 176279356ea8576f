package command

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// InWords gives the line as the log should show it, with names in place of ids. It needs the state before the line was played.
func (l Line) InWords(state *engine.State) Line {
	l.Args, l.Flags = slices.Clone(l.Args), slices.Clone(l.Flags)
	if len(l.Args) > 0 && l.Verb.slotOf(0) == SlotWho {
		if who, err := NewCast(state.Characters).One(l.Args[0]); err == nil {
			l.nameWhatIsTheirs(state, who)
		}
	}
	withNames := func(text string) string {
		return engine.RefPattern.ReplaceAllStringFunc(text, func(ref string) string {
			if id, _ := engine.CharacterRef(ref); state.Character(id) != nil {
				return state.Character(id).Name
			}
			return ref
		})
	}
	for i, arg := range l.Args {
		l.Args[i] = withNames(arg)
	}
	for i, flag := range l.Flags {
		l.Flags[i].Value = withNames(flag.Value)
	}
	return l
}

func (l Line) nameWhatIsTheirs(state *engine.State, who *engine.Character) {
	if l.Verb.renames {
		l.Args[0] = who.Name
	}
	if len(l.Args) < 2 || !slices.Contains([]Slot{SlotCondition, SlotBoost, SlotAilment, SlotWound}, l.Verb.slotOf(1)) {
		return
	}
	id, is := engine.ConditionRef(l.Args[1])
	if i := slices.IndexFunc(who.Conditions, func(c engine.Condition) bool { return c.ID == id }); is && i >= 0 {
		l.Args[1] = who.Conditions[i].Label(state.Book)
	}
}
