package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const separators = ",;\t|"

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// separatorLine is Excel's own, and is not one of the rows that it shows.
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=[,;\t|]"?[,;\t| ]*\n`)
	// paddedQuote is a closing quote with spaces after it, as in a file lined up by hand.
	paddedQuote = regexp.MustCompile(`(?m)" +([,;\t|]|$)`)
	// formulaStart is what makes a spreadsheet run a cell of a CSV file; an apostrophe before it keeps it text.
	formulaStart = regexp.MustCompile(`^'*[=+\-@＝＋－＠]`)
)

func (f File) text() (string, error) {
	named := encoding.Nop
	if f.Encoding != "" {
		var err error
		if named, err = htmlindex.Get(f.Encoding); err != nil {
			return "", invalid("no encoding %s: name one such as windows-1252, windows-1251, macintosh or shift_jis",
				usererror.Quote(f.Encoding))
		}
	}
	text, err := files.TextAs(f.Content, named)
	switch {
	case err != nil:
		return "", &usererror.Advice{
			Code: usererror.Invalid, Cause: err.Error() + " (in Excel, as CSV UTF-8 or .xlsx), or give its encoding",
			Typed: "add, say, --encoding windows-1252", Fields: []string{"--encoding"},
		}
	case strings.Contains(text, "\x00"):
		return "", invalid("it is neither a workbook nor UTF-8 text: save it as .xlsx or as CSV UTF-8")
	}
	return separatorLine.ReplaceAllString(lineEnds.Replace(text), ""), nil
}

// readCSV takes the separator under which the file has headings.
func (f File) readCSV(headings headingFinder) (grid, error) {
	text, err := f.text()
	if err != nil {
		return grid{}, err
	}
	var best grid
	var fault error
	bestFit := -1
	for _, separator := range separators {
		if bestFit >= 0 && !strings.ContainsRune(text, separator) {
			continue
		}
		found, err := splitCSV(text, separator, false)
		found, fit := found.upright(headings)
		if fit > bestFit {
			best, fault, bestFit = found, err, fit
		}
		if bestFit >= fitsUpright && fault != nil && usererror.From(fault).Code == usererror.TooLarge {
			break
		}
	}
	return best, fault
}

// rowGuard ends a row that has too many cells, which csv.Reader would build whole at 90 bytes for each.
type rowGuard struct {
	io.Reader
	separator []byte
	inRow     int
}

var errRowTooWide = errors.New("the row is too wide")

func (g *rowGuard) Read(into []byte) (int, error) {
	// The reader looks ahead into the next rows, by at most what it asks for.
	if g.inRow > widestRow+len(into) {
		return 0, errRowTooWide
	}
	n, err := g.Reader.Read(into)
	g.inRow += bytes.Count(into[:n], g.separator)
	return n, err
}

// splitCSV gives the rows before a fault too. If a strict reading fails, it forgives quotes as people type them
// (6'2", Brann "the Red"), unless one has swallowed a line.
func splitCSV(text string, separator rune, forgiving bool) (found grid, err error) {
	guard := &rowGuard{Reader: strings.NewReader(text), separator: []byte(string(separator))}
	reader := csv.NewReader(guard)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = separator, -1, forgiving, true
	// The reader takes a tab for a space, and would skip empty cells.
	reader.TrimLeadingSpace = separator != '\t'
	linesInCells := 0
	for err == nil {
		guard.inRow = 0
		cells, fault := reader.Read()
		switch misquoted := fault != nil && (!errors.Is(fault, errRowTooWide) || len(cells) == 0); {
		case errors.Is(fault, io.EOF):
			return found, nil
		case misquoted && !forgiving:
			return splitCSV(paddedQuote.ReplaceAllString(text, `"$1`), separator, true)
		case misquoted:
			return found, invalid("it is not CSV as a spreadsheet writes it (%v): check its quotes", fault)
		}
		line, _ := reader.FieldPos(0)
		number := line - linesInCells
		if fault != nil {
			return found, tooWide(number)
		}
		for i, cell := range cells {
			if cell == "" {
				continue
			}
			linesInCells += strings.Count(cell, "\n")
			if forgiving && linesInCells > 0 {
				return found, invalid("row %d, column %s: a quote is not closed on its line: "+
					`add the closing ", and write a quote inside a cell as ""`,
					number, letters(i))
			}
			if rest, marked := strings.CutPrefix(cell, "'"); marked && formulaStart.MatchString(rest) {
				cells[i] = rest
			}
		}
		err = found.add(row{number: number, cells: cells})
	}
	return found, err
}

// WriteCSV keeps a cell that a spreadsheet would take for a formula as text.
func WriteCSV(rows [][]string) ([]byte, error) {
	// Without the byte-order mark, Excel reads the file in the computer's old code page.
	out := bytes.NewBufferString("\ufeff")
	for _, cells := range rows {
		for i, cell := range cells {
			if formulaStart.MatchString(cell) && !plainNumber.MatchString(cell) {
				cells[i] = "'" + cell
			}
		}
	}
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	err := writer.WriteAll(rows)
	return out.Bytes(), err
}
