package command_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

func TestTheLogTellsALineAsASentence(t *testing.T) {
	changed := []string{"Aria", "Orc-1", "Orc-2", "Orc-3", "dell", "Smith, the Elder"}
	for text, want := range map[string]string{
		"damage ar 5 --kind fire":         "Aria takes 5 damage",
		"damage dell 5":                   "dell takes 5 damage",
		`kill "Smith, the Elder"`:         "Smith, the Elder is killed",
		"damage orc-1,aria 2d6":           "Each of Orc-1 and Aria takes 2d6 damage",
		"damage Orc-2..3 4":               "Each of Orc-2 and Orc-3 takes 4 damage",
		"remove Orc-all":                  "Every Orc leaves the campaign",
		"heal PARTY 3":                    "The party is healed by 3",
		"initiative monsters":             "Initiative for every monster",
		"initiative Aria none":            "Aria leaves the fight",
		"mark Aria must_parry --for 1h":   "Aria is marked must parry",
		"use Aria hit-die --rolled 4":     "Aria uses hit die",
		"round --keep":                    "A round passes",
		"round 3":                         "3 rounds pass",
		"sleep Aria":                      "A change of activity",
		"sleep Aria 8 hours":              "Time asleep",
		"encounter save ford Orc:3":       "The encounter ford is prepared",
		"adopt -meditation-counts":        "The table ends its trial of meditation-counts",
		"set Aria hits=48 body_bonus=40":  "New figures for Aria",
		"option pp_once_a_day=on --json":  "The table changes its options",
		"stanch Nobody-who-was-unchanged": "Nobody-who-was-unchanged is stanched",
	} {
		line, err := command.Parse(text)
		if got := line.Sentence(changed); err != nil || got != want {
			t.Errorf("%s is told as %q (%v), want %q", text, got, err, want)
		}
	}
}
