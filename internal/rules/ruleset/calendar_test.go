package ruleset_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const calendar = `[calendar]
months = ["Frost", "Midwinter", "Late Frost", "Thaw"]
days = [30, 1, 30, 29]
weekdays = ["Sun", "Moon", "Star"]
era = "of the 3rd Age"`

func TestDatesAreReadAndShown(t *testing.T) {
	own := mustOpen(t, "house.toml", onRM2+calendar).Calendar
	for _, each := range []struct {
		calendar *ruleset.Calendar
		typed    string
		later    int64
		want     string
	}{
		{nil, "25 December 2026", 0, "Friday, 25 December 2026"},
		{nil, "Dec 25th, 2026", 7, "Friday, 1 January 2027"},
		{nil, "2024-02-28", 1, "Thursday, 29 February 2024"},
		{nil, "28 feb 1900", 1, "Thursday, 1 March 1900"},
		{own, "1 Frost 1", 0, "Sun, 1 Frost 1 of the 3rd Age"},
		{own, "30 frost 1", 1, "Sun, Midwinter 1 of the 3rd Age"},
		{own, "Midwinter 1", 1, "Moon, 1 Late Frost 1 of the 3rd Age"},
		{own, "29 Thaw 7 of the 3rd Age", 1, "Sun, 1 Frost 8 of the 3rd Age"},
		{own, "2-3-4", 0, "Moon, 4 Late Frost 2 of the 3rd Age"},
	} {
		date, err := each.calendar.Read(each.typed)
		if got := each.calendar.Show(date + each.later); err != nil || got != each.want {
			t.Errorf("%d days after %s: got %s, %v; want %s", each.later, each.typed, got, err, each.want)
		}
	}
}

func TestEveryDateShownIsReadBack(t *testing.T) {
	for _, calendar := range []*ruleset.Calendar{nil, mustOpen(t, "house.toml", onRM2+calendar).Calendar} {
		for date := int64(730_000); date < 730_800; date++ {
			if got, err := calendar.Read(calendar.Show(date)); err != nil || got != date {
				t.Fatalf("%s: got %d, %v; want %d", calendar.Show(date), got, err, date)
			}
		}
	}
}

func TestWhatIsNoDateIsRefused(t *testing.T) {
	own := mustOpen(t, "house.toml", onRM2+calendar).Calendar
	for typed, want := range map[string]string{
		"30 Thaw 5": "Thaw has 29 days", "0 Frost 5": "no day 0", "3 Frost": "a day, a month's name and a year",
		"3 March 5": "the months are Frost",
		"3 Frost 0": "years from 1", "3 Frost 99999999999999999999": "not in the calendar", "5-9-1": "has 4 months",
	} {
		if _, err := own.Read(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
	if _, err := (*ruleset.Calendar)(nil).Read("29 February 2025"); err == nil {
		t.Error("2025 was taken for a leap year")
	}
}
