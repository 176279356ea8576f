package recoup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup"
)

func TestPublishWritesASiteWithTheChosenOptions(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "site")
	names, err := recoup.Publish(t.Context(), folder, "rmu@draft-3", "power_level=epic")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(filepath.Join(folder, names[0]))
	if err != nil || !strings.Contains(string(page), "recoup adopt rmu@draft-3 power_level=epic") {
		t.Errorf("%s is %s (%v)", names[0], page, err)
	}
}
