package spreadsheet

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

const exportSheet = "Characters"

func writeWorkbook(rows [][]string) ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	const textFormat = 49
	text, err := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	bold, fault := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	err = errors.Join(err, fault, file.SetSheetName(file.GetSheetName(0), exportSheet),
		// As text, a name such as =1+1 stays one even after it is edited.
		file.SetColStyle(exportSheet, "A", text),
		file.SetRowStyle(exportSheet, 1, 1, bold),
		file.SetPanes(exportSheet, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	widths := make([]int, len(rows[0]))
	for number, cells := range rows {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
			place := letters(i) + strconv.Itoa(number+1)
			if i > 0 && keptNumber.MatchString(cell) {
				err = errors.Join(err, file.SetCellDefault(exportSheet, place, cell))
			} else if cell != "" {
				// In a workbook, _x0041_ spells A, and _x005F_ an underscore.
				err = errors.Join(err, file.SetCellStr(exportSheet, place, strings.ReplaceAll(cell, "_x", "_x005F_x")))
			}
		}
	}
	for i, width := range widths {
		err = errors.Join(err, file.SetColWidth(exportSheet, letters(i), letters(i), float64(min(width+3, 60))))
	}
	out, fault := file.WriteToBuffer()
	if err = errors.Join(err, fault); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
