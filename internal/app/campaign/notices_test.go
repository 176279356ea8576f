package campaign_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// olderProgram has the built-in files as an earlier release might have had them.
type olderProgram struct {
	files.Upload
	edit func(text string) string
}

func (p olderProgram) FindRules(name string, by ruleset.File) (ruleset.File, error) {
	file, err := builtin.Find(name, by)
	file.Text = p.edit(file.Text)
	return file, err
}

func TestTheGMIsToldOnceOfWhatANewProgramCarries(t *testing.T) {
	for name, each := range map[string]struct {
		start string
		edit  func(string) string
		want  string
	}{
		"a new version": {"new rmu", func(text string) string {
			before, _, _ := strings.Cut(text, "[version.core]")
			return before
		}, "rmu@core is newer than the rmu@draft-3 that this campaign plays."},
		"a correction": {"new rm2", func(text string) string {
			if !strings.Contains(text, "[option.pp_once_a_day]") {
				return text
			}
			return strings.Replace(text, "revision = ", "revision = 0 # ", 1)
		}, "This campaign's copy of the rules has faults"},
		"an edition chosen on purpose": {"new 5e@2014", func(text string) string { return text }, ""},
		"new wording only":             {"new rm2", func(text string) string { return text + "# A comment.\n" }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			line, err := command.Parse(each.start)
			if err != nil {
				t.Fatal(err)
			}
			c, _, err := campaign.Create(t.Context(), campaign.InMemory, line, olderProgram{edit: each.edit})
			if err != nil {
				t.Fatal(err)
			}
			defer c.Close()
			got := c.TakeNotices(t.Context())
			if len(got) != min(len(each.want), 1) || (len(got) > 0 && !strings.HasPrefix(got[0].Text, each.want)) {
				t.Errorf("got %v, want %q", got, each.want)
			}
			if len(got) > 0 && got[0].Correction {
				if again := c.TakeNotices(t.Context()); len(again) != 1 {
					t.Errorf("before the GM chose, the correction became %v", again)
				}
				if err := c.KeepRules(t.Context()); err != nil {
					t.Fatal(err)
				}
			}
			if again := c.TakeNotices(t.Context()); len(again) > 0 {
				t.Errorf("told again: %v", again)
			}
		})
	}
}

// BenchmarkNotices sets the look for news, which follows every terminal command, beside reading the state.
func BenchmarkNotices(b *testing.B) {
	line, err := command.Parse("new 07-short-rest.toml")
	if err != nil {
		b.Fatal(err)
	}
	c, _, err := campaign.Create(b.Context(), filepath.Join(b.TempDir(), "c.recoup"), line, files.Folder("../../../examples/house-rules"))
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	c.TakeNotices(b.Context())
	b.Run("notices", func(b *testing.B) {
		for b.Loop() {
			c.TakeNotices(b.Context())
		}
	})
	b.Run("state", func(b *testing.B) {
		for b.Loop() {
			if _, err := c.State(b.Context()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
