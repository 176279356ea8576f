package command

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Cast resolves names among the characters that the speaker may know of.
type Cast struct {
	characters []*engine.Character
	folded     []string
	// mostSeparators is the most commas and pluses in any one name.
	mostSeparators int
	// leftOut, if set, is true of those whom a group skips, unless it has nobody else.
	leftOut func(*engine.Character) bool
}

func NewCast(characters []*engine.Character) Cast {
	cast := Cast{characters: characters}
	for _, c := range characters {
		cast.folded = append(cast.folded, engine.Fold(c.Name))
		cast.mostSeparators = max(cast.mostSeparators, strings.Count(c.Name, ",")+strings.Count(c.Name, "+"))
	}
	return cast
}

func (c Cast) named(name string) *engine.Character {
	if i := slices.Index(c.folded, engine.Fold(name)); i >= 0 {
		return c.characters[i]
	}
	return nil
}

// One finds a character by its name, by a start that only one name has, or else by a later word that only one has.
// An id finds that character or nobody.
func (c Cast) One(word string) (*engine.Character, error) {
	if id, is := engine.CharacterRef(word); is {
		if i := slices.IndexFunc(c.characters, func(c *engine.Character) bool { return c.ID == id }); i >= 0 {
			return c.characters[i], nil
		}
		if c.named(word) == nil {
			return nil, usererror.New(usererror.NotFound, "that character is no longer in the campaign: look again at who is")
		}
	}
	if found := c.named(word); found != nil {
		return found, nil
	}
	var starts []*engine.Character
	start := engine.Fold(word)
	for i, name := range c.folded {
		if start != "" && strings.HasPrefix(name, start) {
			starts = append(starts, c.characters[i])
		}
	}
	if len(starts) == 0 {
		starts = c.withWord(start)
	}
	switch {
	case len(starts) == 1:
		return starts[0], nil
	case len(starts) > 1:
		return nil,
			usererror.New(usererror.Invalid, "%s fits several names: %s", usererror.Quote(word), usererror.Hint("", engine.Names(starts)))
	case len(c.characters) == 0:
		return nil, usererror.New(usererror.NotFound, "no character %s: the campaign has none yet, so add one", usererror.Quote(word))
	}
	return nil, usererror.Unknown("character", word, engine.Names(c.characters))
}

// withWord finds "Sister Mae" by "mae". A number is no name.
func (c Cast) withWord(word string) (found []*engine.Character) {
	for i, name := range c.folded {
		if slices.Contains(strings.Fields(name), word) && strings.ContainsFunc(word, unicode.IsLetter) {
			found = append(found, c.characters[i])
		}
	}
	return found
}

// Who resolves words that are each a name, a list such as A,B,C, or a group.
func (c Cast) Who(words ...string) ([]*engine.Character, error) {
	var who []*engine.Character
	for _, word := range words {
		parts := c.split(word, c.named)
		// A start may hold a comma too.
		if one, err := c.One(word); err == nil && len(parts) > 1 {
			parts = []part{{text: one.Name}}
		}
		for _, part := range parts {
			found, err := c.resolve(part.text)
			if err != nil {
				return nil, err
			}
			who = lists.Union(who, found)
		}
	}
	if len(who) == 0 {
		return nil, usererror.New(usererror.NotFound, "nobody is named: give a name, or party")
	}
	return who, nil
}

func (c Cast) resolve(word string) ([]*engine.Character, error) {
	folded := engine.Fold(word)
	belongs, missing := group(folded)
	if belongs == nil || c.named(word) != nil {
		one, err := c.One(word)
		return []*engine.Character{one}, err
	}
	members := lists.Filter(c.characters, belongs)
	if c.leftOut != nil && slices.ContainsFunc(members, func(member *engine.Character) bool { return !c.leftOut(member) }) {
		members = slices.DeleteFunc(members, c.leftOut)
	}
	if len(members) > 0 {
		return members, nil
	}
	if one, err := c.One(word); err == nil && folded != engine.PartyWord {
		return []*engine.Character{one}, nil
	}
	return nil, missing
}

// The words for groups, besides engine.PartyWord. A character's whole name wins over these.
const (
	monstersWord = "monsters"
	everyoneWord = "everyone"
	allEnding    = "-all"
)

var ErrNoParty = usererror.New(usererror.NotFound, "the party is empty: add someone first")

var numberRange = regexp.MustCompile(`^(.*?[^ -])[ -]+(\d{1,9})(?:\.\.|…)(\d{1,9})$`)

// group gives nil for a word that names none. missing is the refusal if it is empty.
func group(word string) (belongs func(*engine.Character) bool, missing error) {
	nobody := func(format string, args ...any) error { return usererror.New(usererror.NotFound, format, args...) }
	between := func(stem string, least, most int) func(*engine.Character) bool {
		return func(c *engine.Character) bool {
			own, _, number := engine.Numbered(c.Name)
			return engine.Fold(own) == stem && number >= least && number <= most
		}
	}
	switch parts := numberRange.FindStringSubmatch(word); {
	case word == engine.PartyWord:
		return func(c *engine.Character) bool { return !c.Monster && !c.Away }, ErrNoParty
	case word == monstersWord:
		return func(c *engine.Character) bool { return c.Monster }, nobody("there are no monsters: add some first")
	case word == everyoneWord:
		return func(c *engine.Character) bool { return !c.Away }, nobody("nobody is here yet: add someone first")
	case strings.HasSuffix(word, allEnding):
		stem := strings.TrimSuffix(word, allEnding)
		return between(stem, 0, math.MaxInt), nobody("nobody is called %s, with or without a number: see status", usererror.Quote(stem))
	case parts != nil:
		first, _ := strconv.Atoi(parts[2])
		last, _ := strconv.Atoi(parts[3])
		return between(parts[1], max(min(first, last), 1), max(first, last)),
			nobody("nobody is among %s: see status", usererror.Quote(word))
	}
	return nil, nil
}

// groupWords lists those that name someone.
func groupWords(characters []*engine.Character) []string {
	words := []string{engine.PartyWord}
	for _, c := range characters {
		if c.Monster && !slices.Contains(words, monstersWord) {
			words = append(words, monstersWord, everyoneWord)
		}
		if stem, _, number := engine.Numbered(c.Name); number > 1 && !slices.Contains(words, stem+allEnding) {
			words = append(words, stem+allEnding)
		}
	}
	return words
}

// part is a piece of a list, and the separator that ended it.
type part struct {
	text      string
	separator byte
}

// split cuts at the separators, except where that would cut a whole name.
func (c Cast) split(text string, whole func(string) *engine.Character) []part {
	var parts []part
	for text != "" {
		end := nextSeparator(text, 0)
		for further, joined := end, 0; further < len(text) && joined < c.mostSeparators; joined++ {
			if further = nextSeparator(text, further+1); whole(text[:further]) != nil {
				end = further
			}
		}
		next := part{text: strings.TrimSpace(text[:end])}
		if text = text[end:]; text != "" {
			next.separator, text = text[0], text[1:]
		}
		if next.text != "" {
			parts = append(parts, next)
		}
	}
	return parts
}

// nextSeparator gives the text's length if there is none.
func nextSeparator(text string, from int) int {
	if i := strings.IndexAny(text[from:], ",+"); i >= 0 {
		return from + i
	}
	return len(text)
}
