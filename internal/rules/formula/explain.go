package formula

import "strings"

var spoken = strings.NewReplacer("% * ", "% of ", "*", "×", " / ", " ÷ ", "+ -", "- ")

// Spell writes the formula for reading, with each name as rename gives it.
func (f *Formula) Spell(rename func(name string) string) string {
	var out strings.Builder
	done := 0
	for _, span := range f.spans {
		word, rest := f.text[span[0]:span[1]], f.text[span[1]:]
		// "max" is both a name and a function.
		if f.Reads(word) && !strings.HasPrefix(strings.TrimSpace(rest), "(") {
			word = rename(word)
		}
		out.WriteString(f.text[done:span[0]])
		out.WriteString(word)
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
