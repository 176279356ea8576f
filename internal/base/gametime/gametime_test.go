package gametime_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

var durations = map[string]gametime.Duration{
	"8h": 28800, "90m": 5400, "1h30m": 5400, "1.5h": 5400, "2d": 172800, "1w": 604800, "30s": 30, "0s": 0,
	"1d 4h": 100800, "8 hours": 28800, "2 Days": 172800, "3 rounds": 18, "1 h 30 min": 5400, "1w2d": 777600, "1y": 31536000,
}

func TestParse(t *testing.T) {
	for text, want := range durations {
		if got, err := gametime.Parse(text, 6); err != nil || got != want {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"8": "give a unit", "1d4h": "looks like dice", "3d6": "not a duration", "-1h": "not a duration", "8 huors": "not a duration",
		"": "not a duration", "0.5s": "whole number of seconds", "101y": "limit", "99999999999999999999h": "limit",
	} {
		if _, err := gametime.Parse(text, 6); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

func TestClock(t *testing.T) {
	clock := gametime.Clock{Start: 8 * gametime.Hour}.After(16*gametime.Hour + 10)
	if got := clock.String(); got != "day 2, 00:00:10" {
		t.Errorf("got %s", got)
	}
	if got := clock.Until(6 * gametime.Hour); got != 6*gametime.Hour-10 {
		t.Errorf("until 06:00 is %s", got)
	}
	if got := clock.Until(10); got != gametime.Day {
		t.Errorf("until the present time is %s, want a whole day", got)
	}
	for _, text := range []string{"24:00", "8", "8:60", "noon"} {
		if _, err := gametime.ParseTimeOfDay(text); err == nil {
			t.Errorf("%q was taken for a time of day", text)
		}
	}
}

func FuzzDuration(f *testing.F) {
	for text := range durations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		length, err := gametime.Parse(text, 6)
		if err != nil {
			return
		}
		if length < 0 || length > gametime.Longest {
			t.Fatalf("%q came to %d", text, length)
		}
		for _, written := range []string{length.String(), length.Short()} {
			if back, err := gametime.Parse(written, 6); err != nil || back != length {
				t.Fatalf("%d was written %q, which reads as %d, %v", length, written, back, err)
			}
		}
	})
}
