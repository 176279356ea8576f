package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var (
	errWorkbook    = invalid("it is damaged, or is not an .xlsx workbook: save it again as .xlsx or as CSV")
	errTooManyTags = usererror.New(usererror.TooLarge, "it holds too much: the limit is %d XML tags in a part, so save the sheet as CSV",
		limits.WorkbookTags)
)

// unreadable words the failure to read a part.
func unreadable(err error) error {
	if errors.Is(err, errTooManyTags) {
		return err
	}
	return errWorkbook
}

// archive is the parts of an .xlsx file, by their names in lower case.
type archive map[string]*zip.File

// openArchive refuses other programs' files by name, and what would be slow to unpack.
func openArchive(content []byte) (archive, error) {
	zipped, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errWorkbook
	}
	var size uint64
	for _, part := range zipped.File {
		switch part.Name {
		case "content.xml":
			return nil, invalid("it is an OpenDocument file (.ods), which cannot be read: use Save As to make an .xlsx or CSV file of it")
		case "Index/Document.iwa", "Index.zip":
			return nil, invalid("it is a Numbers file, which cannot be read: use Export To to make an .xlsx or CSV file of it")
		}
		size += min(part.UncompressedSize64, limits.WorkbookBytes+1)
	}
	if size > limits.WorkbookBytes {
		return nil, usererror.New(usererror.TooLarge, "it unpacks to more than the limit of %d MB: save the party's sheet alone, or as CSV",
			limits.WorkbookBytes>>20)
	}
	parts := archive{}
	for _, part := range zipped.File {
		parts[partName("", strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return parts, nil
}

// partReader unpacks a part, and stops at the limit of tags.
type partReader struct {
	io.Reader
	tags int
}

func openPart(part *zip.File) (*partReader, error) {
	if part == nil {
		return nil, errWorkbook
	}
	unzipped, err := part.Open()
	if err != nil {
		return nil, errWorkbook
	}
	return &partReader{Reader: unzipped}, nil
}

func (r *partReader) Read(into []byte) (int, error) {
	count, err := r.Reader.Read(into)
	if r.tags += bytes.Count(into[:count], []byte("<")); r.tags > limits.WorkbookTags {
		return 0, errTooManyTags
	}
	return count, err
}

// decodePart unpacks all of a part first, so that one with too many tags is refused before the slow parsing.
func decodePart[T any](part *zip.File, into *T) error {
	reader, err := openPart(part)
	if err != nil {
		return err
	}
	if content, err := io.ReadAll(reader); err != nil || xml.Unmarshal(content, into) != nil {
		return unreadable(err)
	}
	return nil
}

// partName gives the name that a link in a folder leads to.
func partName(folder, target string) string {
	if path.IsAbs(target) {
		folder = ""
	}
	return strings.ToLower(path.Join("/", folder, target))
}

// links gives the names of the parts that one part links to, by each link's id and by the last word of its type, such as "styles".
func (a archive) links(from string) (byID, byType map[string]string, err error) {
	var list struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	folder, name := path.Split(from)
	err = decodePart(a[partName(folder, "_rels/"+name+".rels")], &list)
	byID, byType = map[string]string{}, map[string]string{}
	for _, link := range list.Links {
		byID[link.ID], byType[path.Base(link.Type)] = partName(folder, link.Target), partName(folder, link.Target)
	}
	return byID, byType, err
}
