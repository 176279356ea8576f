package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
)

var placeholder = regexp.MustCompile(`\$\d\+?`)

// Sentence is a line as the log tells it. names are those whom it changed, so that "ar" can be told as Aria.
func (l Line) Sentence(names []string) string {
	if l.Verb.renames {
		names = nil
	}
	says := l.Verb.Says
	if l.Verb.saysInstead != nil {
		says = cmp.Or(l.Verb.saysInstead(l), says)
	}
	return strings.TrimSpace(placeholder.ReplaceAllStringFunc(says, func(found string) string {
		place := int(found[1] - '1')
		words := l.Args[min(place, len(l.Args)):]
		if !strings.HasSuffix(found, "+") {
			words = words[:min(1, len(words))]
		}
		switch l.Verb.slotOf(place) {
		case SlotWho:
			return subjectOf(words, names, strings.HasPrefix(says, found))
		case SlotCondition, SlotActivity:
			return strings.ReplaceAll(strings.Join(words, " "), "_", " ")
		case SlotUsable:
			return strings.NewReplacer("_", " ", "-", " ").Replace(strings.Join(words, " "))
		}
		return strings.Join(words, " ")
	}))
}

// subjectOf words a WHO. One that leads its sentence is put so that a singular verb can follow.
func subjectOf(words, names []string, leads bool) string {
	cast := NewCast(lists.Map(names, func(name string) *engine.Character { return &engine.Character{Name: name} }))
	var told []string
	for _, word := range words {
		for _, part := range cast.split(word, cast.named) {
			told = append(told, cast.tell(part.text)...)
		}
	}
	switch subject := phrase.Join(told, "and"); {
	case !leads || (len(told) == 1 && slices.Contains(names, subject)):
		return subject
	case len(told) > 1:
		return "Each of " + subject
	default:
		return phrase.Capital(subject)
	}
}

// tell gives the names for which a word stands or, for a group of any size, what to call it.
func (c Cast) tell(word string) []string {
	switch folded := engine.Fold(word); {
	case c.named(word) != nil:
	case folded == engine.PartyWord:
		return []string{"the party"}
	case folded == monstersWord:
		return []string{"every monster"}
	case folded == everyoneWord:
		return []string{"everyone"}
	case strings.HasSuffix(strings.ToLower(word), allEnding):
		return []string{"every " + word[:len(word)-len(allEnding)]}
	}
	if who, err := c.resolve(word); err == nil {
		return engine.Names(who)
	}
	return []string{word}
}

// byWord chooses a sentence by the argument at i.
func byWord(i int, sentences map[string]string) func(Line) string {
	return func(l Line) string { return sentences[l.Word(i)] }
}

func ifNoTimePasses(l Line) string {
	if durationStart(l.Args) >= 0 || l.Has(untilFlag.Name) {
		return ""
	}
	return "A change of activity"
}

func ifATrial(l Line) string {
	switch rules := l.Word(0); {
	case adoption.EndsTrial(rules):
		return "The table ends its trial of " + rules[1:]
	case strings.HasPrefix(rules, "+"):
		return "The table tries " + phrase.Join(strings.Split(rules[1:], "+"), "and")
	}
	return ""
}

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
	if len(l.Args) < 2 || !slices.Contains([]Slot{SlotCondition, SlotBoost, SlotAilment, SlotWound, SlotOwed}, l.Verb.slotOf(1)) {
		return
	}
	id, is := engine.ConditionRef(l.Args[1])
	if i := slices.IndexFunc(who.Conditions, func(c engine.Condition) bool { return c.ID == id }); is && i >= 0 {
		l.Args[1] = who.Conditions[i].Label(state.Book)
	}
}
