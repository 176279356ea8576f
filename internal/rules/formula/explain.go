package formula

import (
	"fmt"
	"strings"
)

var spoken = strings.NewReplacer("% * ", "% of ", "*", "×", " / ", " ÷ ", "+ -", "- ")

// Spell writes the formula for reading, with each name as rename gives it.
func (f *Formula) Spell(rename func(name string) string) string {
	var out strings.Builder
	done := 0
	for _, span := range token.FindAllStringIndex(f.text, -1) {
		word, rest := f.text[span[0]:span[1]], f.text[span[1]:]
		// "max" is both a name and a function.
		if f.Reads(word) && !strings.HasPrefix(strings.TrimSpace(rest), "(") {
			word = rename(word)
		}
		out.WriteString(f.text[done:span[0]] + word)
		done = span[1]
	}
	return spoken.Replace(out.String() + f.text[done:])
}

// WithValues writes the formula with each name's value in its place: "20% of 30".
func (f *Formula) WithValues(scope Scope) string {
	return f.Spell(func(name string) string {
		value, err := scope.Lookup(name)
		switch {
		case err != nil:
			return name
		case value.WordOnly:
			return "'" + value.Text + "'"
		case value.Shown != "":
			return value.Shown
		}
		return value.Number.String()
	})
}

// Meaning is the same for formulas that differ only in spacing, brackets or
// the way a number is written. An absent formula means "".
func (f *Formula) Meaning() string {
	if f == nil {
		return ""
	}
	return f.root.meaning()
}

func (n *node) meaning() string {
	switch {
	case n.op == leafDice:
		return n.dice.String()
	case n.op == leafName:
		return n.value.Text
	case n.op == leafValue && n.value.WordOnly:
		return "'" + n.value.Text + "'"
	case n.op == leafValue:
		return n.value.Number.String()
	}
	args := make([]string, len(n.args))
	for i, arg := range n.args {
		args[i] = arg.meaning()
	}
	return fmt.Sprintf("%s(%s)", n.op, strings.Join(args, ","))
}
