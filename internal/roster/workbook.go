package roster

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"math"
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
	if err := checkArchive(archive); err != nil {
		return workbook{}, err
	}
	// With both limits equal, nothing is unpacked to the disk.
	options := excelize.Options{UnzipSizeLimit: limits.WorkbookBytes, UnzipXMLSizeLimit: limits.WorkbookBytes}
	file, err := excelize.OpenReader(bytes.NewReader(content), options)
	if err != nil || len(file.GetSheetList()) == 0 {
		return workbook{}, errWorkbook
	}
	if len(file.GetSheetList()) > limits.Sheets {
		return workbook{}, errTooManySheets
	}
	return workbook{file}, nil
}

func (f File) readWorkbook(state *engine.State) (chosen grid, notes []string, err error) {
	book := state.Book
	opened, err := openWorkbook(f.Content)
	if err != nil {
		return grid{}, nil, err
	}
	defer opened.Close()
	name, others, err := opened.sheetFor(f.Sheet, book)
	if name == "" {
		return grid{}, nil, err
	}
	if len(others) > 0 {
		notes = []string{"Only the sheet " + refusal.Quote(name) + " was read. To import another, name its sheet: " + listed(others) + "."}
	}
	measured, err := surveyOf(opened.part(opened.partOf(name)))
	if err == nil && measured.filledRows > limits.Characters && !f.Bestiary {
		err = f.checkCharacterCount(state, opened, name)
	}
	if err != nil {
		return grid{}, nil, err
	}
	chosen, err = opened.read(name)
	chosen, _ = chosen.upright(book)
	return chosen, notes, err
}

// sheetFor takes the sheet that was asked for, else the likeliest.
func (w workbook) sheetFor(asked string, book *rules.Book) (name string, others []string, err error) {
	if asked == "" {
		name, others = w.likeliest(book)
		return name, others, nil
	}
	for _, name := range w.GetSheetList() {
		if engine.Fold(name) == engine.Fold(asked) {
			return name, nil, nil
		}
	}
	return "", nil, refusal.Unknown("sheet", asked, w.GetSheetList())
}

// checkCharacterCount refuses too many from one quick pass over the first rows, where reading takes three over all.
func (f File) checkCharacterCount(state *engine.State, opened workbook, sheet string) error {
	first, _ := opened.stream(sheet, limits.Characters+2*limits.TitleRows, nil, false)
	if err := (&importer{state: state, grid: first, Mode: f.Mode}).readRows(); errors.Is(err, errTooManyCharacters) {
		return err
	}
	return nil
}

// likeliest goes by the top of each sheet. It gives "" if all are empty, and quotes the others that would do as well.
func (w workbook) likeliest(book *rules.Book) (likeliest string, others []string) {
	best := -1
	for _, name := range w.GetSheetList() {
		if visible, _ := w.GetSheetVisible(name); !visible {
			continue
		}
		top, err := w.top(name)
		_, fit := top.upright(book)
		fit = min(fit, fitsUpright)
		switch {
		case len(top.rows) == 0 && err == nil:
		case fit > best:
			likeliest, others, best = name, nil, fit
		case fit == best && fit != noFit:
			others = append(others, refusal.Quote(name))
		}
	}
	return likeliest, others
}

// top gives the rows in which headings may be, even of a sheet that is past a limit.
func (w workbook) top(sheet string) (grid, error) {
	part := w.partOf(sheet)
	content := w.part(part)
	measured, fault := surveyOf(content)
	if fault != nil {
		w.Pkg.Store(part, content[:measured.head])
		defer w.Pkg.Store(part, content)
	}
	found, err := w.stream(sheet, limits.TitleRows+2, nil, false)
	return found, cmp.Or(fault, err)
}

func (w workbook) read(sheet string) (grid, error) {
	beside, err := layoutOf(w.part(w.partOf(sheet)))
	if err != nil {
		return grid{}, errWorkbook
	}
	found, err := w.stream(sheet, math.MaxInt, beside.unworked, true)
	found.merges = beside.merges
	return found, err
}

// stream gives the rows before a fault too. Unless they are formatted, a date is only a number.
func (w workbook) stream(sheet string, mostRows int, unworked map[int][]int, formatted bool) (grid, error) {
	found := grid{sheet: sheet}
	stored, err := w.Rows(sheet)
	shown, fault := w.Rows(sheet)
	if errors.Join(err, fault) != nil {
		return found, errWorkbook
	}
	for number := 1; len(found.rows) < mostRows && stored.Next(); number++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		var looks []string
		if formatted && shown.Next() {
			looks, fault = shown.Columns()
		}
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
