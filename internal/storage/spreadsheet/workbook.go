package spreadsheet

import (
	"archive/zip"
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// workbook is an .xlsx file, as ECMA-376 describes it. Excelize only writes them here: its stream of rows does not give a cell's
// type, and its other calls build every cell up to the last one used before a limit can be checked.
type workbook struct {
	Sheets     []worksheet `xml:"sheets>sheet"`
	Properties struct {
		// From1904 is true if dates count from that year.
		From1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Calculation struct {
		// OnOpening is true if the file asks for its formulas to be calculated then.
		OnOpening bool `xml:"fullCalcOnLoad,attr"`
	} `xml:"calcPr"`
	// texts are the shared strings, and formats say what a number is under each cell style. Cells name both by their index.
	texts   []string
	formats []cellType
}

type worksheet struct {
	Name string `xml:"name,attr"`
	// State is "hidden" or "veryHidden" for a sheet that is not shown.
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  *zip.File
	// fault is what stopped the reading of its top, and would stop a second reading too.
	fault error
}

func openWorkbook(content []byte) (*workbook, error) {
	parts, err := openArchive(content)
	if err != nil {
		return nil, err
	}
	w := &workbook{}
	_, top, err := parts.links("/")
	byID, byType, linkErr := parts.links(top["officeDocument"])
	if err = cmp.Or(err, linkErr, decodePart(parts[top["officeDocument"]], w)); err != nil || len(w.Sheets) == 0 {
		return nil, unreadable(err)
	}
	if len(w.Sheets) > limits.Sheets {
		return nil, usererror.New(usererror.TooLarge, "it has too many sheets: the limit is %d, so save the party's sheet alone",
			limits.Sheets)
	}
	for i, sheet := range w.Sheets {
		// Each part is handed out once, so that a file cannot have it parsed a hundred times.
		w.Sheets[i].part = parts[byID[sheet.Link]]
		delete(parts, byID[sheet.Link])
	}
	var shared struct {
		Texts []richText `xml:"si"`
	}
	var styles styleSheet
	if part, has := parts[byType["sharedStrings"]]; has {
		err = decodePart(part, &shared)
	}
	if part, has := parts[byType["styles"]]; has && err == nil {
		err = decodePart(part, &styles)
	}
	if err != nil {
		return nil, err
	}
	w.formats = styles.cellTypes()
	w.texts = lists.Map(shared.Texts, func(text richText) string { return tidy(text.String()) })
	return w, nil
}

func (f File) readWorkbook(headings headingFinder) (chosen grid, notes []string, err error) {
	opened, err := openWorkbook(f.Content)
	if err != nil {
		return grid{}, nil, err
	}
	sheet, others, err := opened.sheetFor(f.Sheet, headings)
	if sheet == nil {
		return grid{}, nil, err
	}
	if len(others) > 0 {
		notes = append(notes,
			"Only the sheet "+usererror.Quote(sheet.Name).String()+" was read. To import another, name its sheet: "+listed(others)+".")
	}
	if f.Encoding != "" {
		notes = append(notes, "The encoding "+usererror.Quote(f.Encoding).String()+" was not used, because only a CSV file needs one.")
	}
	if chosen, err = opened.read(sheet, math.MaxInt); err != nil {
		return grid{}, nil, err
	}
	chosen, _ = chosen.upright(headings)
	return chosen, notes, nil
}

// sheetFor takes the sheet that was asked for, else the likeliest.
func (w *workbook) sheetFor(asked string, headings headingFinder) (sheet *worksheet, others []string, err error) {
	if asked == "" {
		sheet, others = w.likeliest(headings)
		return sheet, others, nil
	}
	var names []string
	for i, sheet := range w.Sheets {
		if engine.Fold(sheet.Name) == engine.Fold(asked) {
			return &w.Sheets[i], nil, nil
		}
		names = append(names, sheet.Name)
	}
	return nil, nil, usererror.Unknown("sheet", asked, names)
}

// likeliest goes by the top of each sheet. It gives nil if all are empty, and quotes the others that have headings.
func (w *workbook) likeliest(headings headingFinder) (likeliest *worksheet, others []string) {
	best := -1
	for i, sheet := range w.Sheets {
		if sheet.State == "hidden" || sheet.State == "veryHidden" {
			continue
		}
		top, err := w.read(&sheet, limits.TitleRows+2)
		w.Sheets[i].fault = err
		_, fit := top.upright(headings)
		if fit = min(fit, fitsUpright); fit != noFit {
			others = append(others, usererror.Quote(sheet.Name).String())
		}
		if fit > best && (len(top.rows) > 0 || err != nil) {
			likeliest, best = &w.Sheets[i], fit
		}
	}
	return likeliest, slices.DeleteFunc(others, func(name string) bool { return name == usererror.Quote(likeliest.Name).String() })
}
