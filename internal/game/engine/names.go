package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// PartyWord names everyone but the monsters.
const PartyWord = "party"

// Fold is the same for names that differ only in letter case, spacing or the shape of an apostrophe.
func Fold(name string) string {
	// Most names are one word of plain letters, and a bestiary has thousands.
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strings.ToLower(name)
	}
	return strings.ReplaceAll(norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " "))), "’", "'")
}

// Look is the same for names that nobody could tell apart on a page.
func Look(name string) string {
	return Fold(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, name))
}

var numbered = regexp.MustCompile(`^(.*?[^ -])([ -]+#?)(\d{1,9})$`)

// Numbered parts "Orc-3". A name with no number is its own stem, with the number 0.
func Numbered(name string) (stem, separator string, number int) {
	found := numbered.FindStringSubmatch(name)
	if found == nil {
		return name, "-", 0
	}
	number, _ = strconv.Atoi(found[3])
	return found[1], found[2], number
}

// cleanLabel checks the name of a character, boost, injury or limb.
func cleanLabel(what, text string) string {
	label := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	switch {
	case !strings.ContainsFunc(label, func(r rune) bool { return !unicode.In(r, unicode.Cf, unicode.Zs) }):
		failf(usererror.Invalid, "%s needs a name: give one", what)
	case utf8.RuneCountInString(label) > limits.NameLength:
		failf(usererror.TooLarge, "the name %s is too long: the limit is %d letters",
			usererror.Quote(label), limits.NameLength)
	case strings.ContainsFunc(label, func(r rune) bool { return usererror.Unshowable(r) || r == utf8.RuneError }):
		failf(usererror.Invalid, "the name %s holds a character that cannot be shown: type it again without",
			usererror.Quote(label))
	}
	return label
}

// CleanName checks a character's name, and gives it as it will be kept.
func CleanName(text string) (_ string, err error) {
	defer usererror.Catch(&err)
	name := cleanLabel("a character", text)
	switch {
	case Fold(name) == PartyWord:
		return "", usererror.New(usererror.Invalid, "%s means the whole party: choose another name", usererror.Quote(name))
	case gametime.Resembles(name):
		return "", usererror.New(usererror.Invalid, "%s reads as a duration: choose another name", usererror.Quote(name))
	case strings.HasPrefix(name, "-"):
		return "", usererror.New(usererror.Invalid, "%s reads as a flag: choose a name that does not start with -", usererror.Quote(name))
	}
	return name, nil
}

// newID says nothing of the other characters, so a player learns nothing from
// it, and one character's dice do not depend on who else was added.
func (g *game) newID(name string, monster bool) ID {
	for attempt := 0; ; attempt++ {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %t %d %d", Fold(name), monster, g.Clock.Elapsed, attempt))
		if id := ID(hex.EncodeToString(sum[:6])); g.index(id) < 0 && !slices.Contains(g.Retired, id) {
			return id
		}
	}
}

func indexNamed[T any](items []T, name string, nameOf func(T) string) int {
	name = Fold(name)
	return slices.IndexFunc(items, func(item T) bool { return Fold(nameOf(item)) == name })
}

// Called finds the item that a user named, or refuses the name as an unknown one of what.
func Called[T any](what string, items []T, name string, nameOf func(T) string) (found T, err error) {
	if i := indexNamed(items, name, nameOf); i >= 0 {
		return items[i], nil
	}
	return found, usererror.Unknown(what, name, lists.Map(items, nameOf))
}

func Names(characters []*Character) []string {
	return lists.Map(characters, func(c *Character) string { return c.Name })
}
