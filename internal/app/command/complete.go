package command

import (
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Completion is what could stand where the cursor is.
type Completion struct {
	Words []string
	// Files is true where a file's name would do as well.
	Files bool
}

// Complete offers words that start with partial, after the words before it. The state may be nil.
func Complete(state *engine.State, before []string, partial string) Completion {
	if len(before) == 0 {
		return Completion{Words: starting(verbWords(), "", partial)}
	}
	verb, err := Lookup(before[0])
	if err != nil {
		return Completion{}
	}
	if partial = flagDashes.ReplaceAllString(partial, "--"); strings.HasPrefix(partial, "-") {
		return Completion{Words: starting(verb.flagWords(), "", partial)}
	}
	slot := verb.slotAfter(before[1:])
	listed := ""
	if slot == SlotWho {
		listed = partial[:strings.LastIndexAny(partial, ",+")+1]
	}
	return Completion{starting(verb.candidates(slot, state), listed, partial), slot == SlotFile || slot == SlotRuleset}
}

func starting(words []string, prefix, partial string) []string {
	var found []string
	seen, start := map[string]bool{}, engine.Fold(partial)
	for _, word := range words {
		if word = prefix + word; strings.HasPrefix(engine.Fold(word), start) && !seen[word] {
			found, seen[word] = append(found, word), true
		}
	}
	return found
}

func (v *Verb) slotAfter(words []string) Slot {
	args := 0
	for i := 0; i < len(words); i++ {
		switch flag, _ := v.flag(withoutDashes(words[i])); {
		case !v.isFlag(words[i]):
			args++
		case flag.Value != "" && i == len(words)-1:
			return flag.Slot
		case flag.Value != "":
			i++
		}
	}
	return v.slotOf(args)
}

var literalWord = regexp.MustCompile(`\b[a-z]+\b`)

func (v *Verb) candidates(slot Slot, state *engine.State) (words []string) {
	switch {
	case slot == SlotWord:
		return literalWord.FindAllString(v.Args, -1)
	case slot == SlotRuleset:
		return builtin.Names
	case state == nil:
		return nil
	}
	book := state.Book
	switch slot {
	case SlotWho:
		return append(engine.Names(state.Characters), groupWords(state.Characters)...)
	case SlotPool:
		words = ruleset.IDs(book.Pools)
		for _, c := range state.Characters {
			words = append(words, lists.Map(c.Pools, func(pool engine.Pool) string { return pool.Name })...)
		}
	case SlotBlow:
		return blowVocabulary(state)
	case SlotInjuryType:
		return ruleset.IDs(book.InjuryTypes)
	case SlotOwed:
		return heldBy(state.Characters, engine.Owed)
	case SlotKind:
		return state.Kinds()
	case SlotCondition:
		for _, condition := range book.Conditions {
			if !condition.Quiet {
				words = append(words, condition.ID)
			}
		}
		return append(words, heldBy(state.Characters, engine.Marked)...)
	case SlotUsable:
		return state.Usables()
	case SlotRemedy:
		return state.Usables()[:len(state.Remedies)]
	case SlotActivity:
		return ruleset.IDs(book.Pursuits)
	case SlotEncounter:
		words = lists.Map(state.Bestiary.Kept().Encounters, func(encounter engine.Encounter) string { return encounter.Name })
		return append(words, v.candidates(SlotFoe, state)...)
	case SlotFoe:
		return state.Catalogue().Names()
	case SlotBoost:
		return heldBy(state.Characters, engine.Boosted)
	case SlotWound:
		return heldBy(state.Characters, engine.Bleeding, engine.Held)
	case SlotAilment:
		return append([]string{string(engine.Stunned)}, heldBy(state.Characters, engine.Injured, engine.Maimed, engine.Healing)...)
	case SlotStat:
		words = lists.Map(ruleset.IDs(book.Pools), func(id string) string { return id + "=" })
		for _, stat := range book.Stats {
			words = append(words, assignments(stat.Field)...)
		}
	case SlotOption:
		for _, option := range book.Options {
			words = append(words, assignments(option.Field)...)
		}
	}
	return words
}

func assignments(field ruleset.Field) []string {
	switch {
	case field.Type == ruleset.TypeSwitch:
		return []string{field.ID + "=on", field.ID + "=off"}
	case len(field.Choices) == 0:
		return []string{field.ID + "="}
	}
	return lists.Map(field.Choices, func(choice string) string { return field.ID + "=" + choice })
}

func heldBy(characters []*engine.Character, sorts ...engine.Sort) (names []string) {
	for _, c := range characters {
		names = append(names, c.NamesOf(sorts...)...)
	}
	return names
}
