package roster

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// layout is what excelize's stream does not tell of a sheet.
type layout struct {
	// unworked has, by row, the columns whose formula has no stored result. Scripts write such cells, and the stream gives them as empty.
	unworked map[int][]int
	merges   map[int][]span
}

// layoutOf also fails on a sheet that is cut short, where the stream just ends.
func layoutOf(sheet []byte) (layout, error) {
	found := layout{map[int][]int{}, map[int][]span{}}
	if sheet == nil {
		return found, nil
	}
	var content struct {
		Cells []struct {
			Place   string    `xml:"r,attr"`
			Type    string    `xml:"t,attr"`
			Formula *struct{} `xml:"f"`
			Result  *string   `xml:"v"`
		} `xml:"sheetData>row>c"`
		Merges []struct {
			Range string `xml:"ref,attr"`
		} `xml:"mergeCells>mergeCell"`
	}
	if err := xml.Unmarshal(sheet, &content); err != nil {
		return found, err
	}
	for _, cell := range content.Cells {
		if cell.Formula == nil || cell.Result != nil && (*cell.Result != "" || cell.Type == "str") {
			continue
		}
		if column, number, err := excelize.CellNameToCoordinates(cell.Place); err == nil {
			found.unworked[number] = append(found.unworked[number], column-1)
		}
	}
	for _, merge := range content.Merges {
		first, last, _ := strings.Cut(merge.Range, ":")
		column, top, err := excelize.CellNameToCoordinates(first)
		if _, bottom, _ := excelize.CellNameToCoordinates(last); err == nil && bottom > top {
			found.merges[column-1] = append(found.merges[column-1], span{top, bottom})
		}
	}
	for _, spans := range found.merges {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.top, b.top) })
	}
	return found, nil
}
