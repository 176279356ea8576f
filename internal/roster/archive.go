package roster

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

var errTooManySheets = refusal.New(refusal.TooLarge, "it has too many sheets: the limit is %d, so save the party's sheet alone",
	limits.Sheets)

// checkArchive refuses other programs' files by name, and what would be slow to open.
func checkArchive(archive *zip.Reader) error {
	var size uint64
	for _, part := range archive.File {
		switch part.Name {
		case "content.xml":
			return invalid("it is an OpenDocument file (.ods), which cannot be read: use Save As to make an .xlsx or CSV file of it")
		case "Index/Document.iwa", "Index.zip":
			return invalid("it is a Numbers file, which cannot be read: use Export To to make an .xlsx or CSV file of it")
		}
		size += min(part.UncompressedSize64, limits.WorkbookBytes+1)
	}
	if size > limits.WorkbookBytes {
		return refusal.New(refusal.TooLarge, "it unpacks to more than the limit of %d MB: save the party's sheet alone, or as CSV",
			limits.WorkbookBytes>>20)
	}
	list, _ := fs.ReadFile(archive, "xl/workbook.xml")
	if bytes.Count(list, []byte("<sheet ")) > limits.Sheets {
		return errTooManySheets
	}
	// These are parsed whole, whichever sheet is read.
	for _, name := range []string{"xl/workbook.xml", "xl/sharedStrings.xml", "xl/styles.xml"} {
		if part, _ := fs.ReadFile(archive, name); bytes.Count(part, []byte("<")) > limits.WorkbookTags {
			return errTooIntricate
		}
	}
	return nil
}

func (w workbook) partOf(sheet string) string {
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if xml.Unmarshal(w.part("xl/_rels/workbook.xml.rels"), &links) != nil {
		return ""
	}
	id := w.WorkBook.Sheets.Sheet[slices.Index(w.GetSheetList(), sheet)].ID
	for _, link := range links.All {
		if link.ID == id {
			return path.Join("xl", strings.TrimPrefix(link.Target, "/xl/"))
		}
	}
	return ""
}

// part gives nil for one that is not in its usual place.
func (w workbook) part(name string) []byte {
	part, _ := w.Pkg.Load(name)
	content, _ := part.([]byte)
	return content
}
