package recoup_test

import (
	"slices"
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

func TestStatusTellsOfOwedRollsTasksAndCounters(t *testing.T) {
	status := statusAfter(t, "rmu@core", "add Aria hits=42 body_bonus=42 body_ranks=5 co_bonus=0 medicine=80",
		"counter Aria wand 3 --back day", "memo Aria Owes the ferryman", "boost Aria ring hits=2", "boost Aria ring off",
		"injure Aria skull 30 --type bone --head", "treat Aria skull --days 2 --leaves 5", "damage Aria 1 b2",
		"initiative Aria 9", "use Aria pressure --rolled 80", "round 6")
	aria := status.Characters[0]
	if diff := cmp.Diff(&recoup.Busy{Action: "pressure", Label: "pressure", Left: 90}, aria.Busy); diff != "" {
		t.Error(diff)
	}
	if aria.Note != "Owes the ferryman" || aria.Pools["wand"] != (recoup.Pool{Current: 3, Max: 3, Back: "day"}) {
		t.Errorf("her memo is %q, and her pools are %+v", aria.Note, aria.Pools)
	}
	want := []recoup.Condition{
		{Kind: "boost", Name: "ring", Effects: "hits +2", SwitchedOff: true},
		{Kind: "injury", Name: "skull", Penalty: -30, InjuryType: "bone", Head: true, Leaves: -5},
		{Kind: "held", Number: 2},
		{Kind: "owed", Name: "endurance", Against: 101},
	}
	if diff := cmp.Diff(want, aria.Under, cmpopts.IgnoreFields(recoup.Condition{}, "Text", "Left")); diff != "" {
		t.Error(diff)
	}
	labels := status.Labels
	if !slices.Contains(labels.Letters, recoup.Letter{Letter: "f", Means: "fatigue"}) || !slices.Contains(labels.InjuryTypes, "bone") {
		t.Errorf("the labels are %+v", labels)
	}
}
