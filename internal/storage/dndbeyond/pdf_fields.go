package dndbeyond

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var (
	errDamagedPDF = invalid("the PDF is damaged or cut short: export it again")
	errTooMuch    = usererror.New(usererror.TooLarge, "it holds far more than one character's sheet does: export the character again")
)

// field is a box on a PDF's form.
type field struct{ name, value string }

// document is a PDF's objects, read from the first to the last so that a later one replaces an earlier.
//
// The small PDF libraries trust the file's index of objects. One wrong number there makes them run out of memory or stack, which
// no recover catches, and players can upload these files. So this reader does without the index.
type document struct {
	objects  map[int]*object
	trailer  map[string]*object
	values   int
	unpacked int64
	// walked has the pages and their groups, so that a loop among them ends.
	walked map[*object]bool
}

// formFields lists a PDF's fields page by page. A fresh export has no AcroForm, so they are found through the pages' annotations.
func formFields(content []byte) (_ []field, err error) {
	defer usererror.Catch(&err)
	end := bytes.LastIndex(content, []byte("%%EOF"))
	if end < 0 {
		return nil, errDamagedPDF
	}
	d := &document{objects: map[int]*object{}, trailer: map[string]*object{}, walked: map[*object]bool{}}
	d.read(content[:end])
	return d.fieldsUnder(d.get(d.resolve(d.trailer["Root"]), "Pages"), 0), nil
}

func (d *document) read(content []byte) {
	s := &scanner{rest: content, values: &d.values}
	for s.skipSpace(); len(s.rest) > 0; s.skipSpace() {
		read := s.value(0)
		if number := read.number(); number > 0 && s.takeNumbered("obj") {
			read = s.value(0)
			d.objects[number] = read
			if s.take("stream") {
				d.readStream(s, read)
			}
		}
		if read.dict["Encrypt"] != nil {
			usererror.Fail(invalid("the PDF is locked with a password: export it again, and import that file as it is"))
		}
		if read.dict["Root"] != nil {
			d.trailer = read.dict
		}
	}
}

// readStream passes over a stream, unless it is one in which a program that saved the file again has packed objects.
func (d *document) readStream(s *scanner, head *object) {
	data := bytes.TrimPrefix(bytes.TrimPrefix(s.rest, []byte("\r")), []byte("\n"))
	// The length may be in an object that comes later.
	length := min(max(cmp.Or(head.dict["Length"], &object{}).number(), 0), len(data))
	more := bytes.Index(data[length:], []byte("endstream"))
	if more < 0 {
		usererror.Fail(errDamagedPDF)
	}
	data, s.rest = data[:length+more], data[length+more:]
	if d.get(head, "Type").word != "ObjStm" {
		return
	}
	if head.dict["Filter"] != nil {
		data = d.inflate(data)
	}
	first := d.get(head, "First").number()
	if first < 0 || first > len(data) {
		usererror.Fail(errDamagedPDF)
	}
	// The objects follow one another in the order of the index, so their offsets are not needed.
	index, packed := &scanner{rest: data[:first], values: &d.values}, &scanner{rest: data[first:], values: &d.values}
	for range d.get(head, "N").number() {
		number, _ := index.value(0).number(), index.value(0)
		d.objects[number] = packed.value(0)
	}
}

func (d *document) inflate(packed []byte) []byte {
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		usererror.Fail(errDamagedPDF)
	}
	data, err := io.ReadAll(io.LimitReader(reader, limits.FileBytes-d.unpacked+1))
	d.count(len(data))
	if err != nil {
		usererror.Fail(errDamagedPDF)
	}
	return data
}

// count bounds the bytes that a small file can be made to give.
func (d *document) count(bytes int) {
	if d.unpacked += int64(bytes); d.unpacked > limits.FileBytes {
		usererror.Fail(errTooMuch)
	}
}

// resolve gives an empty object for none. It takes a missing one for damage, since a lost field would go unnoticed.
func (d *document) resolve(o *object) *object {
	switch {
	case o == nil:
		return &object{}
	case o.ref == 0:
		return o
	case d.objects[o.ref] == nil:
		usererror.Fail(errDamagedPDF)
	}
	return d.objects[o.ref]
}

func (d *document) get(o *object, key string) *object { return d.resolve(o.dict[key]) }

func (d *document) fieldsUnder(pages *object, depth int) (fields []field) {
	if pages.dict == nil || d.walked[pages] || depth > deepest {
		usererror.Fail(errDamagedPDF)
	}
	d.walked[pages] = true
	for _, kid := range d.get(pages, "Kids").list {
		fields = append(fields, d.fieldsUnder(d.resolve(kid), depth+1)...)
	}
	for _, annotation := range d.get(pages, "Annots").list {
		widget := d.resolve(annotation)
		// A field that is drawn in several places keeps its name and value in their parent.
		if widget.dict["T"] == nil {
			widget = d.get(widget, "Parent")
		}
		name, value := d.get(widget, "T").text, d.get(widget, "V").text
		// Pages can share their annotations, so each counts for a field's usual size at least.
		d.count(max(len(name)+len(value), 100))
		fields = append(fields, field{strings.Join(strings.Fields(decodeText(name)), " "), decodeText(value)})
	}
	return fields
}

// pdfDocLetters are the codes from 0x80 on in which PDFDocEncoding differs from Latin-1.
var pdfDocLetters = []rune("•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\ufffd€")

func decodeText(raw []byte) string {
	if bytes.HasPrefix(raw, []byte("\xfe\xff")) || bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")) {
		// The decoder replaces what it cannot read, and so gives no error.
		text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
		return string(text)
	}
	letters := make([]rune, len(raw))
	for i, code := range raw {
		if letters[i] = rune(code); code >= 0x80 && int(code-0x80) < len(pdfDocLetters) {
			letters[i] = pdfDocLetters[code-0x80]
		}
	}
	return string(letters)
}
