package dndbeyond

import (
	"bytes"
	"encoding/hex"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// object is a PDF value. Only the fields of its own sort are set.
type object struct {
	// word is a name without its slash, a number or a keyword.
	word string
	// text is a string's bytes.
	text []byte
	// ref is the number of the object that this one stands for, or 0.
	ref  int
	list []*object
	dict map[string]*object
}

// number gives -1 for anything but a whole number of 0 or more.
func (o *object) number() int {
	n, err := strconv.ParseUint(o.word, 10, 31)
	if err != nil {
		return -1
	}
	return int(n)
}

// scanner reads PDF syntax (ISO 32000-1, section 7.3). It fails with usererror.Fail.
type scanner struct {
	rest []byte
	// values counts those read so far from the whole file.
	values *int
}

const (
	spaces     = "\x00\t\n\f\r "
	delimiters = spaces + "()<>[]{}/%"
	// deepest is far more than the few levels that any writer nests.
	deepest = 50
)

func (s *scanner) skipSpace() {
	for s.rest = bytes.TrimLeft(s.rest, spaces); len(s.rest) > 0 && s.rest[0] == '%'; s.rest = bytes.TrimLeft(s.rest, spaces) {
		s.until("\r\n")
	}
}

// until takes everything before the first of some characters.
func (s *scanner) until(ends string) (taken []byte) {
	end := bytes.IndexAny(s.rest, ends)
	if end < 0 {
		end = len(s.rest)
	}
	taken, s.rest = s.rest[:end], s.rest[end:]
	return taken
}

func (s *scanner) take(prefix string) (found bool) {
	s.skipSpace()
	s.rest, found = bytes.CutPrefix(s.rest, []byte(prefix))
	return found
}

// takeNumbered takes the "0 R" or "0 obj" that follows an object's number, if that is what comes next.
func (s *scanner) takeNumbered(keyword string) bool {
	ahead := *s
	ahead.skipSpace()
	digits := len(ahead.rest) - len(bytes.TrimLeft(ahead.rest, "0123456789"))
	if ahead.rest = ahead.rest[digits:]; digits == 0 || !ahead.take(keyword) {
		return false
	}
	*s = ahead
	return true
}

func (s *scanner) value(depth int) *object {
	if *s.values++; *s.values > limits.CharacterFileValues {
		usererror.Fail(errTooMuch)
	}
	read := &object{}
	switch {
	case depth > deepest:
		usererror.Fail(errDamagedPDF)
	case s.take("<<"):
		for read.dict = map[string]*object{}; !s.take(">>"); {
			key := s.value(depth + 1)
			read.dict[key.word] = s.value(depth + 1)
		}
	case s.take("["):
		for !s.take("]") {
			read.list = append(read.list, s.value(depth+1))
		}
	case s.take("<"):
		read.text = s.hexString()
	case s.take("("):
		read.text = s.literalString()
	case s.take("/"):
		read.word = string(s.until(delimiters))
	default:
		if read.word = string(s.until(delimiters)); read.word == "" {
			usererror.Fail(errDamagedPDF)
		}
		if n := read.number(); n > 0 && s.takeNumbered("R") {
			return &object{ref: n}
		}
	}
	return read
}

func (s *scanner) hexString() []byte {
	digits := bytes.Join(bytes.Fields(s.until(">")), nil)
	if len(digits)%2 == 1 {
		digits = append(digits, '0')
	}
	text, err := hex.AppendDecode(nil, digits)
	if err != nil || !s.take(">") {
		usererror.Fail(errDamagedPDF)
	}
	return text
}

func (s *scanner) next() byte {
	if len(s.rest) == 0 {
		usererror.Fail(errDamagedPDF)
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

func (s *scanner) literalString() (text []byte) {
	for open := 1; ; {
		c := s.next()
		switch c {
		case '\\':
			text = append(text, s.escaped()...)
			continue
		case '(':
			open++
		case ')':
			if open--; open == 0 {
				return text
			}
		}
		text = append(text, c)
	}
}

var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

// escaped reads what follows a backslash. At the end of a line that is nothing.
func (s *scanner) escaped() []byte {
	isOctal := func(c byte) bool { return '0' <= c && c <= '7' }
	switch c := s.next(); {
	case c == '\r':
		s.rest = bytes.TrimPrefix(s.rest, []byte("\n"))
		return nil
	case c == '\n':
		return nil
	case escapes[c] != 0:
		return []byte{escapes[c]}
	case isOctal(c):
		code := c - '0'
		for digits := 1; digits < 3 && len(s.rest) > 0 && isOctal(s.rest[0]); digits++ {
			code = code*8 + s.next() - '0'
		}
		return []byte{code}
	default:
		return []byte{c}
	}
}
