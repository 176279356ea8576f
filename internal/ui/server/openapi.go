package server

import (
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

func (s *Server) openAPI(*pages.Request) (*huma.OpenAPI, error) {
	all := newSchemas()
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info: &huma.Info{
			Title: "Recoup", Version: "1",
			Description: "One campaign's live table. Lengths of time are in game seconds. Answers may gain fields.",
		},
		Components: &huma.Components{Schemas: all, SecuritySchemes: map[string]*huma.SecurityScheme{
			"token": {
				Type: "http", Scheme: "bearer",
				Description: "From recoup invite WHO, --gm or --screen. A screen's may use only getStatus, followStatus and getOpenAPI.",
			},
		}},
		Security: []map[string][]string{{"token": {}}},
	}
	for _, endpoint := range s.endpoints() {
		operation := endpoint.describe(all)
		operation.Method, operation.Path = endpoint.method, endpoint.path
		operation.Responses["default"] = answer("A refusal, which changed nothing.", "application/json", schemaOf[Failure](all))
		document.AddOperation(operation)
	}
	for _, schema := range all.Map() {
		schema.AdditionalProperties = true
	}
	// A monster has none of the fields that Seen takes from Character.
	all.Map()["Seen"].Required = []string{"name", "monster"}
	for schema, fields := range fieldDescriptions {
		for field, description := range fields {
			all.Map()[schema].Properties[field].Description = description
		}
	}
	return document, nil
}

func answer(description, mediaType string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{mediaType: {Schema: schema}}}
}

func operation(id, summary string, success *huma.Response, parameters ...*huma.Param) *huma.Operation {
	return &huma.Operation{OperationID: id, Summary: summary, Parameters: parameters, Responses: map[string]*huma.Response{"200": success}}
}

func describeCommands(s huma.Registry) *huma.Operation {
	reply := &huma.Schema{}
	for _, each := range replies {
		schema := s.Schema(each.body, true, "")
		s.SchemaFromRef(schema.Ref).Description = "The answer to " + each.to + "."
		reply.AnyOf = append(reply.AnyOf, schema)
	}
	reply.AnyOf = append(reply.AnyOf, &huma.Schema{Type: huma.TypeObject, Description: "The answer to any other command that only reads."})
	described := operation("runCommand", "Run one command",
		answer("What the command prints with --json: an Entry, if it changes the campaign.", "application/json", reply),
		&huma.Param{
			Name: "Idempotency-Key", In: "header", Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(limits.KeyBytes)},
			Description: "A change that is sent again with the same key gives its first answer, and is not played again.",
		})
	line := &huma.Schema{
		Description: "Each line. A GM gets a Progress for each new percent of slow work, and then the answer or a Failure.",
		AnyOf:       []*huma.Schema{schemaOf[Progress](s), reply, schemaOf[Failure](s)},
	}
	described.Responses["200"].Content[jsonLines] = &huma.MediaType{Schema: line}
	content := map[string]*huma.MediaType{"application/json": {Schema: schemaOf[pages.Command](s)}}
	described.RequestBody = &huma.RequestBody{Required: true, Content: content}
	return described
}

func describeStatus(s huma.Registry) *huma.Operation {
	const gives = `A Status for a GM, and a PlayerStatus for a player or a screen. A screen's has "screen" for you.`
	either := &huma.Schema{AnyOf: []*huma.Schema{schemaOf[view.Status](s), schemaOf[view.PlayerStatus](s)}}
	return operation("getStatus", "Read the table", answer(gives, "application/json", either))
}

func describeEvents(huma.Registry) *huma.Operation {
	const gives = "Each event's data is what getStatus would give: one now, and one whenever that changes."
	return operation("followStatus", "Follow the table", answer(gives, "text/event-stream", &huma.Schema{Type: huma.TypeString}))
}

func describeCompletions(s huma.Registry) *huma.Operation {
	return operation("completeLine", "Complete a command's last word",
		answer("What could come next.", "application/json", schemaOf[Completions](s)),
		&huma.Param{Name: "line", In: "query", Description: "The command so far.", Schema: &huma.Schema{Type: huma.TypeString}})
}

func describeRulesSite(huma.Registry) *huma.Operation {
	binary := &huma.Schema{Type: huma.TypeString, Format: "binary"}
	return operation("getRulesSite", "Publish the rules",
		answer("What rules publish writes, as a zip. It is for a GM.", "application/zip", binary),
		&huma.Param{
			Name: "ruleset", In: "query", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "A built-in ruleset, or a version of the campaign's such as @beta. The campaign's rules if left out.",
		})
}

