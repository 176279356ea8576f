package ruleset

import (
	"cmp"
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
	// TypeImmunities lists the conditions that a character cannot be given.
	TypeImmunities FieldType = "immunities"
)

var fieldTypes = []FieldType{
	TypeNumber, TypeWhole, TypeShare, TypeDuration, TypeSwitch, TypeChoice, TypeKinds, TypeDice, TypeText, TypeImmunities,
}

// IsList reports whether a value is several words, which Kinds takes apart.
func (t FieldType) IsList() bool { return t == TypeKinds || t == TypeImmunities }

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
	// Heading is the one under which a form puts it with others, such as "class levels", or "".
	Heading string
	// ListedIfSet leaves it off the sheets of those for whom it is not given, and is nothing or a fixed default.
	ListedIfSet bool
	// IsClass marks one that holds the level in a class, and that a spreadsheet may therefore name under Class.
	IsClass bool
	// Modifier is the stat that a signed value is meant for, as +2 is for a score. It may be "".
	Modifier string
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
	value, err := f.Value(text)
	return value.Text, err
}

// Value checks a value as typed and gives what a formula sees of it.
func (f *Field) Value(typed string) (formula.Value, error) {
	value, err := f.value(typed)
	if err == nil {
		return value, nil
	}
	return value, usererror.OfSetting(f.ID, f.Label, func(name string) error {
		called := *f
		called.ID = name
		_, err := called.value(typed)
		return err
	})
}

func (f *Field) value(typed string) (value formula.Value, err error) {
	switch text := strings.ToLower(strings.TrimSpace(typed)); f.Type {
	case TypeText:
		value, err = f.readText(typed)
	case TypeChoice:
		value, err = f.readChoice(text)
	case TypeKinds, TypeImmunities:
		value, err = f.readKinds(text)
	case TypeDice:
		var amount dice.Amount
		if amount, err = dice.Parse(text); amount.IsFixed() {
			value.Number = exact.Int(amount.Plus)
		} else {
			value.Dice = &amount
		}
		value.Text = amount.String()
	case TypeSwitch:
		var on bool
		on, err = ReadSwitch(f.ID, text)
		value.Number, value.Text = formula.Truth(on).Number, switchWords[on]
	case TypeDuration:
		var length gametime.Duration
		length, err = readLength(f.ID, text)
		value.Number, value.Text = length.Number(), length.Short()
	default:
		value.Number, err = f.readNumber(text)
		value.Text = f.Show(value.Number)
	}
	value.Shown = cmp.Or(value.Shown, value.Text)
	return value, err
}

func readLength(what, text string) (gametime.Duration, error) {
	length, err := gametime.Parse(text, 0)
	if err == nil && length == 0 {
		err = usererror.New(usererror.Invalid, "%s must be at least 1s", what)
	}
	return length, err
}

var switchWords = map[bool]string{true: "on", false: "off"}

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

func (f *Field) readText(text string) (value formula.Value, err error) {
	switch text = strings.Join(strings.Fields(text), " "); {
	case text == "" || strings.EqualFold(text, None):
		return value, usererror.New(usererror.Invalid, "%s needs some text: give it, or leave it out", f.ID)
	case utf8.RuneCountInString(text) > limits.TextLength:
		return value, usererror.New(usererror.TooLarge, "%s is too long: the limit is %d letters", f.ID, limits.TextLength)
	case strings.ContainsFunc(text, usererror.Unshowable):
		return value, usererror.New(usererror.Invalid, "%s holds a character that cannot be shown: type it again without", f.ID)
	}
	return formula.Word(text), nil
}

// ChoiceCalled gives the place of a choice, or -1. "Wood Elf" is wood-elf, but -1 is not 1.
func (f *Field) ChoiceCalled(text string) int {
	if i := slices.Index(f.Choices, text); i >= 0 || strings.HasPrefix(text, "-") {
		return i
	}
	bare := separators.Replace(strings.ToLower(text))
	return slices.IndexFunc(f.Choices, func(choice string) bool { return choice[0] != '-' && separators.Replace(choice) == bare })
}

func (f *Field) readChoice(text string) (value formula.Value, err error) {
	if i := f.ChoiceCalled(text); i >= 0 && len(f.Values) > 0 {
		return formula.Value{Number: f.Values[i].Number, Shown: f.Values[i].Shown, Text: f.Choices[i]}, nil
	} else if i >= 0 {
		return formula.Word(f.Choices[i]), nil
	}
	reason := ""
	if f.Refusal != "" {
		reason = f.Refusal + "; "
	}
	return value,
		usererror.New(usererror.Invalid, "%s cannot be %s: %s%s", f.ID, usererror.Quote(text), reason, usererror.Hint(text, f.Choices))
}

func (f *Field) readKinds(text string) (value formula.Value, err error) {
	var kinds []string
	for kind := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		kind = strings.TrimSpace(kind)
		if kind == None || kind == "" || slices.Contains(kinds, kind) {
			continue
		}
		if !kindName.MatchString(kind) || kind == WeaknessKind || utf8.RuneCountInString(kind) > limits.NameLength {
			example := map[FieldType]string{TypeKinds: "kinds of damage, like silver,sunlight",
				TypeImmunities: "conditions, like prone,poisoned"}
			return value, usererror.New(usererror.Invalid, "%s cannot be %s: list %s", f.ID, usererror.Quote(kind), example[f.Type])
		}
		if kinds = append(kinds, kind); len(kinds) > limits.Effects {
			return value, usererror.New(usererror.TooLarge, "%s lists too many kinds: the limit is %d", f.ID, limits.Effects)
		}
	}
	return formula.Word(cmp.Or(strings.Join(kinds, ","), None)), nil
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
	least, most := f.Range()
	return n, exact.CheckRange(f.ID, n, least, most, f.Show)
}

// Range is the least and the most that a numeric field may be.
func (f *Field) Range() (least, most exact.Number) {
	return *cmp.Or(f.Min, new(exact.Int(-limits.Amount))), *cmp.Or(f.Max, new(exact.Int(limits.Amount)))
}

// Show spells a number as the field's type does.
func (f *Field) Show(n exact.Number) string {
	if f.Type == TypeShare {
		return n.Percent()
	}
	return n.String()
}
