package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Activity is an effective activity: a character's own while it is ok, else its state.
// A ruleset may declare more, each of which counts as one of the basic four.
type Activity string

const (
	Active      Activity = "active"
	Rest        Activity = "rest"
	Meditate    Activity = "meditate"
	Sleep       Activity = "sleep"
	Unconscious Activity = "unconscious"
	Dying       Activity = "dying"
	Dead        Activity = "dead"
	// Watch is a sentry's. Every ruleset has it.
	Watch Activity = "watch"
)

// Activities lists those that any rule may run in, in the order that During keeps.
var Activities = []Activity{Active, Rest, Meditate, Sleep, Unconscious, Dying, Dead}

var (
	// basicActivities are those that a character can be given in every ruleset.
	basicActivities = []Activity{Active, Rest, Meditate, Sleep}
	// alwaysActivities are what a file means by always: all but dying and being dead.
	alwaysActivities = []Activity{Active, Rest, Meditate, Sleep, Unconscious}
)

var doing = map[Activity]string{Rest: "resting", Meditate: "meditating", Sleep: "asleep", Watch: "on watch"}

// Doing is the activity as a word that follows "while".
func (a Activity) Doing() string {
	if slices.Contains(Activities, a) || a == Watch {
		return cmp.Or(doing[a], string(a))
	}
	words := strings.ReplaceAll(string(a), "_", " ")
	if strings.HasSuffix(words, "ing") {
		return words
	}
	return "at " + words
}

// Pursuit is an activity that a ruleset declares.
type Pursuit struct {
	Naming
	CountsAs Activity
	// Idle keeps out every recovery rule and rest that does not name it.
	Idle bool
	Note
}

func (c *compiler) readPursuits() {
	for _, t := range c.top.collection("activity", formulaName) {
		if id := Activity(t.key); slices.Contains(Activities, id) || id == always || id == "destroyed" || id == "travel" {
			t.refuseID()
			continue
		}
		pursuit := &Pursuit{readNaming(t), oneOf(t, "counts_as", basicActivities), !t.flag("recovers") && t.has("recovers"), t.note()}
		if Activity(t.key) == Watch {
			pursuit.CountsAs = cmp.Or(pursuit.CountsAs, Rest)
		} else {
			t.require("counts_as")
		}
		t.finish()
		c.Pursuits = append(c.Pursuits, pursuit)
	}
	if c.Pursuit(Watch) == nil {
		c.Pursuits = append(c.Pursuits, &Pursuit{Naming: Naming{ID: string(Watch), Label: string(Watch)}, CountsAs: Rest})
	}
}

// Pursuit gives nil for an activity that is not declared.
func (r *Ruleset) Pursuit(activity Activity) *Pursuit { return find(r.Pursuits, string(activity)) }

// Base is what older rules and JSON see of an activity.
func (r *Ruleset) Base(activity Activity) Activity {
	if pursuit := r.Pursuit(activity); pursuit != nil {
		return pursuit.CountsAs
	}
	return activity
}

// OwnActivities lists those that a character can be given.
func (r *Ruleset) OwnActivities() []Activity { return slices.Concat(basicActivities, r.declared()) }

func (r *Ruleset) declared() []Activity {
	return lists.Map(r.Pursuits, func(pursuit *Pursuit) Activity { return Activity(pursuit.ID) })
}

// ActivityCalled finds one that a character can be given, by what a user typed.
func (r *Ruleset) ActivityCalled(word string) (Activity, error) {
	switch lower := Activity(strings.ToLower(word)); {
	case lower == "travel":
		return Active, nil
	case slices.Contains(basicActivities, lower):
		return lower, nil
	}
	if pursuit := called(r.Pursuits, word); pursuit != nil {
		return Activity(pursuit.ID), nil
	}
	return "", usererror.Unknown("activity", word, lists.Strings(r.OwnActivities()))
}

const always Activity = "always"

func (c *compiler) allActivities() []Activity { return slices.Concat(Activities, c.declared()) }

func (c *compiler) readActivities(t *table, key string) []Activity {
	named := someOf(t, key, append([]Activity{always}, c.allActivities()...))
	return lists.Filter(c.allActivities(), func(a Activity) bool {
		return slices.Contains(named, a) || slices.Contains(named, always) && slices.Contains(alwaysActivities, a)
	})
}

// including adds the declared activities that count as one of those named.
func (c *compiler) including(named []Activity) []Activity {
	return lists.Filter(c.allActivities(), func(a Activity) bool { return slices.Contains(named, a) || slices.Contains(named, c.Base(a)) })
}

// restful is including, for what brings something back.
func (c *compiler) restful(named, except []Activity) []Activity {
	return slices.DeleteFunc(c.including(named), func(a Activity) bool {
		pursuit := c.Pursuit(a)
		return slices.Contains(except, a) || (pursuit != nil && pursuit.Idle && !slices.Contains(named, a))
	})
}
