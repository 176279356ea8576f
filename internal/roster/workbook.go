package roster

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

var errWorkbook = invalid("it is damaged, or is not an .xlsx workbook: save it again as .xlsx or as CSV")

// workbook is read only as a stream: excelize's other calls fill in every cell up to the last one used.
type workbook struct{ *excelize.File }

func openWorkbook(content []byte) (workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return workbook{}, errWorkbook
	}
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, limits.WorkbookBytes+1); size > limits.WorkbookBytes {
			return workbook{}, refusal.New(refusal.TooLarge, "it unpacks to more than the limit of %d MB: save the party's sheet alone, or as CSV", limits.WorkbookBytes>>20)
		}
	}
	// With both limits equal, nothing is unpacked to the disk.
	file, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: limits.WorkbookBytes, UnzipXMLSizeLimit: limits.WorkbookBytes})
	if err != nil || len(file.GetSheetList()) == 0 {
		return workbook{}, errWorkbook
	}
	if len(file.GetSheetList()) > limits.Sheets {
		return workbook{}, refusal.New(refusal.TooLarge, "it has too many sheets: the limit is %d, so save the party's sheet alone", limits.Sheets)
	}
	return workbook{file}, nil
}

// chooseSheet takes the sheet that was asked for, else the first visible one that has headings.
func (f File) chooseSheet(book *rules.Book) (chosen grid, notes []string, err error) {
	opened, err := openWorkbook(f.Content)
	if err != nil {
		return grid{}, nil, err
	}
	defer opened.Close()
	names := opened.GetSheetList()
	if f.Sheet != "" {
		i := slices.IndexFunc(names, func(name string) bool { return engine.Fold(name) == engine.Fold(f.Sheet) })
		if i < 0 {
			return grid{}, nil, refusal.Unknown("sheet", f.Sheet, names)
		}
		chosen, err = opened.read(names[i])
		return chosen, nil, err
	}
	var others []string
	most := -1
	for _, name := range names {
		if visible, _ := opened.GetSheetVisible(name); !visible {
			continue
		}
		found, fault := opened.read(name)
		switch _, known := found.headings(book); {
		case known > 0 && most > 0:
			others = append(others, refusal.Quote(name))
		case known > most || most == 0 && len(chosen.rows) == 0 && err == nil:
			chosen, err, most = found, fault, known
		}
	}
	if len(others) > 0 {
		notes = []string{"Only the sheet " + refusal.Quote(chosen.sheet) + " was read. Import the others with --sheet: " + listed(others) + "."}
	}
	return chosen, notes, err
}

// read gives the rows before a fault too.
func (w workbook) read(sheet string) (grid, error) {
	found := grid{sheet: sheet}
	stored, err := w.Rows(sheet)
	if err != nil {
		return found, errWorkbook
	}
	shown, err := w.Rows(sheet)
	if err != nil {
		return found, errWorkbook
	}
	unworked, err := w.unworkedFormulas(sheet)
	if err != nil {
		return found, errWorkbook
	}
	for number := 1; stored.Next() && shown.Next(); number++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		looks, fault := shown.Columns()
		if errors.Join(err, fault) != nil {
			return found, errWorkbook
		}
		for i := range cells {
			if i < len(looks) && looks[i] != cells[i] {
				cells[i] = meant(cells[i], looks[i])
			}
		}
		for _, i := range unworked[number] {
			if i < len(cells) {
				cells[i] = unworkedFormula
			}
		}
		if err := found.add(number, cells); err != nil {
			return found, err
		}
	}
	return found, nil
}

// meant chooses between what a cell stores and what it shows. A number is
// taken as stored, however it is rounded or dressed; a date or a time, whose
// stored count of days means nothing here, is taken as shown.
func meant(stored, shown string) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	digits, _ := strconv.ParseFloat(strings.Map(func(r rune) rune {
		if r == '.' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, shown), 64)
	const earliestDate = 10_000 // 1927: a year typed with two digits is later
	isDate := n > earliestDate && shown != "" && math.Abs(digits-n) > 1
	if isDate || strings.Contains(shown, ":") || shown == "TRUE" || shown == "FALSE" {
		return shown
	}
	// A spreadsheet keeps 15 digits; any more are the noise of its arithmetic.
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// unworkedFormulas gives, by row, the columns whose formula has no stored
// result. Scripts write such cells, and excelize's stream gives them as empty.
// It also fails on a sheet that is cut short, where the stream just ends.
func (w workbook) unworkedFormulas(sheet string) (map[int][]int, error) {
	unworked := map[int][]int{}
	var content struct {
		Cells []struct {
			Place   string    `xml:"r,attr"`
			Type    string    `xml:"t,attr"`
			Formula *struct{} `xml:"f"`
			Result  *string   `xml:"v"`
		} `xml:"sheetData>row>c"`
	}
	if err := w.decodePart(w.partOf(sheet), &content); err != nil {
		return nil, err
	}
	for _, cell := range content.Cells {
		if cell.Formula == nil || cell.Result != nil && (*cell.Result != "" || cell.Type == "str") {
			continue
		}
		if column, number, err := excelize.CellNameToCoordinates(cell.Place); err == nil {
			unworked[number] = append(unworked[number], column-1)
		}
	}
	return unworked, nil
}

func (w workbook) partOf(sheet string) string {
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if w.decodePart("xl/_rels/workbook.xml.rels", &links) != nil {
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

// decodePart leaves into alone if the part is not in its usual place.
func (w workbook) decodePart(name string, into any) error {
	part, _ := w.Pkg.Load(name)
	if content, found := part.([]byte); found {
		return xml.Unmarshal(content, into)
	}
	return nil
}