func describeOpenAPI(huma.Registry) *huma.Operation {
	return operation("getOpenAPI", "Read this document", answer("OpenAPI 3.1.", "application/json", &huma.Schema{Type: huma.TypeObject}))
}

// replies are what a command can answer with.
var replies = []struct {
	to   string
	body reflect.Type
}{
	{"a command that changes the campaign", reflect.TypeFor[view.Entry]()},
	{"status, for a GM", reflect.TypeFor[view.Status]()},
	{"status, for a player or a screen", reflect.TypeFor[view.PlayerStatus]()},
	{"log", reflect.TypeFor[view.Log]()},
	{"why", reflect.TypeFor[view.Why]()},
	{"log --recap", reflect.TypeFor[dispatch.Recap]()},
	{"bestiary", reflect.TypeFor[dispatch.Bestiary]()},
	{"encounter", reflect.TypeFor[dispatch.Encounters]()},
	{"remedy", reflect.TypeFor[dispatch.Remedies]()},
	{"forecast", reflect.TypeFor[dispatch.Forecast]()},
	{"plan", reflect.TypeFor[dispatch.Plan]()},
	{"odds, with attacks", reflect.TypeFor[dispatch.Odds]()},
	{"odds, with none", reflect.TypeFor[dispatch.Fate]()},
	{"compare", reflect.TypeFor[compare.Comparison]()},
	{"invite", reflect.TypeFor[dispatch.Invited]()},
	{"invite --list", reflect.TypeFor[dispatch.Invitations]()},
	{"revoke", reflect.TypeFor[dispatch.Revoked]()},
	{"rules", reflect.TypeFor[dispatch.Rulesets]()},
	{"rules show", reflect.TypeFor[dispatch.Reference]()},
	{"rules log", reflect.TypeFor[dispatch.Tracker]()},
	{"rules diff", reflect.TypeFor[dispatch.Diff]()},
	{"rules keep", reflect.TypeFor[dispatch.Kept]()},
	{"rules check", reflect.TypeFor[dispatch.Checked]()},
	{"rules propose, accept and reject", reflect.TypeFor[dispatch.Amended]()},
}

// fieldDescriptions explains, by schema, the fields whose names do not say enough.
var fieldDescriptions = map[string]map[string]string{
	"Character": {
		"busy": "An action that is under way. The command stop breaks it off.",
		"note": "The GM's memo. No player or screen is sent it.",
	},
	"Condition": {
		"kind": "One of mark, stun, bleeding, injury, limb, boost, mending, held and owed. A held wound is one that first aid " +
			"has stopped, and that can reopen. An owed roll is answered by: use WHO NAME --rolled N.",
		"against": "What an owed roll must reach, if the rules say.",
		"leaves":  "The part of an injury's penalty that will stay for good.",
		"off":     "True of a boost that is switched off.",
	},
	"Pool":   {"back": "Given only for a counter, and says when it fills again: day, never or rest.ID."},
	"Labels": {"letters": "What can come before a number in a blow, as the b of b3 does."},
}

// schemaNames renames the types whose own names would be unclear, or would clash, without their packages.
var schemaNames = map[string]string{
	"files.Upload":     "File",
	"forecast.Point":   "CurvePoint",
	"forecast.Range":   "WaitRange",
	"compare.Result":   "ComparedPool",
	"compare.Problem":  "ComparedProblem",
	"compare.Side":     "ComparedRuleset",
	"dispatch.Checked": "RulesCheck",
	"dispatch.Diff":    "RulesDiff",
	"ruletext.Effect":  "RulesEffect",
	"terminal.Listed":  "ListedRuleset",
}

// newSchemas derives the document's schemas from the types that the answers are made of.
func newSchemas() huma.Registry {
	registry := huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		if name, fixed := schemaNames[strings.TrimPrefix(t.String(), "*")]; fixed {
			return name
		}
		return huma.DefaultSchemaNamer(t, hint)
	})
	// In JSON it is fractions by round, and no list.
	registry.RegisterTypeAlias(reflect.TypeFor[odds.Drops](), reflect.TypeFor[map[string]string]())
	return registry
}

func schemaOf[T any](s huma.Registry) *huma.Schema { return s.Schema(reflect.TypeFor[T](), true, "") }
