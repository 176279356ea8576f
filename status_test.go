package recoup_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/recoup-rpg/recoup"
)

func statusAfter(t *testing.T, ruleset string, lines ...string) recoup.Status {
	t.Helper()
	campaign, err := recoup.InMemory(t.Context(), ruleset)
	if err != nil {
		t.Fatal(err)
	}
	defer campaign.Close()
	for _, line := range lines {
		if _, err := campaign.Run(t.Context(), line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	status, err := campaign.Status(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return status
}

func TestStatusTellsWhichInjuryWaitsForTreatment(t *testing.T) {
	status := statusAfter(t, "rm2", "add Aria hits=42", "injure Aria rib 10", "injure Aria arm 20", "treat Aria arm --days 2")
	under := status.Characters[0].Under
	if len(under) != 2 || !under[0].Untreated || under[1].Untreated || under[1].Left != 2*24*3600 {
		t.Errorf("she is under %+v", under)
	}
}

func TestStatusTellsWhoseRollIsOwed(t *testing.T) {
	fight := statusAfter(t, "rm2", "add Aria hits=42", "add Brann hits=50", "option reroll_initiative=ask",
		"initiative Aria 12", "initiative Brann 9", "next", "next", "initiative Brann 15").Fight
	if brann, aria := fight.Order[0], fight.Order[1]; brann.Owed || !aria.Owed {
		t.Errorf("round %d stands at %+v", fight.Round, fight.Order)
	}
}

func TestStatusTellsOfAWatchAndWhatIsLeftOfARest(t *testing.T) {
	aria := statusAfter(t, "5e@2024", "add Aria hits=42", "sleep 5h", "activity watch Aria").Characters[0]
	if aria.Pursuit != "watch" || aria.Activity != "rest" {
		t.Errorf("she is at %q, which counts as %q", aria.Pursuit, aria.Activity)
	}
	if long := aria.Rests[len(aria.Rests)-1]; long.Done != 5*3600 || long.Left != 3*3600 {
		t.Errorf("her long rest stands at %+v", long)
	}
}

func TestUnderHoldsEveryKindOfCondition(t *testing.T) {
	status := statusAfter(t, "rm2", "add Aria hits=42", "mark Aria prone", "stun Aria 2", "injure Aria rib 10 --days 3",
		"maim Aria arm", "boost Aria vigour hits=5 --for 1h")
	want := []recoup.Condition{
		{Kind: "mark", Name: "prone"},
		{Kind: "stun", Rounds: 2, Penalty: -50},
		{Kind: "injury", Name: "rib", Penalty: -10, Left: 3 * 24 * 3600},
		{Kind: "limb", Name: "arm"},
		{Kind: "boost", Name: "vigour", Effects: "hits +5", Left: 3600},
	}
	if diff := cmp.Diff(want, status.Characters[0].Under, cmpopts.IgnoreFields(recoup.Condition{}, "Text")); diff != "" {
		t.Error(diff)
	}
}
