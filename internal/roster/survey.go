package roster

import (
	"bytes"

	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// headBytes of a sheet's XML are enough to find the headings of one that is past a limit.
const headBytes = 256 << 10

// survey measures a sheet by its tags alone. Parsing 16 MB of XML takes
// seconds, and a sheet that is past a limit must be refused before that.
type survey struct {
	size
	// number, column and width are of the row in hand: where it is, where its last cell is, and where its last value is.
	number, column, width int
	inRow, tags           int
	// head is where the last row starts that is within headBytes.
	head int
}

func surveyOf(sheet []byte) (s survey, err error) {
	for at := 0; err == nil; {
		next := bytes.IndexByte(sheet[at:], '<')
		if next < 0 {
			return s, s.endRow()
		}
		start := at + next
		length := bytes.IndexByte(sheet[start:], '>')
		if length < 0 {
			return s, errWorkbook
		}
		at = start + length + 1
		err = s.meet(sheet[start+1:at-1], start, at < len(sheet) && sheet[at] != '<')
	}
	return s, err
}

func (s *survey) meet(tag []byte, start int, holdsText bool) error {
	s.tags++
	if s.tags > limits.WorkbookTags {
		return errTooIntricate
	}
	switch string(nameOf(tag)) {
	case "row":
		if err := s.endRow(); err != nil {
			return err
		}
		if start <= headBytes {
			s.head = start
		}
		_, number := placeIn(tag)
		s.number, s.column, s.inRow = max(number, s.number+1), 0, 0
	case "c":
		column, _ := placeIn(tag)
		s.column = max(column, s.column+1)
		s.inRow++
		if s.inRow > widestRow {
			return tooWide(s.number)
		}
	case "v", "t":
		if holdsText {
			s.width = s.column
		}
	}
	return nil
}

// nameOf leaves out a prefix, as in x:row. It gives a closing tag no name.
func nameOf(tag []byte) []byte {
	start := 0
	for i, b := range tag {
		if b == ':' {
			start = i + 1
		} else if b <= ' ' || b == '/' {
			return tag[start:i]
		}
	}
	return tag[start:]
}

var errTooIntricate = refusal.New(refusal.TooLarge, "it holds too much: the limit is %d XML tags in a part, so save the sheet as CSV",
	limits.WorkbookTags)

func (s *survey) endRow() error {
	width := s.width
	s.width = 0
	if width == 0 {
		return nil
	}
	return s.count(s.number, width)
}

// placeIn reads a tag's r="B3" or r="3", and gives 0 for what it does not say.
func placeIn(tag []byte) (column, number int) {
	_, place, _ := bytes.Cut(tag, []byte(` r="`))
	for _, b := range place[:min(len(place), len("XFD1048576"))] {
		switch {
		case 'A' <= b && b <= 'Z':
			column = column*26 + int(b-'A') + 1
		case '0' <= b && b <= '9':
			number = number*10 + int(b-'0')
		default:
			return column, number
		}
	}
	return column, number
}
