package formula

import (
	"cmp"
	"strings"
)

var spoken = strings.NewReplacer("% * ", "% of ", "*", "×", " / ", " ÷ ", "+ -", "- ")

// WithValues writes the formula with each name's value in its place: "20% of 30".
func (f *Formula) WithValues(scope Scope) string {
	var out strings.Builder
	done := 0
	for _, span := range f.spans {
		name, rest := f.text[span[0]:span[1]], f.text[span[1]:]
		// "max" is both a name and a function.
		if !f.Reads(name) || strings.HasPrefix(strings.TrimSpace(rest), "(") {
			continue
		}
		if value, err := scope.Lookup(name); err == nil {
			out.WriteString(f.text[done:span[0]] + value.shown())
			done = span[1]
		}
	}
	return spoken.Replace(out.String() + f.text[done:])
}

func (v Value) shown() string {
	if v.WordOnly {
		return "'" + v.Text + "'"
	}
	return cmp.Or(v.Shown, v.Number.String())
}
