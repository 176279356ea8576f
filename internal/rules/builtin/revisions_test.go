package builtin_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const ledger = "testdata/revisions.txt"

// TestMeaningChangesOnlyWithARevision guards the notice by which campaigns learn of a correction.
// UPDATE=1 adds a line for a new revision, and never alters one that is there.
func TestMeaningChangesOnlyWithARevision(t *testing.T) {
	data, err := os.ReadFile(ledger)
	if err != nil {
		t.Fatal(err)
	}
	recorded := map[string]string{}
	for line := range strings.Lines(string(data)) {
		revision, digest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		recorded[revision] = digest
	}
	for _, name := range builtin.Names {
		revision, digest := fingerprint(t, name, builtin.Find)
		switch known, is := recorded[revision]; {
		case is && known != digest:
			t.Errorf("%s no longer means what it did: raise revision in the file that you changed, "+
				"and run this test with UPDATE=1", revision)
		case !is && os.Getenv("UPDATE") == "":
			t.Errorf("%s is not in %s: run this test with UPDATE=1", revision, ledger)
		case !is:
			data = fmt.Appendf(data, "%s: %s\n", revision, digest)
			if err := os.WriteFile(ledger, data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheFingerprintSeesMeaningAndNotWording(t *testing.T) {
	_, before := fingerprint(t, "rmu@draft-3", builtin.Find)
	for _, edit := range []struct {
		old, new string
		changes  bool
	}{
		{`per = "2h"`, `per = "3h"`, true},
		{`"25%"]`, `"30%"]`, true},
		{`pp_active * power_level`, `pp_active * 2 * power_level`, true},
		{`penalty = [10, 20, 30]`, `penalty = [10, 20, 40]`, true},
		{`begins = "12:00"`, `begins = "06:00"`, true},
		{`per = "2h"`, `per = "120m"`, false},
		{`"power_level * max"`, `"(power_level*max)"`, false},
		{`why = "`, `why = "Well: `, false},
	} {
		_, after := fingerprint(t, "rmu@draft-3", func(name string, by ruleset.File) (ruleset.File, error) {
			file, err := builtin.Find(name, by)
			file.Text = strings.ReplaceAll(file.Text, edit.old, edit.new)
			return file, err
		})
		if (after != before) != edit.changes {
			t.Errorf("%s to %s: the fingerprint changed is %v, want %v", edit.old, edit.new, after != before, edit.changes)
		}
	}
}

// fingerprint gives "rm2 (rm2 1, rolemaster 1, common 1)", and a digest of all that the engine can read.
func fingerprint(t *testing.T, name string, finder ruleset.Finder) (revision, digest string) {
	t.Helper()
	book, err := ruleset.Load(name, nil, finder)
	if err != nil {
		t.Fatal(err)
	}
	var revisions []string
	for _, origin := range book.Lineage {
		revisions = append(revisions, fmt.Sprint(origin.File, " ", origin.Revision))
	}
	sum := sha256.Sum256([]byte(meaning(reflect.ValueOf(book.Ruleset))))
	return fmt.Sprintf("%s (%s)", name, strings.Join(revisions, ", ")), fmt.Sprintf("%x", sum[:12])
}

// meaning walks every field, so that one added to the format later is covered too.
func meaning(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case *formula.Formula:
		return value.Meaning()
	case exact.Number:
		return value.String()
	}
	switch v.Kind() {
	case reflect.Pointer:
		return meaning(v.Elem())
	case reflect.Slice:
		var items []string
		for _, item := range v.Seq2() {
			items = append(items, meaning(item))
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Struct:
		fields := map[string]bool{}
		for field, value := range v.Fields() {
			if !value.IsZero() && field.IsExported() && field.Name != "Name" && !slices.Contains(diff.Wording, field.Name) {
				fields[field.Name+"="+meaning(value)] = true
			}
		}
		return "{" + strings.Join(slices.Sorted(maps.Keys(fields)), " ") + "}"
	}
	return fmt.Sprintf("%#v", v.Interface())
}
