package files_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/storage/files"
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

func TestARewrittenFileKeepsItsEncoding(t *testing.T) {
	for old, want := range map[string]string{
		"S": "Sø\r\n", "\ufeffS": "\ufeffSø\r\n",
		"\xff\xfeS\x00": "\xff\xfeS\x00\xf8\x00\r\x00\n\x00", "\xfe\xff\x00S": "\xfe\xff\x00S\x00\xf8\x00\r\x00\n",
	} {
		folder := files.Folder(t.TempDir())
		if err := errors.Join(folder.Create("a.toml", []byte(old)), folder.Rewrite("a.toml", "S", "Sø\r\n")); err != nil {
			t.Fatal(err)
		}
		if got, err := folder.Read("a.toml"); string(got) != want || err != nil {
			t.Errorf("%q became %q, %v", old, got, err)
		}
	}
}
