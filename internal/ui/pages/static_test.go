package pages

import (
	"io/fs"
	"regexp"
	"testing"
)

// Players bring old phones, and no browser that the tests drive is old enough to show the lack of these.
var newerThanIOS15 = regexp.MustCompile(`light-dark\(|@scope|@starting-style|\bpopover|(?m:^\s*&)|\.checkVisibility\(|AbortSignal\.any|` +
	`AbortSignal\.timeout\(|\.requestSubmit\(|` +
	`Promise\.withResolvers|\.groupBy\(|URL\.(canParse|parse)\(|\.(union|intersection|difference)\(`)

func TestStylesAndScriptsSuitOldPhones(t *testing.T) {
	names, err := fs.Glob(assets, "static/*.*s")
	if err != nil || len(names) == 0 {
		t.Fatal("no styles or scripts were found", err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(assets, name)
		if err != nil {
			t.Fatal(err)
		}
		if found := newerThanIOS15.Find(text); found != nil {
			t.Errorf("%s uses %s", name, found)
		}
	}
}
