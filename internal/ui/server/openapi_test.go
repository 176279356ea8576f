package server_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func TestTheOpenAPIDocumentIsWhole(t *testing.T) {
	table := smallTable(t)
	text := table.Get(table.Token, "/api/v1/openapi.json").Body
	var document struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]json.RawMessage }
	}
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err, text)
	}
	for path, method := range map[string]string{"commands": "post", "status": "get", "events": "get", "completions": "get"} {
		if document.Paths["/api/v1/"+path][method] == nil {
			t.Errorf("%s %s is missing", method, path)
		}
		wantAnswer(t, path, table.Send("", strings.ToUpper(method), "/api/v1/"+path, ""), http.StatusUnauthorized, "unauthorized")
	}
	for _, found := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllStringSubmatch(text, -1) {
		if document.Components.Schemas[found[1]] == nil {
			t.Errorf("the schema %s is missing", found[1])
		}
	}
	if seen := string(document.Components.Schemas["Seen"]); !strings.Contains(seen, `"pools"`) || !strings.Contains(seen, `"health"`) {
		t.Errorf("Seen is %s", seen)
	}
}

func parsed(text string) (value any) {
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic(err)
	}
	return value
}

func TestAnswersFitTheirSchemas(t *testing.T) {
	table := browser.Serve(t, "new 5e --seed 1", "add Aria hits=20 level=3", "add Brann hits=30 level=3", "add Orc hits=9 --monster",
		"bestiary save Orc", "encounter save ford Orc:2", "remedy leaf heal=1d4", "damage Aria 5", "damage Brann 30")
	registry := server.OpenAPI().Components.Schemas
	check := func(name, body string) {
		t.Helper()
		answer := table.Send(table.Token, "POST", "/api/v1/commands", body)
		wantAnswer(t, body, answer, 200, "")
		var result huma.ValidateResult
		huma.Validate(registry, registry.Map()[name], huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, parsed(answer.Body), &result)
		for _, fault := range result.Errors {
			t.Errorf("%s is no %s: %v", body, name, fault)
		}
	}
	for _, each := range [][2]string{
		{"Fate", "odds Brann"}, {"Entry", "heal Brann 1d4"}, {"Status", "status"}, {"Log", "log"}, {"Why", "why Aria"},
		{"Recap", "log --recap"}, {"Bestiary", "bestiary"}, {"Encounters", "encounter"}, {"Remedies", "remedy"},
		{"Forecast", "forecast --journey"}, {"Plan", "plan"}, {"Odds", "odds Aria 1d6 --rounds 5"}, {"Comparison", "compare rm2 rmss"},
		{"Invited", "invite Aria"}, {"Invitations", "invite --list"}, {"Revoked", "revoke Aria"}, {"Rulesets", "rules"},
		{"Reference", "rules show"}, {"Tracker", "rules log rmu"}, {"RulesDiff", "rules diff rm2 rmss"},
	} {
		check(each[0], fmt.Sprintf(`{"line": %q}`, each[1]))
	}
	table = firstAidTable(t)
	check("Status", `{"line": "status"}`)
	check("Reference", `{"line": "rules show"}`)
	house := base64.StdEncoding.EncodeToString(must(os.ReadFile("../../../examples/house-rules/designer-drafts.toml")))
	for name, line := range map[string]string{"RulesCheck": "rules check a.toml", "Amended": "rules reject meditation a.toml --reason No"} {
		check(name, fmt.Sprintf(`{"line": %q, "file": {"name": "a.toml", "content": %q}}`, line, house))
	}
}
