package dispatch_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// TestScenarios plays every scenario file among the cases and the examples.
func TestScenarios(t *testing.T) {
	for _, folder := range []string{"../../../cases", "../../../examples"} {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".scenario" {
				t.Run(filepath.Base(path), func(t *testing.T) { playScenario(t, path) })
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func playScenario(t *testing.T, path string) {
	t.Parallel()
	data, err := files.Folder("").Read(path)
	if err != nil {
		t.Fatal(err)
	}
	read, err := command.ReadScenario(path, data)
	if err != nil {
		t.Fatal(err)
	}
	runner := &scenario.Runner{Show: func(result scenario.Result) {
		if result.Failure != "" {
			t.Error(result.Failure)
		}
	}}
	defer runner.Close()
	if err := runner.Run(t.Context(), read, files.Folder(filepath.Dir(path))); err != nil {
		t.Error(err)
	}
	if runner.Checks == 0 {
		t.Error("the scenario checks nothing")
	}
}
