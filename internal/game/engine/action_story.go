package engine

// Remark is a line for the log, and changes nothing.
type Remark struct{ Text string }

func (a Remark) play(g *game) { g.note(Fact{Text: a.Text}) }

// Calendar ties the campaign's days to dates: its day Day is the calendar's day Date, counted from the first of year 1.
type Calendar struct {
	Day  int64 `json:"day"`
	Date int64 `json:"date"`
}

// DateOf gives the date of one of the campaign's days, or "" if the GM has given none.
func (s *State) DateOf(day int64) string {
	if s.Calendar == nil {
		return ""
	}
	return s.Book.Calendar.Show(s.Calendar.Date + day - s.Calendar.Day)
}

// SetDate says what today is. With no Text, days are only counted again.
type SetDate struct{ Text string }

func (a SetDate) play(g *game) {
	if a.Text == "" {
		g.Calendar = nil
		g.note(Fact{Kind: "today", N: g.Clock.Day()})
		return
	}
	g.Calendar = &Calendar{g.Clock.Day(), must(g.Book.Calendar.Read(a.Text))}
	g.note(Fact{Kind: "today", Name: g.DateOf(g.Clock.Day())})
}
