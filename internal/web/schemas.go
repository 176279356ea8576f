package web

import (
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/compare"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/view"
)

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
	{"log --recap", reflect.TypeFor[console.Recap]()},
	{"bestiary", reflect.TypeFor[console.Bestiary]()},
	{"encounter", reflect.TypeFor[console.Encounters]()},
	{"remedy", reflect.TypeFor[console.Remedies]()},
	{"forecast", reflect.TypeFor[console.Forecast]()},
	{"plan", reflect.TypeFor[console.Plan]()},
	{"odds, with attacks", reflect.TypeFor[console.Odds]()},
	{"odds, with none", reflect.TypeFor[console.Fate]()},
	{"compare", reflect.TypeFor[compare.Comparison]()},
	{"invite", reflect.TypeFor[console.Invited]()},
	{"invite --list", reflect.TypeFor[console.Invitations]()},
	{"revoke", reflect.TypeFor[console.Revoked]()},
	{"rules", reflect.TypeFor[console.Rulesets]()},
	{"rules show", reflect.TypeFor[console.Reference]()},
	{"rules log", reflect.TypeFor[console.Tracker]()},
	{"rules diff", reflect.TypeFor[console.Diff]()},
	{"rules check", reflect.TypeFor[console.Checked]()},
	{"rules propose, accept and reject", reflect.TypeFor[console.Amended]()},
}

// schemaNames renames the types whose own names would be unclear, or would clash, without their packages.
var schemaNames = map[string]string{
	"analysis.Point":  "CurvePoint",
	"analysis.Range":  "WaitRange",
	"compare.Course":  "ComparedPool",
	"compare.Problem": "ComparedProblem",
	"compare.Side":    "ComparedRuleset",
	"console.Checked": "RulesCheck",
	"console.Diff":    "RulesDiff",
	"describe.Effect": "RulesEffect",
	"report.Listed":   "ListedRuleset",
}

// schemas derives the document's schemas from the types that the answers are made of.
type schemas struct{ huma.Registry }

func newSchemas() schemas {
	registry := huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		if name, fixed := schemaNames[strings.TrimPrefix(t.String(), "*")]; fixed {
			return name
		}
		return huma.DefaultSchemaNamer(t, hint)
	})
	// In JSON it is fractions by round, and no list.
	registry.RegisterTypeAlias(reflect.TypeFor[analysis.Drops](), reflect.TypeFor[map[string]string]())
	return schemas{registry}
}

func schemaOf[T any](s schemas) *huma.Schema { return s.Schema(reflect.TypeFor[T](), true, "") }
