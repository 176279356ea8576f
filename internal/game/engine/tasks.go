package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Task is an action that goes on while time passes. It is the one way in which time lets a character affect another,
// so time is split wherever one ends.
type Task struct {
	Action string     `json:"action"`
	Parts  []TaskPart `json:"parts"`
	// Ends is a time since the campaign's start.
	Ends gametime.Duration `json:"ends"`
	// Broken is true from when its user is hurt or drops until the end of that command, or of that round if time is passing.
	Broken bool `json:"broken,omitempty"`
}

// TaskPart is what a task does for one of its targets.
type TaskPart struct {
	On ID `json:"on"`
	Terms
	// Held is the bleeding that an action played at its start is holding. Breaking off lets go of that, and of nobody else's.
	Held []ConditionID `json:"held,omitempty"`
}

func (s *sheet) heldWounds() []ConditionID {
	s.NumberConditions(s.entry)
	return lists.Map(s.Having(Held), func(c Condition) ConditionID { return c.ID })
}

func (t *Task) Label(book *ruleset.Book) string {
	if action := book.Action(t.Action); action != nil {
		return action.Label
	}
	return t.Action
}

func (c *Character) checkFree(state *State) {
	if c.Task != nil {
		cause := fmt.Sprintf("%s is busy with %s for another %s", c.Name, c.Task.Label(state.Book), c.Task.Ends-state.Clock.Elapsed)
		fail(onlyAfter(cause, usererror.Fix{Label: "Break it off, then go on", First: "stop " + phrase.Typed(c.Name)}))
	}
}

// time is how long the attempt takes. It goes by the injury or the wound as that was at the start.
func (at *attempt) time() gametime.Duration {
	takes := at.Takes
	if at.outcome != nil && at.outcome.Takes != nil {
		takes = at.outcome.Takes
	}
	return at.who.length(at.Label, takes, &at.moment)
}

func (at *attempt) canFinish() bool {
	user := at.who
	gone := at.About != "" && (at.about == nil || at.target.indexOf(at.about.ID) < 0)
	return at.target.State.Alive() && user.mayTake(at.Action, at.target) && !gone
}

// startTask makes the user busy, or adds a target to the task that this command has just given it.
func (at *attempt) startTask(time gametime.Duration) {
	user, part := at.who, TaskPart{at.target.ID, at.terms, nil}
	if len(at.held) > 0 {
		part.Held = at.held
	}
	if at.Choice != nil {
		part.Choice = at.kept[0].Text
	}
	if at.about != nil {
		part.About = at.about.ID.Ref()
	}
	if at.amountKnown {
		part.Amount = new(dice.Fixed(at.amount))
	}
	if time == 0 && at.AtStart {
		return
	}
	task := *cmp.Or(user.Task, &Task{Action: at.ID})
	task.Parts, task.Ends = append(slices.Clip(task.Parts), part), max(task.Ends, user.now()+time)
	if user.Task = &task; user.book.Base(user.Own()) == ruleset.Sleep {
		user.wake()
	}
	user.ledger.forget("busy", at.Label)
	user.tell(Fact{Kind: "busy", Name: at.Label, Time: task.Ends - user.now()})
}

func (s *sheet) breakOffTask() {
	if s.Task != nil && !s.Task.Broken {
		broken := *s.Task
		broken.Broken, s.Task = true, &broken
	}
}

// untilTask is the time to the next moment at which a task may end, up to most.
func (g *game) untilTask(most gametime.Duration) gametime.Duration {
	now, round := g.Clock.Elapsed, g.Book.RoundLength
	for _, c := range g.Characters {
		if c.Task == nil {
			continue
		}
		most = min(most, max(c.Task.Ends-now, 0))
		if action := g.Book.Action(c.Task.Action); action != nil && len(action.BrokenOff) > 0 {
			most = min(most, round-now%round)
		}
	}
	return most
}

// endTasks finishes those that are due and, if it may, ends those that were broken off.
func (g *game) endTasks(broken bool) {
	for i := 0; i < len(g.Characters); i++ {
		task := g.Characters[i].Task
		if task == nil {
			continue
		}
		action := g.Book.Action(task.Action)
		if task.Ends <= g.Clock.Elapsed || action == nil || (task.Broken && (broken || len(action.BrokenOff) == 0)) {
			g.each([]ID{g.Characters[i].ID}, func(user *sheet) { g.endTask(user, action) })
		}
	}
}

// endTask is given nil for an action that the rules no longer have.
func (g *game) endTask(user *sheet, action *ruleset.Action) {
	task := user.Task
	user.Task = nil
	switch {
	case action == nil || task.Broken:
		user.tell(Fact{Kind: "broken_off_task", Name: task.Label(g.Book)})
	case action.AtStart:
		user.tell(Fact{Kind: "task_done", Name: action.Label})
		return
	}
	for _, part := range task.Parts {
		if action == nil || g.Character(part.On) == nil {
			continue
		}
		if action.Choice == nil || action.Choice.ChoiceCalled(part.Choice) < 0 {
			part.Choice = ""
		}
		g.each([]ID{part.On}, func(target *sheet) {
			at := usable{Action: action}.attempt(user, target, part.Terms)
			if action.AtStart {
				at.heldByOthers = lists.Without(target.heldWounds(), part.Held...)
			}
			eachAttempt([]*attempt{&at}, func(at *attempt) { at.endTask(task.Broken) })
		})
	}
}

func (at *attempt) endTask(broken bool) {
	switch {
	case broken:
		if id, is := ConditionRef(at.terms.About); is && at.about == nil {
			at.about = &Condition{ID: id}
		}
		at.who.playSteps(at.BrokenOff, &at.moment, source{collection: "action", Naming: &at.Naming, Note: &at.Note})
	case at.canFinish():
		at.perform()
	default:
		at.who.tell(Fact{Kind: "unfinished", Name: at.Label})
	}
}

// Stop breaks off what some characters are busy with.
type Stop struct{ Who []ID }

func (a Stop) play(g *game) {
	busy := lists.Filter(a.Who, func(id ID) bool { return g.need(id).Task != nil })
	if len(busy) == 0 {
		refuse("nobody whom that names is busy: status shows who is")
	}
	g.each(busy, (*sheet).breakOffTask)
}
