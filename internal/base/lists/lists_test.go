package lists_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

func TestResultsKeepTheOrderAndLeaveTheArgumentAlone(t *testing.T) {
	words := []string{"rest", "", "sleep", "camp"}
	short := func(word string) bool { return len(word) == 4 }
	for want, got := range map[string][]string{
		"REST,,SLEEP,CAMP":        lists.Map(words, strings.ToUpper),
		"rest,camp":               lists.Filter(words, short),
		"rest,":                   {lists.Find(words, short), lists.Find(words[1:3], short)},
		"rest,sleep,camp":         lists.NonZero(words...),
		",sleep":                  lists.Without(words, "camp", "rest"),
		"rest,,sleep,camp,travel": lists.Union(words, []string{"travel", "rest"}),
	} {
		if strings.Join(got, ",") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	if !slices.Equal(words, []string{"rest", "", "sleep", "camp"}) {
		t.Errorf("the argument became %q", words)
	}
	if lists.Map(nil, strings.ToUpper) == nil {
		t.Error("an empty list was mapped to nil")
	}
}
