package ruleset

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// FieldType is the sort of value that a stat or option holds.
type FieldType string

const (
	TypeNumber   FieldType = "number"
	TypeWhole    FieldType = "whole"
	TypeShare    FieldType = "share"
	TypeDuration FieldType = "duration"
	TypeSwitch   FieldType = "switch"
	TypeChoice   FieldType = "choice"
	TypeKinds    FieldType = "kinds"
	TypeDice     FieldType = "dice"
	TypeText     FieldType = "text"
)

var fieldTypes = []FieldType{TypeNumber, TypeWhole, TypeShare, TypeDuration, TypeSwitch, TypeChoice, TypeKinds, TypeDice, TypeText}

func (t FieldType) Numeric() bool { return t == TypeNumber || t == TypeWhole || t == TypeShare }

// Field is what stats and options share: a name and the values allowed.
type Field struct {
	Naming
	Type    FieldType
	Choices []string
	// Values, if any, are what each choice is worth in a formula.
	Values   []formula.Value
	Min, Max *exact.Number
	// Refusal is the reason given for a value that is not a choice.
	Refusal string
	Note
}

type Option struct {
	Field
	Default string
}

// Usual is the default as a book's setting spells it.
func (o *Option) Usual() string {
	usual, _ := o.Read(o.Default)
	return usual
}

type Stat struct {
	Field
	Default        Default
	MonsterDefault Default
	// Example is the value in the reference's worked example, or "".
	Example string
	// BesideName is the short label under which it is shown beside a character's name, or "" if it is not.
	BesideName string
}

// Default is a formula for a numeric stat, else a value; with neither, there is none.
type Default struct {
	Formula *formula.Formula
	Value   string
}

func (d Default) Exists() bool { return d.Formula != nil || d.Value != "" }

// None is the empty list of kinds.
const None = "none"

var kindName = regexp.MustCompile(`^\pL[\pL\pM\pN' _-]*$`)

// Read checks a value as typed and gives its one standard spelling.
func (f *Field) Read(text string) (string, error) {
	if f.Type == TypeText {
		return f.readText(text)
	}
	text = strings.ToLower(strings.TrimSpace(text))
	switch f.Type {
	case TypeDice:
		amount, err := dice.Parse(text)
		return amount.String(), err
	case TypeChoice:
		return f.readChoice(text)
	case TypeKinds:
		return f.readKinds(text)
	case TypeSwitch:
		on, err := ReadSwitch(f.ID, text)
		if on {
			return "on", err
		}
		return "off", err
	case TypeDuration:
		length, err := gametime.Parse(text, 0)
		if err == nil && length == 0 {
			err = usererror.New(usererror.Invalid, "%s must be at least 1s", f.ID)
		}
		return length.Short(), err
	}
	n, err := f.readNumber(text)
	return f.Show(n), err
}

// ReadSwitch reads on or off, in the words that people use for them.
func ReadSwitch(what, text string) (bool, error) {
	switch strings.ToLower(text) {
	case "on", "yes", "true":
		return true, nil
	case "off", "no", "false":
		return false, nil
	}
	return false, usererror.New(usererror.Invalid, "%s is on or off, not %s", what, usererror.Quote(text))
}

func (f *Field) readText(text string) (string, error) {
	switch text = strings.Join(strings.Fields(text), " "); {
	case text == "" || strings.EqualFold(text, None):
		return "", usererror.New(usererror.Invalid, "%s needs some text: give it, or leave it out", f.ID)
	case utf8.RuneCountInString(text) > limits.TextLength:
		return "", usererror.New(usererror.TooLarge, "%s is too long: the limit is %d letters", f.ID, limits.TextLength)
	case strings.ContainsFunc(text, usererror.Unshowable):
		return "", usererror.New(usererror.Invalid, "%s holds a character that cannot be shown: type it again without", f.ID)
	}
	return text, nil
}

