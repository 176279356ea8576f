package ruleset

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Calendar is a world's own. A nil one is the ordinary calendar. Dates count days from the first of year 1.
type Calendar struct {
	Months []string
	// Days is parallel to Months. A month of one day is a feast that stands between the others.
	Days     []int64
	Weekdays []string
	Era      string
	Note
}

func readCalendar(t *table) Calendar {
	calendar := Calendar{Months: t.spellings("months"), Weekdays: t.spellings("weekdays"), Era: t.text("era"), Note: t.note()}
	for i, month := range calendar.Months {
		if slices.ContainsFunc(calendar.Months[:i], func(other string) bool { return strings.EqualFold(other, month) }) {
			t.fault("months", "%s is there twice: give each month a name of its own", usererror.Quote(month))
		}
	}
	for _, text := range t.words("days") {
		days, err := exact.ParseWhole("a month's days", text, 1, 1000)
		if err != nil {
			t.fault("days", "%v", err)
		}
		calendar.Days = append(calendar.Days, days)
	}
	if len(calendar.Days) == 1 {
		calendar.Days = slices.Repeat(calendar.Days, len(calendar.Months))
	} else if len(calendar.Days) != len(calendar.Months) {
		t.fault("days", "there are %d lengths for %d months: give one for all, or one for each",
			len(calendar.Days), len(calendar.Months))
	}
	return calendar
}

func sum(months []int64) (days int64) {
	for _, month := range months {
		days += month
	}
	return days
}

var firstDay = time.Date(1, time.January, 1, 0, 0, 0, 0, time.UTC)

// Show reads "Friday, 25 December 2026".
func (c *Calendar) Show(date int64) string {
	if c == nil {
		day := firstDay.AddDate(0, 0, int(date))
		return day.Format("Monday, 2 January ") + strconv.Itoa(day.Year())
	}
	length := sum(c.Days)
	day, month := (date%length+length)%length, 0
	year := (date-day)/length + 1
	for ; day >= c.Days[month]; month++ {
		day -= c.Days[month]
	}
	text := strings.TrimSpace(fmt.Sprintf("%s %d %s", c.Months[month], year, c.Era))
	if c.Days[month] > 1 {
		text = fmt.Sprint(day+1, " ", text)
	}
	if week := int64(len(c.Weekdays)); week > 0 {
		text = c.Weekdays[(date%week+week)%week] + ", " + text
	}
	return text
}

var (
	isoDate = regexp.MustCompile(`^(\d{1,7})-(\d{1,3})-(\d{1,4})$`)
	figures = regexp.MustCompile(`\d+`)
)

// Read takes "25 December 2026", "December 25th, 2026" or 2026-12-25.
func (c *Calendar) Read(text string) (int64, error) {
	year, month, day, err := c.parts(strings.ToLower(strings.TrimSpace(text)))
	if err != nil {
		return 0, err
	}
	months := c.months()
	if year < 1 || year > limits.CalendarYear || month < 1 || month > int64(len(months)) {
		return 0, usererror.New(usererror.Invalid, "%s is not in the calendar, which has %d months and years from 1 to %d",
			usererror.Quote(text), len(months), limits.CalendarYear)
	}
	date, length := c.month(year, month)
	if day < 1 || day > length {
		return 0, usererror.New(usererror.Invalid, "%s has %d days, and no day %d", months[month-1], length, day)
	}
	return date + day - 1, nil
}

// month gives the date of a month's first day, and how many days it has.
func (c *Calendar) month(year, month int64) (first, length int64) {
	if c == nil {
		start := time.Date(int(year), time.Month(month), 1, 0, 0, 0, 0, time.UTC)
		return (start.Unix() - firstDay.Unix()) / int64(gametime.Day), int64(start.AddDate(0, 1, -1).Day())
	}
	return (year-1)*sum(c.Days) + sum(c.Days[:month-1]), c.Days[month-1]
}

func (c *Calendar) months() (months []string) {
	if c != nil {
		return c.Months
	}
	for month := time.January; month <= time.December; month++ {
		months = append(months, month.String())
	}
	return months
}

func (c *Calendar) parts(text string) (year, month, day int64, err error) {
	whole := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 64)
		return n
	}
	if iso := isoDate.FindStringSubmatch(text); iso != nil {
		return whole(iso[1]), whole(iso[2]), whole(iso[3]), nil
	}
	months, found := c.months(), ""
	for i, name := range months {
		name = strings.ToLower(name)
		if c == nil {
			name = name[:3]
		}
		if strings.Contains(text, name) && len(name) > len(found) {
			month, found = int64(i+1), name
		}
	}
	rest := strings.Replace(text, found, " ", 1)
	if c != nil && c.Era != "" {
		rest = strings.Replace(rest, strings.ToLower(c.Era), " ", 1)
	}
	switch numbers := figures.FindAllString(rest, -1); {
	case month > 0 && len(numbers) == 2:
		return whole(numbers[1]), month, whole(numbers[0]), nil
	case month > 0 && len(numbers) == 1 && c != nil && c.Days[month-1] == 1:
		return whole(numbers[0]), month, 1, nil
	}
	return 0, 0, 0, usererror.New(usererror.Invalid,
		"%s is not a date: write a day, a month's name and a year, like \"1 %s 1492\" (the months are %s)",
		usererror.Quote(text), months[0], strings.Join(months, ", "))
}
