package files

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Text reads UTF-8, and UTF-16 as Windows saves it. Anything else is refused.
func Text(data []byte) (string, error) { return TextAs(data, encoding.Nop) }

// TextAs reads an encoding that the user named; a byte-order mark overrules it.
func TextAs(data []byte, named encoding.Encoding) (string, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(named.NewDecoder()), encoding.UTF8Validator), data)
	if err != nil {
		return "", usererror.New(usererror.Invalid, "line %d is not UTF-8 text: save the file again as UTF-8",
			bytes.Count(text, []byte("\n"))+1)
	}
	return string(text), nil
}

// marked are the encodings that Text knows by their byte-order marks.
var marked = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}
