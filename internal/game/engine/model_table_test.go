package engine_test

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// modelTable has everyone live through each second together, since a task may end in any of them.
type modelTable []*model

func newModelTable(t failer, state *engine.State) (table modelTable) {
	for _, c := range state.Characters {
		table = append(table, newModel(t, state, c))
	}
	return table
}

// pass gives those who are followed. The others are played only while someone is busy.
func (table modelTable) pass(time gametime.Duration, followed []engine.ID) modelTable {
	isOther := func(m *model) bool { return !slices.Contains(followed, m.ID) }
	for i := range time {
		if !slices.ContainsFunc(table, func(m *model) bool { return m.Task != nil }) {
			table = slices.DeleteFunc(table, isOther)
		}
		for _, m := range table {
			m.live(i == 0)
		}
		for _, m := range table {
			table.endTask(m, m.clock.Elapsed%m.book.RoundLength == 0)
		}
	}
	for _, m := range table {
		m.arrive()
	}
	return slices.DeleteFunc(table, isOther)
}

func (table modelTable) compare(t failer, state *engine.State) {
	for _, m := range table {
		sameCharacters(t, "the model against the engine", []*engine.Character{m.character()}, []*engine.Character{state.Character(m.ID)})
	}
}

func (m *model) breakTask() {
	if m.Task != nil {
		m.Task.Broken = true
	}
}

// endTask ends one whose time is up. What follows from breaking one off waits for a pause: the end of a round, or of a command
// that passes no time.
func (table modelTable) endTask(user *model, pause bool) {
	task, now := user.Task, user.clock.Elapsed
	if task == nil {
		return
	}
	action := user.book.Action(task.Action)
	if now < task.Ends && (!task.Broken || (action.BrokenOff != nil && !pause)) {
		return
	}
	user.Task = nil
	for _, part := range task.Parts {
		target := table[slices.IndexFunc(table, func(m *model) bool { return m.ID == part.On })]
		at := user.attempt(action, target, part.Terms)
		target.together(func() {
			user.together(func() {
				if task.Broken {
					if id, named := engine.ConditionRef(part.About); named && at.about == nil {
						at.about = &engine.Condition{ID: id}
					}
					if action.AtStart {
						at.mayReopen = func(id engine.ConditionID) bool { return slices.Contains(part.Held, id) }
					}
					at.play(action.BrokenOff)
				} else if !action.AtStart && at.isAble() {
					at.perform()
				}
			})
		})
	}
}
