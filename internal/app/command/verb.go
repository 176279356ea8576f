// Package command is the grammar: a line of text becomes a Line, and a Line an engine action.
package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Verb is a row of the one table that drives parsing, help, completion and the command reference.
type Verb struct {
	Name    string
	Aliases []string
	// saidAs are words that GMs use for it. It is only suggested for them, so that none is promised.
	saidAs []string
	// Args is the usage after the verb, without flags.
	Args    string
	Summary string
	Details string
	// Example is a whole line.
	Example string
	// Slots say what each argument is, for completion; the last one repeats if Most allows.
	Slots []Slot
	// Most is Unbounded for any number of arguments.
	Least, Most int
	Flags       []Flag
	// Changes marks a verb that changes the campaign, and so takes --dry-run.
	Changes bool
	Kind    Kind
	// News marks a verb whose entries every player reads.
	News view.EntryKind
	// Players lets a player use it. A line that changes the campaign must then name only their own character, and move no clock.
	Players bool
	// Slow marks a verb that may work for long, and so waits its turn on a server.
	Slow bool
	// Writes marks a verb that changes the campaign's file outside the log, as making a link does.
	Writes bool
	// Forms are what may follow the first word, for a verb such as rules that does several things.
	Forms []Form
	// Bestiary marks a verb that reads the bestiary.
	Bestiary bool
	// prose marks a verb whose arguments are free text, which may start with dashes.
	prose bool
	// Says is the log's sentence for a line: $1 and $2 stand for its words, and $2+ for those from the second on.
	Says string
	// saysInstead gives another such sentence for some lines, and "" for the rest.
	saysInstead func(Line) string
	// renames marks a verb after which its WHO has another name, so that the sentence must keep the one that it was given.
	renames bool
	// lists reports whether a line of a verb that Changes or Writes only reads.
	lists func(Line) bool
	// implied gives the first word of a line that has left it out, or "".
	implied func(Line) string
	// build is nil for a verb that is not an engine action.
	build func(*binder) engine.Action
}

// Kind is for the verbs that are more than an action or a question.
type Kind int

const (
	Ordinary Kind = iota
	Starts
	Undoes
	Redoes
)

const Unbounded = -1

// Flag has a Value if it takes one.
type Flag struct {
	Name    string
	Value   string
	Slot    Slot
	Summary string
	// OnByDefault lets a flag with no Value be given as --name=off.
	OnByDefault bool
	// Slow and Writes are as for a verb, in a line that has this flag.
	Slow, Writes bool
}

// Slot is the sort of thing that an argument or a flag's value is.
type Slot int

const (
	SlotText Slot = iota
	SlotWho
	SlotDuration
	SlotStat
	SlotOption
	SlotPool
	SlotKind
	SlotCondition
	SlotBlow
	SlotInjuryType
	SlotOwed
	SlotBoost
	SlotAilment
	SlotWound
	SlotUsable
	SlotRemedy
	SlotActivity
	SlotFoe
	SlotEncounter
	SlotRuleset
	SlotFile
	// SlotWord is one of the words that the verb's Args spell in lower case.
	SlotWord
)

// Group is a heading in the help and the reference.
type Group struct {
	Title string
	Verbs []*Verb
}

var Groups = []Group{
	{"Campaign and characters", rosterVerbs},
	{"Harm and healing", harmVerbs},
	{"Wounds and injuries", woundVerbs},
	{"Conditions", markVerbs},
	{"Time", timeVerbs},
	{"Fights", fightVerbs},
	{"Foes", foeVerbs},
	{"Herbs, spells and actions", remedyVerbs},
	{"The story", storyVerbs},
	{"History", historyVerbs},
	{"Questions", questionVerbs},
	{"Rules", ruleVerbs},
	{"Files", fileVerbs},
	{"The live table", tableVerbs},
	{"The program", []*Verb{{Name: "version", Summary: "Show the version, and the formats that it reads", Example: "version"}}},
}

var (
	jsonFlag   = Flag{Name: "json", Summary: "print JSON"}
	dryRunFlag = Flag{Name: "dry-run", Summary: "show what would happen, and change nothing"}
)

func Verbs() (all []*Verb) {
	for _, group := range Groups {
		all = append(all, group.Verbs...)
	}
	return all
}

func verbWords() (words []string) {
	for _, verb := range Verbs() {
		words = append(append(words, verb.Name), verb.Aliases...)
	}
	return words
}

// Lookup finds a verb in any letter case. Finding one allocates nothing, since every entry of a log is looked up.
func Lookup(word string) (*Verb, error) {
	lower := strings.ToLower(word)
	for _, group := range Groups {
		for _, verb := range group.Verbs {
			if verb.Name == lower || slices.Contains(verb.Aliases, lower) {
				return verb, nil
			}
		}
	}
	hint := usererror.Hint(word, verbWords())
	if meant := lists.Find(Verbs(), func(verb *Verb) bool { return slices.Contains(verb.saidAs, lower) }); meant != nil {
		hint = usererror.Suggest(meant.Name)
	}
	return nil, usererror.New(usererror.UnknownCommand, "no command %s: %s", usererror.Quote(word), hint)
}

// AllFlags adds those that every verb of its sort takes.
func (v *Verb) AllFlags() []Flag {
	flags := append(make([]Flag, 0, len(v.Flags)+2), v.Flags...)
	if v.Changes {
		flags = append(flags, dryRunFlag)
	}
	return append(flags, jsonFlag)
}

func (v *Verb) flag(name string) (flag Flag, known bool) {
	flag = lists.Find(v.AllFlags(), func(flag Flag) bool { return flag.Name == name })
	return flag, flag.Name != ""
}

// slotOf is the slot of the argument at i.
func (v *Verb) slotOf(i int) Slot {
	if len(v.Slots) == 0 || (v.Most != Unbounded && i >= v.Most) {
		return SlotText
	}
	return v.Slots[min(i, len(v.Slots)-1)]
}

// Usage reads "damage WHO AMOUNT [--kind K]".
func (v *Verb) Usage() string {
	usage := strings.TrimSpace(v.Name + " " + v.Args)
	for _, flag := range v.Flags {
		usage += " [" + flag.String() + "]"
	}
	return usage
}

func (f Flag) String() string { return strings.TrimSpace("--" + f.Name + " " + f.Value) }

// clash refuses flags that do not go together, or a flag and an argument.
func (v *Verb) clash(cause string, flags ...string) error {
	return &usererror.Advice{
		Code: usererror.Usage, Cause: cause, Typed: "see " + phrase.Join(flags, "and") + " in help " + v.Name, Fields: flags,
	}
}

// Misused refuses a line for its form.
func (v *Verb) Misused(format string, args ...any) error {
	form := strings.TrimSpace(v.Name + " " + v.Args)
	return &usererror.Advice{
		Code: usererror.Usage, Cause: fmt.Sprintf(format, args...), Detail: usererror.DetailOf(args...),
		Typed: "write " + form + ", as in: " + v.Example,
	}
}
