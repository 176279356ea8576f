package gametime

import (
	"fmt"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Clock is a moment in a campaign.
type Clock struct {
	// Start is the time of day at which the campaign began, on day 1.
	Start   Duration `json:"start"`
	Elapsed Duration `json:"elapsed"`
}

// ParseTimeOfDay reads 06:00 or 06:00:30 as the time since midnight.
func ParseTimeOfDay(text string) (Duration, error) {
	layout := "15:04"
	if strings.Count(text, ":") == 2 {
		layout = time.TimeOnly
	}
	at, err := time.Parse(layout, text)
	if err != nil {
		return 0, usererror.New(usererror.Invalid, "%s is not a time of day: write it like 06:00 or 22:30", usererror.Quote(text))
	}
	return Duration(at.Hour())*Hour + Duration(at.Minute())*Minute + Duration(at.Second()), nil
}

func (c Clock) After(d Duration) Clock { return Clock{c.Start, c.Elapsed + d} }
func (c Clock) Day() int64             { return int64((c.Start+c.Elapsed)/Day) + 1 }
func (c Clock) TimeOfDay() Duration    { return (c.Start + c.Elapsed) % Day }

// Until is the wait for the next such time of day: a whole day if it is that time now.
func (c Clock) Until(timeOfDay Duration) Duration {
	return Day - (c.TimeOfDay()-timeOfDay+Day)%Day
}

// Time is the time of day as HH:MM:SS.
func (c Clock) Time() string {
	t := c.TimeOfDay()
	return fmt.Sprintf("%02d:%02d:%02d", int64(t/Hour), int64(t%Hour/Minute), int64(t%Minute))
}

// ShortTime leaves out the seconds when there are none.
func (c Clock) ShortTime() string { return strings.TrimSuffix(c.Time(), ":00") }

// HourAndMinute is HH:MM.
func (c Clock) HourAndMinute() string { return c.Time()[:len("HH:MM")] }

func (c Clock) String() string { return fmt.Sprintf("day %d, %s", c.Day(), c.ShortTime()) }
