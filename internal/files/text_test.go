package files_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/files"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{"Søl", "\ufeffSøl", "\xff\xfeS\x00\xf8\x00l\x00", "\xfe\xff\x00S\x00\xf8\x00l"} {
		if text, err := files.Text([]byte(data)); text != "Søl" || err != nil {
			t.Errorf("%q gives %q, %v", data, text, err)
		}
	}
}

func TestOtherEncodingsAreRefusedByLine(t *testing.T) {
	for data, line := range map[string]string{
		"S\xf8l": "line 1 ", "\ufeff\nS\xf8l": "line 2 ", "S\xc3": "line 1 ",
		strings.Repeat("Søl\n", 9000) + "S\xf8l\n\n": "line 9001 ",
	} {
		if text, err := files.Text([]byte(data)); err == nil || !strings.HasPrefix(err.Error(), line) {
			t.Errorf("%.20q gives %.20q, %v", data, text, err)
		}
	}
}
