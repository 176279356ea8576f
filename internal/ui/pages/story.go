package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// logPanel has the newest chapter first.
type logPanel struct {
	Chapters []view.Chapter
	More     bool
}

func logPanelOf(log view.Log) logPanel {
	chapters := view.Chapters(log.Entries)
	slices.Reverse(chapters)
	return logPanel{chapters, log.More}
}

func showLog(v *Request, _ view.Table) (any, error) {
	last := "60"
	if v.FormValue("further") != "" {
		last = "500"
	}
	log, err := Ask[dispatch.Log](v, "log", "--last", last)
	return struct {
		logPanel
		Further bool
	}{logPanelOf(log.Log), v.FormValue("further") != ""}, err
}

func newestFirst(log view.Log) view.Log {
	log.Entries = slices.Clone(log.Entries)
	slices.Reverse(log.Entries)
	return log
}

type notesPanel struct {
	Recap   dispatch.Recap
	Date    string
	Example string
}

func showNotes(v *Request, table view.Table) (any, error) {
	recap, err := Ask[dispatch.Recap](v, "log", "--recap")
	shown := notesPanel{recap, table.Clock().Date, "14 March 1492"}
	if calendar := table.Book().Calendar; calendar != nil {
		shown.Example = "1 " + calendar.Months[0] + " 1492"
	}
	return shown, err
}