func (f *Field) readChoice(text string) (string, error) {
	if slices.Contains(f.Choices, text) {
		return text, nil
	}
	reason := ""
	if f.Refusal != "" {
		reason = f.Refusal + "; "
	}
	return "",
		usererror.New(usererror.Invalid, "%s cannot be %s: %s%s", f.ID, usererror.Quote(text), reason, usererror.Hint(text, f.Choices))
}

func (f *Field) readKinds(text string) (string, error) {
	var kinds []string
	for kind := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		kind = strings.TrimSpace(kind)
		if kind == None || kind == "" || slices.Contains(kinds, kind) {
			continue
		}
		if !kindName.MatchString(kind) || kind == WeaknessKind || utf8.RuneCountInString(kind) > limits.NameLength {
			return "", usererror.New(usererror.Invalid, "%s cannot be %s: list kinds of damage, like silver,sunlight",
				f.ID, usererror.Quote(kind))
		}
		if kinds = append(kinds, kind); len(kinds) > limits.Effects {
			return "", usererror.New(usererror.TooLarge, "%s lists too many kinds: the limit is %d", f.ID, limits.Effects)
		}
	}
	if len(kinds) == 0 {
		return None, nil
	}
	return strings.Join(kinds, ","), nil
}

// Kinds splits the standard spelling of a list of kinds.
func Kinds(value string) []string {
	if value == None || value == "" {
		return nil
	}
	return strings.Split(value, ",")
}

var oneDie = regexp.MustCompile(`^1?d(\d+)$`)

func (f *Field) readNumber(text string) (exact.Number, error) {
	n, err := exact.Parse(text)
	if die := oneDie.FindStringSubmatch(text); die != nil {
		return n, usererror.New(usererror.Invalid, "%s is a number, not %s: %s", f.Label, usererror.Quote(text), usererror.Suggest(die[1]))
	}
	if err != nil {
		return n, usererror.New(usererror.From(err).Code, "%s: %v", f.Label, err)
	}
	if f.Type == TypeWhole && (!n.IsWhole() || strings.ContainsAny(text, "/%")) {
		return n, usererror.New(usererror.Invalid, "%s must be a whole number, not %s", f.ID, text)
	}
	if least, most := f.Range(); n.Cmp(least) < 0 || n.Cmp(most) > 0 {
		return n, usererror.New(usererror.Invalid, "%s must be from %s to %s, not %s", f.ID, f.Show(least), f.Show(most), f.Show(n))
	}
	return n, nil
}

// Range is the least and the most that a numeric field may be.
func (f *Field) Range() (least, most exact.Number) {
	least, most = exact.Int(-limits.Amount), exact.Int(limits.Amount)
	if f.Min != nil {
		least = *f.Min
	}
	if f.Max != nil {
		most = *f.Max
	}
	return least, most
}

// Show spells a number as the field's type does.
func (f *Field) Show(n exact.Number) string {
	if f.Type == TypeShare {
		return n.Percent()
	}
	return n.String()
}

// Value is what a formula sees of a value.
func (f *Field) Value(text string) (formula.Value, error) {
	text, err := f.Read(text)
	if err != nil {
		return formula.Value{}, err
	}
	value := formula.Value{Shown: text}
	switch {
	case f.Type == TypeSwitch:
		value.Number = formula.Truth(text == "on").Number
	case f.Type == TypeDuration:
		var length gametime.Duration
		length, err = gametime.Parse(text, 0)
		value.Number = length.Number()
	case f.Type == TypeDice:
		var amount dice.Amount
		if amount, err = dice.Parse(text); amount.IsFixed() {
			value.Number = exact.Int(amount.Plus)
		} else {
			value.Dice = &amount
		}
	case f.Type.Numeric():
		value.Number, err = exact.Parse(text)
	case len(f.Values) > 0:
		value = f.Values[slices.Index(f.Choices, text)]
	default:
		value.WordOnly = true
	}
	value.Text = text
	return value, err
}
