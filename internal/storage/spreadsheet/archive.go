package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var errWorkbook = invalid("it is damaged, or is not an .xlsx workbook: save it again as .xlsx or as CSV")

// archive is the parts of an .xlsx file, unpacked, by their names in lower case.
type archive map[string][]byte

// unpack refuses other programs' files by name, and what would be slow to parse.
func unpack(content []byte) (archive, error) {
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
		unzipped := bytes.NewBuffer(make([]byte, 0, part.UncompressedSize64+bytes.MinRead))
		reader, err := part.Open()
		if err == nil {
			_, err = io.Copy(unzipped, reader)
		}
		if err != nil {
			return nil, errWorkbook
		}
		if bytes.Count(unzipped.Bytes(), []byte("<")) > limits.WorkbookTags {
			return nil, usererror.New(usererror.TooLarge, "it holds too much: the limit is %d XML tags in a part, so save the sheet as CSV",
				limits.WorkbookTags)
		}
		parts[partName("", strings.ReplaceAll(part.Name, `\`, "/"))] = unzipped.Bytes()
	}
	return parts, nil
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
	err = xml.Unmarshal(a[partName(folder, "_rels/"+name+".rels")], &list)
	byID, byType = map[string]string{}, map[string]string{}
	for _, link := range list.Links {
		byID[link.ID], byType[path.Base(link.Type)] = partName(folder, link.Target), partName(folder, link.Target)
	}
	return byID, byType, err
}
