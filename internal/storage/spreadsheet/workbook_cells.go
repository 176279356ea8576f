package spreadsheet

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// cellType is what a workbook says that a cell holds. Every cell of a CSV file is text.
type cellType uint8

const (
	textCell cellType = iota
	numberCell
	dateCell
	fractionCell
	errorCell
	// uncalculatedCell is a formula that was saved without its result, as scripts save them.
	uncalculatedCell
)

// storedCell is a cell as a sheet's XML has it.
type storedCell struct {
	kind, style          string
	value                []byte
	hasValue, hasFormula bool
}

// valueOf gives a cell's value, whatever format it is shown in. For a type that cannot be imported, the text is only for messages.
func (w *workbook) valueOf(c storedCell) (string, cellType, error) {
	value := string(c.value)
	// Some scripts store no result for a formula. Others store 0, and ask whoever opens the file to calculate it.
	if c.hasFormula && (!c.hasValue || (value == "" && c.kind != "str") || (value == "0" && w.Calculation.OnOpening)) {
		return "=…", uncalculatedCell, nil
	}
	if value == "" {
		return "", textCell, nil
	}
	switch c.kind {
	case "s":
		i, err := strconv.Atoi(tidy(value))
		if err != nil || i < 0 || i >= len(w.texts) {
			return "", textCell, errWorkbook
		}
		return w.texts[i], textCell, nil
	case "str", "inlineStr":
		return unescaped(value), textCell, nil
	case "b":
		return strings.ToUpper(strconv.FormatBool(value == "1" || value == "true")), textCell, nil
	case "e":
		return value, errorCell, nil
	case "d":
		return value, dateCell, nil
	}
	n, err := strconv.ParseFloat(tidy(value), 64)
	if err != nil {
		return value, textCell, nil
	}
	kind := numberCell
	if style, _ := strconv.Atoi(cmp.Or(c.style, "0")); 0 <= style && style < len(w.formats) {
		kind = w.formats[style]
	}
	if kind == dateCell {
		return w.dateOf(n), kind, nil
	}
	// Most numbers are small and whole, and rounding is slow.
	if whole := int32(n); float64(whole) == n {
		return strconv.Itoa(int(whole)), kind, nil
	}
	// A spreadsheet keeps 15 digits; any more are the noise of its arithmetic.
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64), kind, nil
}

// dateOf takes a small count of days for a length of time, as in 7:30 or 36:00.
func (w *workbook) dateOf(days float64) string {
	const longestTime = 100
	if date, err := excelize.ExcelDateToTime(days, w.Properties.From1904); err == nil && days > longestTime {
		return date.Format(time.DateOnly)
	}
	return time.Duration(days * float64(24*time.Hour)).Round(time.Second).String()
}

// richText is a shared string. It is in runs if parts of it are styled differently.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescaped(t.Plain + strings.Join(t.Runs, "")) }

// escape is how a workbook spells a character that XML cannot hold: _x000D_ is a carriage return, and _x005F_ an underscore.
var escape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func unescaped(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(spelled string) string {
		code, _ := strconv.ParseUint(spelled[2:6], 16, 16)
		return string(rune(code))
	})
}

type styleSheet struct {
	Formats []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`
}

// cellTypes says what a number is under each style: a workbook tells a date from a number only by its format.
func (s styleSheet) cellTypes() []cellType {
	own := map[int]cellType{}
	for _, format := range s.Formats {
		own[format.ID] = typeOfFormat(format.Code)
	}
	types := make([]cellType, len(s.Styles))
	for i, style := range s.Styles {
		var isOwn bool
		if types[i], isOwn = own[style.Format]; !isOwn {
			types[i] = typeOfBuiltIn(style.Format)
		}
	}
	return types
}

// typeOfBuiltIn follows ECMA-376, part 1, 18.8.30. The dates from 27 to 36 and 50 to 58 are East Asian, and 59 to 81 are Thai.
func typeOfBuiltIn(id int) cellType {
	switch {
	case id == 12, id == 13, id == 69, id == 70:
		return fractionCell
	case 14 <= id && id <= 22, 27 <= id && id <= 36, 45 <= id && id <= 47, 50 <= id && id <= 58, 71 <= id && id <= 81:
		return dateCell
	}
	return numberCell
}

// fractionBar is a slash between places for digits. The parser knows it in ?/? but not in 0/0.
var fractionBar = regexp.MustCompile(`[0#?] ?/ ?[0-9#?]`)

func typeOfFormat(code string) cellType {
	// Excel allows no longer a format, and a longer one could be slow to parse.
	const longestFormat = 255
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code[:min(len(code), longestFormat)]) {
		for _, token := range section.Items {
			if token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				return dateCell
			}
		}
	}
	if fractionBar.MatchString(code) {
		return fractionCell
	}
	return numberCell
}
