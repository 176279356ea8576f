package command

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// blow is a line of damage or attack, as far as it has been read.
type blow struct {
	*binder
	engine.Damage
	// besides is what comes with the damage. Each is given those who lived.
	besides  []func(who []engine.ID) engine.Action
	injuries []*engine.Injure
	bleeds   bool
	// open is the injury that the last word was about, which the next may give a type.
	open *engine.Injure
}

func (b *binder) readBlow(attack bool) engine.Action {
	if len(b.Args) > limits.BlowWords {
		fail(usererror.New(usererror.TooLarge, "that is too long for one blow: the limit is %d words", limits.BlowWords))
	}
	if !isAmount(b.Args[1]) && slices.ContainsFunc(b.Args[2:], isAmount) {
		fail(b.Verb.Misused("%s is not an amount (a name with spaces goes in double quotes)", usererror.Quote(b.Args[1])))
	}
	w := &blow{binder: b, Damage: engine.Damage{Who: b.who(), Attack: attack, Subdue: b.Has("subdue"), Critical: b.Has("critical")}}
	w.Contact = optional(b, "contact", b.amount)
	w.addPart(b.Args[1])
	if b.Has(kindFlag.Name) {
		w.Parts[0].Kind = must(b.state.KindCalled(b.Value(kindFlag.Name)))
	}
	for _, word := range b.Args[2:] {
		w.readWord(exact.Minus.Replace(word))
	}
	if len(w.Parts) > 1 && slices.ContainsFunc(w.Parts, func(part engine.BlowPart) bool { return part.Kind == "" }) {
		fail(b.Verb.Misused("a blow with several amounts needs a type after each (a name with spaces goes in double quotes)"))
	}
	w.readFlags()
	if len(w.besides) == 0 {
		return w.Damage
	}
	b.onlyGM(OnlyGM("a critical"))
	for _, injury := range w.injuries {
		injury.Bleeds = w.bleeds
	}
	return engine.Critical{Damage: w.Damage, Besides: w.besides}
}

func isAmount(word string) bool {
	_, err := dice.Parse(strings.TrimSuffix(word, "/2"))
	return err == nil
}

func (w *blow) addPart(word string) {
	amount, halved := strings.CutSuffix(word, "/2")
	w.Parts = append(w.Parts, engine.BlowPart{Amount: w.amount(amount), Halved: halved})
}

var (
	penaltyWord   = regexp.MustCompile(`^-(\d+)(?::(\d+)|=(.+))?$`)
	letterWord    = regexp.MustCompile(`^([a-z]{1,3})(\d.*)$`)
	criticalWords = []string{"crit", "critical"}
)

func (w *blow) readWord(typed string) {
	word, book, injury := strings.ToLower(typed), w.state.Book, w.open
	w.open = nil
	kind, notKind := w.state.KindCalled(word)
	switch last, penalty := &w.Parts[len(w.Parts)-1], penaltyWord.FindStringSubmatch(typed); {
	case injury != nil && word == engine.HeadWord && !injury.Head:
		injury.Head, injury.Type, w.open = true, cmp.Or(injury.Type, word), injury
	case injury != nil && book.InjuryTypeCalled(word) != nil && (injury.Type == "" || injury.Type == engine.HeadWord):
		injury.Type, w.open = word, injury
	case penalty != nil && penalty[2] != "":
		w.addPenalty(penalty[1], penalty[2])
	case penalty != nil:
		w.open = w.addInjury(penalty[3], penalty[1])
	case isAmount(word) && !strings.HasPrefix(word, "+"):
		w.addPart(word)
	case notKind == nil && kind != "" && last.Kind != "":
		fail(w.Verb.Misused("%s is a second type for one amount: give each type its own", usererror.Quote(typed)))
	case notKind == nil && kind != "":
		last.Kind = kind
	case book.QualityCalled(word) != nil:
		w.Qualities = lists.Union(w.Qualities, []string{book.QualityCalled(word).ID})
	case slices.Contains(criticalWords, word):
		w.Critical = true
	case !w.readLetter(word) && !w.readCondition(word):
		w.refuse(typed)
	}
}

func (w *blow) readLetter(word string) bool {
	parts := letterWord.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	switch means := lists.Find(w.state.Book.Letters, func(letter ruleset.Letter) bool { return letter.ID == parts[1] }).Means; means {
	case "":
		return false
	case ruleset.NameBleeding:
		w.addBleeding(parts[2])
	case ruleset.NameStun:
		w.addStun(parts[2])
	default:
		w.addMark(means + "=" + parts[2])
	}
	return true
}

func (w *blow) readCondition(word string) bool {
	known := w.state.Book.ConditionCalled(word[:strings.IndexAny(word+"=", "=:")]) != nil
	if known {
		w.addMark(word)
	}
	return known
}

// blowVocabulary is the words that a blow can carry, besides numbers.
func blowVocabulary(state *engine.State) []string {
	book := state.Book
	conditions := lists.Filter(book.Conditions, func(c *ruleset.Condition) bool { return !c.Quiet && c.While == nil })
	return slices.Concat(state.Kinds(), ruleset.IDs(book.Qualities), ruleset.IDs(conditions), ruleset.IDs(book.InjuryTypes),
		criticalWords[:1])
}

