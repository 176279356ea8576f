// Package dndbeyond reads a character from D&D Beyond's PDF or JSON export. It is the only Go that knows a game's rules,
// because the JSON holds the parts of a figure and not the figure.
package dndbeyond

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// character is all that is taken from a file. The player's name, the account, notes and descriptions are never read.
type character struct {
	name    string
	classes []class
	// stats has the scores, and whichever figures such as initiative_bonus the file gives, by their ids in the rules.
	stats   map[string]int64
	hits    uses
	temp    int64
	hitDice map[int64]uses
	// slots has the spell levels of which the file tells. pact is nil if it does not tell.
	slots    map[int64]uses
	pact     *uses
	features []feature
	// defences has words such as "poison", under resistant, vulnerable and immune.
	defences map[string][]string
	// partlyTold has those of the three that the GM may have completed by hand.
	partlyTold []string
	trance     bool
	// tellsSpent is false of a PDF, in which nothing is marked as spent whether it is or not.
	tellsSpent bool
	conditions []condition
	leftOut    []string
}

type class struct {
	name  string
	level int64
}

type uses struct{ most, spent int64 }

type feature struct {
	name string
	uses
	// back is short, long, day or never.
	back string
}

type condition struct {
	name string
	// number is 0 for one that has none.
	number int64
}

// mostClasses is one for each level that a character can have.
const mostClasses = 20

var abilities = []string{"str", "dex", "con", "int", "wis", "cha"}

func newCharacter(name string) *character {
	return &character{
		name: oneLine(name), stats: map[string]int64{}, hitDice: map[int64]uses{}, slots: map[int64]uses{}, defences: map[string][]string{},
	}
}

// oneLine makes a file's text safe to show and to store.
func oneLine(text string) string {
	return fmt.Sprintf("%.*s", limits.TextLength, strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || usererror.Unshowable(r)
	}), " "))
}

func (c *character) level() (sum int64) {
	for _, class := range c.classes {
		sum += class.level
	}
	return sum
}

// modifierOf rounds down, also below zero.
func modifierOf(score int64) int64 { return (score - 10) >> 1 }

func (c *character) leaveOut(format string, args ...any) {
	if item := fmt.Sprintf(format, args...); !slices.Contains(c.leftOut, item) {
		c.leftOut = append(c.leftOut, item)
	}
	if len(c.leftOut) > limits.Effects {
		usererror.Fail(errTooMuch)
	}
}

func (c *character) addHitDice(sides int64, dice uses) {
	c.hitDice[sides] = uses{c.hitDice[sides].most + dice.most, c.hitDice[sides].spent + dice.spent}
}

// addFeature keeps the larger of two of one name, as a sheet may list a feature twice.
func (c *character) addFeature(f feature) {
	f.name = oneLine(f.name)
	switch i := slices.IndexFunc(c.features, func(old feature) bool { return old.name == f.name }); {
	case f.most <= 0 || f.name == "":
	case i < 0:
		c.features = append(c.features, f)
	case f.most > c.features[i].most:
		c.features[i] = f
	}
	if len(c.features) > limits.Effects {
		usererror.Fail(errTooMuch)
	}
}

// defenceStats gives the rules' stat for D&D Beyond's word, which is singular in JSON and plural in a PDF.
var defenceStats = map[string]string{
	"resistance": "resistant", "vulnerability": "vulnerable", "immunity": "immune",
	"resistances": "resistant", "vulnerabilities": "vulnerable", "immunities": "immune",
}

func (c *character) addDefence(stat, word string) {
	if word = strings.ToLower(oneLine(word)); word != "" && !slices.Contains(c.defences[stat], word) {
		c.defences[stat] = append(c.defences[stat], word)
	}
	if len(c.defences[stat]) > limits.Effects {
		usererror.Fail(errTooMuch)
	}
}

var defenceWords = map[string]string{"resistant": "resistance", "vulnerable": "vulnerability", "immune": "immunity"}

func (c *character) leaveOutDefence(stat, word, why string) {
	c.partlyTold = lists.Union(c.partlyTold, []string{stat})
	c.leaveOut("%s to %s, which %s", defenceWords[stat], usererror.Quote(strings.ToLower(oneLine(word))), why)
}

// plainName makes "rage enter" of "Rage (Enter)".
func plainName(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }), " ")
}

func invalid(format string, args ...any) error {
	return usererror.New(usererror.Invalid, format, args...)
}

func isPDF(content []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(content, spaces), []byte("%PDF-"))
}

var startsJSON = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[{\]])`)

// Recognises reports whether a file is a PDF or JSON, and so no spreadsheet. It may still be nobody's character.
func Recognises(name string, content []byte) bool {
	// Dropping the zero bytes and the byte-order mark lets the start of UTF-16 be read too.
	start := bytes.TrimLeft(bytes.ReplaceAll(content[:min(len(content), 200)], []byte{0}, nil), "\ufeff\xff\xfe")
	return isPDF(content) || startsJSON.Match(start) || slices.Contains([]string{".pdf", ".json"}, strings.ToLower(filepath.Ext(name)))
}

func read(content []byte) (_ *character, err error) {
	defer usererror.Catch(&err)
	if isPDF(content) {
		fields, err := formFields(content)
		if err != nil {
			return nil, err
		}
		return fromForm(fields), nil
	}
	text, err := files.Text(content)
	if err != nil && startsJSON.Match(content) {
		return nil, err
	}
	if !startsJSON.MatchString(text) {
		return nil, invalid("it is neither a PDF nor JSON: in D&D Beyond, choose Export to PDF in the character's menu, and import that")
	}
	return fromJSON([]byte(text)), nil
}

var exportName = regexp.MustCompile(`(?i)_\d{5,}[^/\\]*\.(pdf|json)$`)

// WithoutAccount gives a file's name for the log. D&D Beyond names an export after the player's account and the character's id.
func WithoutAccount(name string) string {
	if found := exportName.FindStringSubmatch(name); found != nil {
		return "character." + found[1]
	}
	return name
}
