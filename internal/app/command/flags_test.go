package command_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

func TestANoteKeepsItsTextAndItsSecrecy(t *testing.T) {
	for _, test := range []struct {
		typed, text string
		secret      bool
	}{
		{"note The mayor is spy #2 --secret", "The mayor is spy #2", true},
		{"note # one", "# one", false},
		{"note It's Brann's, isn’t it --secret", "It's Brann's, isn’t it", true},
		{"note “The mayor” —secret", "The mayor", true},
		{"note The mayor –Secret", "The mayor", true},
		{"note —-secret The mayor", "The mayor", true},
		{"note The mayor\u00a0--secret", "The mayor", true},
		{"note -- the end -- --secret", "-- the end --", true},
		{"note --- day two ---", "--- day two ---", false},
		{`note "--and so it ends"`, "--and so it ends", false},
		{`note "--x=1 is the code" --secret`, "--x=1 is the code", true},
		{"note --interlude-- --secret", "--interlude--", true},
		{"note Run, you fools —Gandalf", "Run, you fools —Gandalf", false},
		{"note —so they said", "—so they said", false},
		{"note The plan is top-secret", "The plan is top-secret", false},
		{"note A door — secret, of course — opens", "A door — secret, of course — opens", false},
		{`note "type --secret to hide it" --secret`, "type --secret to hide it", true},
	} {
		line, err := command.Parse(test.typed)
		if err != nil {
			t.Errorf("%s: %v", test.typed, err)
			continue
		}
		if text := strings.Join(line.Args, " "); text != test.text || line.Has("secret") != test.secret {
			t.Errorf("%s says %q, with the flags %v", test.typed, text, line.Flags)
		}
		if again, err := command.Parse(line.String()); err != nil || again.String() != line.String() {
			t.Errorf("%s is logged as %s, which reads as %v, %v", test.typed, line, again.Args, err)
		}
	}
}

func TestASlipInASecrecyFlagIsRefused(t *testing.T) {
	for typed, want := range map[string]string{
		`note "The mayor is a spy --secret"`:    "--secret is part of the text",
		`note "--secret The mayor is a spy"`:    "--secret is part of the text",
		`note "The mayor —secret is a spy"`:     "--secret is part of the text",
		`note a 6" blade --secret and a 2" one`: "--secret is part of the text",
		"note The mayor is a spy--secret":       "--secret is part of the text",
		"note The mayor is a spy.—secret":       "--secret is part of the text",
		"note The mayor is a spy -secret":       "--secret is part of the text",
		"note The mayor is a spy -- secret":     "--secret is part of the text",
		"note The mayor is a spy — Secret.":     "--secret is part of the text",
		"note -- secret The mayor is a spy":     "--secret is part of the text",
		`add "Orc --hidden" hits=5`:             "--hidden is part of the text",
		"add Orc—hidden hits=5":                 "--hidden is part of the text",
		"note 'The mayor is a spy --secret'":    `did you mean "--secret"`,
		"note The mayor is a spy --secrte":      `did you mean "--secret"`,
		"note The mayor is a spy —secrte":       `did you mean "--secret"`,
		"note --private The mayor is a spy":     `has no flag "--private"`,
		"note The mayor is a spy --hidden":      `has no flag "--hidden"`,
		"add Orc hits=5 --count —hidden":        "--count needs a value",
	} {
		if _, err := command.Parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
}

func TestALongDashStartsAnyFlag(t *testing.T) {
	line, err := command.Parse("add Orc#2 hits=5 —hidden –count=2 —dry-run")
	if want := "add Orc#2 hits=5 --hidden --count 2"; err != nil || line.String() != want || !line.DryRun() {
		t.Fatalf("got %+v, %v", line, err)
	}
	if got := command.Complete(nil, []string{"note", "#2"}, "—se").Words; !slices.Equal(got, []string{"--secret"}) {
		t.Errorf("completion offers %v", got)
	}
}

func TestOnlyAScenarioHasComments(t *testing.T) {
	const text = `note "#1" is #2 --secret`
	if words, err := command.WordsBeforeComment(text); err != nil || !slices.Equal(words, []string{"note", "#1", "is"}) {
		t.Errorf("a scenario reads %q, %v", words, err)
	}
	if words, err := command.Words(text); err != nil || len(words) != 5 {
		t.Errorf("a typed line reads %q, %v", words, err)
	}
}
