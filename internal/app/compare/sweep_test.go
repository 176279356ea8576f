package compare_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const onRMU = "format = 1\nextends = \"rmu\"\nname = \"Draft\"\n[rule.pp-recovery]\n"

func TestASweepsChartExplainsItself(t *testing.T) {
	folder := files.Folder(t.TempDir())
	for name, change := range map[string]string{"a.toml": "amount = 5", "b.toml": "remove = true"} {
		if err := folder.Create(name, []byte(onRMU+change)); err != nil {
			t.Fatal(err)
		}
	}
	c := run(t, folder, "compare a.toml b.toml rmu --sweep pp=10..14")
	figure := c.Figure()
	if key := strings.Join(figure.Key, ", "); key != "Draft (a.toml), Draft (b.toml), Rolemaster Unified, Core Law (rmu@core)" {
		t.Errorf("the key is %s", key)
	}
	if len(figure.Notes) != 2 || !strings.HasPrefix(figure.Notes[1], "Draft (b.toml) has no line for pp") {
		t.Fatalf("the notes are %q", figure.Notes)
	}
	if !strings.HasPrefix(figure.Notes[0], "The clock starts at ") || !strings.Contains(c.Text(), figure.Notes[0]) {
		t.Errorf("the clock's start is not told: %q", figure.Notes[0])
	}
	var values []string
	for _, result := range c.Rulesets[0].Pools {
		values = append(values, result.Value)
	}
	if got := strings.Join(values, " "); got != "10 11 12 13 14" {
		t.Errorf("the values are %s", got)
	}
}

func TestASweepWithNoPoolIsToldOfThemAll(t *testing.T) {
	_, err := ask(t, files.Upload{}, "compare rmu --sweep sleep_hours=4..8")
	if err == nil || !strings.Contains(err.Error(), "hits=N or pp=N") {
		t.Errorf("got %v", err)
	}
}

func TestALongSweepOfDiceIsRefused(t *testing.T) {
	dice := files.Upload{Name: "d.toml", Content: []byte(onRMU + "amount = \"1d10\"\npay = \"period\"\nper = \"2h\"\ndaily_limit = \"\"")}
	if _, err := ask(t, dice, "compare rmu d.toml --sweep pp=1..1000"); err == nil || usererror.From(err).Code != usererror.TooLarge {
		t.Errorf("got %v", err)
	}
}
