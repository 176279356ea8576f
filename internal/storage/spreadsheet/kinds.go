package spreadsheet

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	kindSeparators = strings.NewReplacer("\n", ",", "/", ",", "&", ",", "+", ",", " and ", ",")
	// qualifier starts the words that say when some kinds of damage count.
	qualifier = regexp.MustCompile(`\b(from|except|unless|while|when|if|only|that|against|vs|non[- ]?magic(al)?)\b`)
	// withRemark is a kind and a remark on it, such as where it comes from.
	withRemark = regexp.MustCompile(`\s*\(([^()]*)\)`)
	nonMagical = regexp.MustCompile(`\bnon[- ]?magic(al)?\b`)
	// plainQualifier has every word of a qualifier that says no more than which qualities overcome a defence.
	plainQualifier = strings.Fields("from non nonmagical damage weapon weapons attack attacks that is are isn aren t not made with or and")
)

// kindsReader reads one cell that lists kinds of damage, as a stat block or a player writes it.
type kindsReader struct {
	*rowReader
	column column
	book   *ruleset.Book
	// lists has the kinds for the column's own stat, and for those that hold only against some blows.
	lists map[*ruleset.Stat][]string
}

func (in *rowReader) readKinds(c column, text string) error {
	k := kindsReader{in, c, in.state.Book, map[*ruleset.Stat][]string{c.stat: nil}}
	// A stat block may end its list as a sentence.
	for clause := range strings.SplitSeq(strings.ToLower(strings.TrimSuffix(text, ".")), ";") {
		k.readClause(tidy(clause))
	}
	for _, stat := range k.book.Stats {
		kinds, found := k.lists[stat]
		if !found {
			continue
		}
		value, err := stat.Read(strings.Join(kinds, ","))
		if err != nil {
			return err
		}
		in.set(stat.ID, value)
	}
	return nil
}

func (k kindsReader) split(text string) (kinds []string) {
	for kind := range strings.SplitSeq(kindSeparators.Replace(text), ",") {
		kind = tidy(strings.TrimSuffix(strings.TrimPrefix(tidy(kind), "and "), " damage"))
		if begun := lists.Filter(k.weapons(), func(id string) bool { return len(kind) == 1 && id[0] == kind[0] }); len(begun) == 1 {
			kind = begun[0]
		}
		kinds = append(kinds, lists.NonZero(kind)...)
	}
	return kinds
}

func (k kindsReader) weapons() []string {
	return ruleset.IDs(lists.Filter(k.book.Kinds, func(kind ruleset.Term) bool { return kind.Weapon }))
}

func (k kindsReader) readClause(clause string) {
	// Each remark ends a list of its own: "poison (dwarf), b/p/s (raging)".
	for {
		place := withRemark.FindStringSubmatchIndex(clause)
		if place == nil || qualifier.MatchString(clause[:place[0]]) {
			break
		}
		kinds, remark := k.split(clause[:place[0]]), clause[place[2]:place[3]]
		if k.qualifies(remark) {
			k.readQualified(kinds, remark, tidy(strings.TrimLeft(clause[:place[1]], ", ")), true)
		} else {
			k.add(k.column.stat, kinds)
			addOnce(&k.readings, "Under "+usererror.Quote(k.column.heading).String()+", remarks in brackets were not read.")
		}
		clause = clause[place[1]:]
	}
	place := qualifier.FindStringIndex(clause)
	if place == nil {
		k.add(k.column.stat, k.split(clause))
		return
	}
	kinds, rest := k.split(clause[:place[0]]), clause[place[0]:]
	// It may come first, as in "cold, nonmagical b/p/s".
	if lead := nonMagical.FindString(rest); lead != "" && strings.HasPrefix(rest, lead) {
		if after := k.split(rest[len(lead):]); len(after) > 0 && len(lists.Without(after, k.weapons()...)) == 0 {
			k.add(k.column.stat, kinds)
			kinds, rest = after, lead
		}
	}
	k.readQualified(kinds, rest, tidy(strings.TrimLeft(clause, ", ")), false)
}

// qualifies tells a remark that says when from one that says why. One that names a condition or an action says when.
func (k kindsReader) qualifies(remark string) bool {
	return qualifier.MatchString(remark) || slices.ContainsFunc(wordsOf(remark), func(word string) bool {
		return k.book.ConditionCalled(word) != nil || k.book.ActionCalled(word) != nil || k.book.QualityCalled(word) != nil
	})
}

// readQualified takes a qualifier to cover the kinds that weapons deal, if the list ends in those. Otherwise it covers
// the last kind if it is in brackets, and else them all. What the rules cannot play is left out.
func (k kindsReader) readQualified(kinds []string, when, whole string, bracketed bool) {
	from := len(kinds)
	for from > 0 && slices.Contains(k.weapons(), kinds[from-1]) {
		from--
	}
	if from == len(kinds) {
		if from = 0; bracketed && len(k.weapons()) > 0 {
			from = max(len(kinds)-1, 0)
		}
	}
	k.add(k.column.stat, kinds[:from])
	if stat := k.overcomeBy(when); stat != nil && from < len(kinds) {
		k.add(stat, kinds[from:])
		return
	}
	if from > 0 {
		whole = strings.Join(kinds[from:], ", ") + " " + when
	}
	k.passOver(k.column, whole)
}

// overcomeBy finds the stat whose resistance is like the column's, but for the blows with just the qualities that some words name.
func (k kindsReader) overcomeBy(when string) *ruleset.Stat {
	if !nonMagical.MatchString(when) {
		return nil
	}
	var named []string
	for _, word := range wordsOf(nonMagical.ReplaceAllString(when, "magical")) {
		if quality := k.book.QualityCalled(strings.TrimPrefix(word, "non")); quality != nil {
			named = lists.Union(named, []string{quality.ID})
		} else if !slices.Contains(plainQualifier, word) {
			return nil
		}
	}
	own := lists.Find(k.book.Resistances, func(r *ruleset.Resistance) bool { return r.KindsStat == k.column.stat.ID })
	like := lists.Find(k.book.Resistances, func(r *ruleset.Resistance) bool {
		return own != nil && own.Group != "" && r.Group == own.Group && r.KindsStat != "" && r.When != nil &&
			slices.Equal(slices.Sorted(slices.Values(r.When.Names())), slices.Sorted(slices.Values(named)))
	})
	if like == nil {
		return nil
	}
	return k.book.Stat(like.KindsStat)
}

func (k kindsReader) add(stat *ruleset.Stat, kinds []string) {
	k.lists[stat] = append(k.lists[stat], kinds...)
}
