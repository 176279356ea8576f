package dispatch_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestAPlayersForecastIsTheirOwnAndHoldsNoSecret(t *testing.T) {
	const byDice = "format = 1\nextends = 'rm2'\n[rule.hits-rest]\namount = '1d6'\npay = 'period'\n"
	house := files.Upload{Name: "dice.toml", Content: []byte(byDice)}
	heard := func(seed, monsters string) (answers []string) {
		runner := &scenario.Runner{}
		defer runner.Close()
		read, _ := command.ReadScenario("secrets",
			[]byte("new dice.toml --seed "+seed+"\n"+monsters+"\nadd Aria hits=5/40\nadd Brann hits=9"))
		if err := runner.Run(t.Context(), read, house); err != nil {
			t.Fatal(err)
		}
		state, err := runner.Campaign.State(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{
			"forecast", "forecast Ar", "forecast Brann", "forecast party", "forecast Archer", "plan", "odds Aria 1", "compare rm2",
		} {
			line, _ := command.Parse(text)
			reply, err := dispatch.Run(t.Context(),
				dispatch.Request{Line: line, Campaign: dispatch.AlreadyOpen(runner.Campaign), Role: campaign.AsPlayer(state.Party()[0].ID)})
			if err != nil {
				answers = append(answers, "refused: "+err.Error())
				continue
			}
			data, _ := json.Marshal(reply)
			answers = append(answers, string(data))
		}
		return answers
	}
	plain, secret := heard("1", ""), heard("2", "add Archer hits=3/9 --hidden")
	for i, answer := range plain {
		if answer != secret[i] || strings.HasPrefix(answer, "refused") != (i >= 2) || strings.Contains(answer, "Brann") {
			t.Errorf("question %d: got %s\nand with secrets %s", i, answer, secret[i])
		}
	}
	if !strings.Contains(plain[0], `"range"`) {
		t.Errorf("the forecast rolled no dice: %s", plain[0])
	}
}

func TestAPlayerIsHelpedOnlyByTheirOwnCharacter(t *testing.T) {
	runner := &scenario.Runner{}
	defer runner.Close()
	read, _ := command.ReadScenario("healer",
		[]byte("new rm2\nadd Brann hits=10/300\nadd Lexxa hits=2/200 pp=10\nremedy knit heal=10 cost=1\ngive Lexxa knit"))
	if err := runner.Run(t.Context(), read, files.Upload{}); err != nil {
		t.Fatal(err)
	}
	state, err := runner.Campaign.State(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	line, _ := command.Parse("forecast")
	for role, want := range map[campaign.Role]bool{
		campaign.GM: true, campaign.AsPlayer(state.Party()[0].ID): false, campaign.AsPlayer(state.Party()[1].ID): true,
	} {
		reply, err := dispatch.Run(t.Context(), dispatch.Request{Line: line, Campaign: dispatch.AlreadyOpen(runner.Campaign), Role: role})
		if err != nil {
			t.Fatal(err)
		}
		if data, _ := json.Marshal(reply); strings.Contains(string(data), `"with_healing"`) != want {
			t.Errorf("%v: the way with healing should be there: %t\n%s", role, want, data)
		}
	}
}