func (w *blow) refuse(word string) {
	book, quoted := w.state.Book, usererror.Quote(word)
	if book.InjuryTypeCalled(word) != nil {
		fail(usererror.New(usererror.Invalid, "%s is a type of injury: put it straight after the penalty, as in -20 %s", quoted, word))
	}
	const exampleNumber = "2"
	examples := lists.Map(book.Letters, func(letter ruleset.Letter) string { return letter.ID + exampleNumber + " for " + letter.Means })
	near := usererror.Nearest(word,
		append(blowVocabulary(w.state), lists.Map(book.Letters, func(l ruleset.Letter) string { return l.Means })...))
	if i := slices.IndexFunc(book.Letters, func(letter ruleset.Letter) bool { return letter.Means == near }); i >= 0 {
		fail(usererror.New(usererror.NotFound, "a blow cannot carry %s: write %s", quoted, examples[i]))
	} else if near != "" {
		fail(usererror.New(usererror.NotFound, "a blow cannot carry %s: %s", quoted, usererror.Suggest(near)))
	}
	offered := []string{"a type of damage", "one of this game's conditions"}
	for i, letter := range book.Letters {
		if book.ConditionCalled(letter.Means) != nil || book.Labels.Carries(ruleset.BlowPart(letter.Means)) {
			offered = append(offered, examples[i])
		}
	}
	if book.Labels.Carries(ruleset.BlowInjury) {
		offered = append(offered, "-20 for an injury")
	}
	fail(usererror.New(usererror.NotFound, "a blow cannot carry %s: write %s", quoted, phrase.Join(offered, "or")))
}

func (w *blow) readFlags() {
	if text, given := w.Flag("half"); given {
		w.Saved = w.others([]string{text})
		if strays := lists.Without(w.Saved, w.Who...); len(strays) > 0 {
			fail(usererror.New(usererror.Invalid, "%s is to take half, but is not hit: name them with the other targets too",
				w.state.Character(strays[0]).Name))
		}
	}
	if text, given := w.Flag("bleed"); given {
		w.addBleeding(text)
	}
	if text, given := w.Flag("stun"); given {
		w.addStun(text)
	}
	if text, given := w.Flag("penalty"); given {
		w.addPenalty(pair("--penalty", text, "a temporary penalty needs its size and its turns", "20:3, for -20 over three turns"))
	}
	if text, given := w.Flag("injure"); given {
		if penalty := strings.TrimPrefix(text, ":"); isAmount(strings.TrimPrefix(penalty, "-")) {
			w.addInjury("", penalty)
		} else {
			w.addInjury(pair("--injure", text, "an injury needs its penalty", "femur:30"))
		}
	}
	for text := range strings.FieldsFuncSeq(w.Value("mark"), func(r rune) bool { return r == ',' }) {
		w.addMark(text)
	}
}

func pair(flag, text, needs, example string) (first, second string) {
	i := strings.LastIndex(text, ":")
	if i <= 0 {
		fail(&usererror.Advice{
			Code: usererror.Invalid, Cause: needs, Typed: "write " + flag + " " + example, Plain: "fill in both", Fields: []string{flag},
		})
	}
	return text[:i], text[i+1:]
}

// isZero is true of a figure that a critical's table gives as 0, which is none of that thing and no mistake.
func isZero(text string) bool {
	n, err := exact.Parse(text)
	return err == nil && n.IsZero()
}

func (w *blow) addBleeding(text string) {
	if isZero(text) {
		return
	}
	rate := w.count("bleeding", text)
	w.bleeds, w.besides = true, append(w.besides, func(who []engine.ID) engine.Action {
		return engine.Bleed{Who: who, Rate: rate, Kind: w.Parts[0].Kind}
	})
}

// addStun reads ROUNDS[:PENALTY].
func (w *blow) addStun(text string) {
	rounds, penalty, both := strings.Cut(text, ":")
	if isZero(rounds) {
		return
	}
	stun := engine.GiveStun{Rounds: w.count("the rounds of stun", rounds)}
	if both {
		stun.Penalty = new(w.penaltyOrZero(penalty))
	}
	w.besides = append(w.besides, func(who []engine.ID) engine.Action {
		return engine.GiveStun{Who: who, Rounds: stun.Rounds, Penalty: stun.Penalty}
	})
}

func (w *blow) addInjury(name, penalty string) *engine.Injure {
	injury := &engine.Injure{Name: name, Penalty: w.penaltyOrZero(penalty)}
	if injury.Penalty == 0 {
		return injury
	}
	w.injuries, w.besides = append(w.injuries, injury), append(w.besides, func(who []engine.ID) engine.Action {
		given := *injury
		given.Who = who
		return given
	})
	return injury
}

func (w *blow) addPenalty(penalty, turns string) {
	if isZero(penalty) {
		return
	}
	w.mark(engine.Mark{Condition: "penalty", Penalty: w.penalty(penalty, 1), End: engine.End{Turns: w.turns(turns)}, Apart: true})
}

// addMark reads NAME[=N][:TURNS].
func (w *blow) addMark(text string) {
	name, turns, timed := strings.Cut(text, ":")
	name, number, numbered := strings.Cut(name, "=")
	mark := engine.Mark{Condition: strings.TrimSpace(name)}
	if numbered && isZero(number) {
		return
	} else if numbered {
		mark.Number = new(w.count("a condition's number", strings.TrimSpace(number)))
	}
	if timed {
		mark.End.Turns = w.turns(turns)
	}
	w.mark(mark)
}

func (w *blow) mark(mark engine.Mark) {
	w.besides = append(w.besides, func(who []engine.ID) engine.Action {
		given := mark
		given.Who, given.WithBlow = who, true
		return given
	})
}
