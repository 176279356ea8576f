package durability_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const houseRules = "format = 1\nextends = \"rm2\"\n[version.one]\n"

func TestDecisionsRecordedAtOnceAreAllKept(t *testing.T) {
	f := emptyFolder(t)
	f.check(os.WriteFile(f.path("house.toml"), []byte(houseRules), 0o666))
	f.must("rules propose good house.toml rule.hits-rest.amount=2 --summary s")
	f.must("rules propose bad house.toml rule.hits-rest.amount=9 --summary s")
	all := []*process{f.start("rules accept good house.toml --into two"), f.start("rules reject bad house.toml")}
	wanted := []string{`"accepted"`, `"rejected"`}
	for i := range 8 {
		all = append(all, f.start(fmt.Sprintf("rules propose idea-%d house.toml --topic t --summary s", i)))
		wanted = append(wanted, fmt.Sprintf("[decision.idea-%d]", i))
	}
	for _, p := range all {
		if err := p.Wait(); err != nil {
			t.Errorf("%v: %v: %s", p.Args[1:], err, &p.errs)
		}
	}
	for _, want := range wanted {
		if text := f.contents()["house.toml"]; strings.Count(text, want) != 1 {
			t.Errorf("want %s once in:\n%s", want, text)
		}
	}
	f.must("rules check house.toml")
}
