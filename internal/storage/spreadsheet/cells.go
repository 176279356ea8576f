package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	blanks     = []string{"", "-", "--", "–", "—", "−", "n/a", "na", "null"}
	errorValue = regexp.MustCompile(`^(#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!|#+)|Err:\d+)$`)
	// keptAsText is how people stop a spreadsheet from making a date of 12/30.
	keptAsText  = regexp.MustCompile(`^'(.+)$|^="(.*)"$`)
	plainNumber = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	bracketed   = regexp.MustCompile(`^\((\d[\d.,]*)\)$`)
	// signedInBrackets is a modifier as a stat block gives it. With no sign, brackets are an accountant's minus.
	signedInBrackets = regexp.MustCompile(`^\(([+-] ?\d+)\)$`)
	spacedSign       = regexp.MustCompile(`^([+-]) `)
	scientific       = regexp.MustCompile(`^[+-]?\d([.,]\d{1,14})?[eE][+-]\d\d?$`)
	grouped          = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.0+)?|(?:\.\d{3})+(?:,0+)?|(?:[ '’]\d{3})+(?:[.,]0+)?)$`)
	// oneMark is a thousand to some and a decimal to others.
	oneMark      = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}[.,]\d{3}$`)
	zeroDecimals = regexp.MustCompile(`[.,]0{1,2}$`)
	groupMarks   = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "")
	outOf        = regexp.MustCompile(`(?i)\s*(?:/|⁄| of )\s*`)
	date         = regexp.MustCompile(`^(\d+[-/.]\d+[-/.]\d+\b.*|\d+[-/. ]+\pL{3}\.?([-/. ]+\d+)?|\pL{3}[-/. ]+\d+|\d+\pL\d+\pL)$`)
)

// tidy drops the spaces and invisible marks that cling to pasted text.
func tidy(cell string) string {
	// This is asked of every cell, and nearly all begin and end with a plain letter or digit.
	isPlain := func(b byte) bool { return b > ' ' && b < utf8.RuneSelf }
	if cell == "" || isPlain(cell[0]) && isPlain(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// check refuses a cell that a spreadsheet could not calculate, or that it has made into something else than was typed.
func (r row) check(i int) error {
	const retype = "format the column as text, and type it again"
	switch cell, kind := r.cell(i), r.typeOf(i); {
	case kind == uncalculatedCell:
		return invalid("its formula has never been calculated: open the file in a spreadsheet program, recalculate it and save it again")
	case kind == errorCell || errorValue.MatchString(cell):
		return invalid("it holds the spreadsheet's error %s: fix its formula, or type the value", usererror.Quote(cell))
	case kind == dateCell:
		return invalid("it holds a date or a time (%s), which spreadsheets make of 12/30 or 7:30: %s", usererror.Quote(cell), retype)
	case kind == fractionCell:
		return invalid("it is formatted as a fraction, so the spreadsheet has divided it and kept only %s: %s", cell, retype)
	}
	return nil
}

// valueOf gives "" for any of the ways of writing nothing.
func valueOf(cell string) string {
	cell = tidy(keptAsText.ReplaceAllString(cell, "$1$2"))
	if slices.Contains(blanks, strings.ToLower(cell)) {
		return ""
	}
	return cell
}

// number respells a number as the grammar reads it, and leaves anything else alone.
func number(text string, whole bool) (string, error) {
	text = signedInBrackets.ReplaceAllString(exact.Minus.Replace(norm.NFKC.String(text)), "$1")
	text = spacedSign.ReplaceAllString(bracketed.ReplaceAllString(text, "-$1"), "$1")
	switch ambiguous := oneMark.MatchString(text); {
	case ambiguous && !whole && strings.Contains(text, "."):
		return text, nil
	case ambiguous && (!whole || strings.HasSuffix(text, "000")):
		return "", invalid("%s may be thousands or a decimal: write it as %s, or with fewer decimal places",
			usererror.Quote(text), groupMarks.Replace(text))
	case scientific.MatchString(text):
		n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return strconv.FormatFloat(n, 'f', -1, 64), err
	case grouped.MatchString(text):
		return groupMarks.Replace(zeroDecimals.ReplaceAllString(text, "")), nil
	}
	if decimal := strings.Replace(text, ",", ".", 1); decimal != text {
		if _, err := exact.Parse(decimal); err == nil {
			return decimal, nil
		}
	}
	return text, nil
}

func readWhole(what, text string, least, most int64) (int64, error) {
	text, err := number(text, true)
	if err != nil {
		return 0, err
	}
	if _, err := exact.Parse(text); err != nil {
		return 0, invalid("%s is not a number: write a whole one or, if the column is not for %s, give it another heading",
			usererror.Quote(text), what)
	}
	return exact.ParseWhole(what, text, least, most)
}

func readStat(stat *ruleset.Stat, text string) (string, error) {
	var err error
	switch {
	case stat.Type.Numeric():
		text, err = number(text, stat.Type == ruleset.TypeWhole)
	case stat.Type.IsList():
		text = strings.TrimSuffix(kindSeparators.Replace(text), ".")
	case stat.Type == ruleset.TypeSwitch:
		text = switchWord(text)
	}
	if err != nil {
		return "", err
	}
	return stat.Read(text)
}

// switchWord adds the ways of ticking a box to the grammar's yes and no.
func switchWord(text string) string {
	switch strings.ToLower(text) {
	case "1", "y", "x", "✓", "✔", "☑":
		return "yes"
	case "0", "n", "☐", "":
		return "no"
	}
	return text
}
