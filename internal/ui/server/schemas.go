package server

import (
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/view"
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

// schemaNames renames the types whose own names would be unclear, or would clash, without their packages.
var schemaNames = map[string]string{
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
	registry.RegisterTypeAlias(reflect.TypeFor[odds.Drops](), reflect.TypeFor[map[string]string]())
	return schemas{registry}
}

func schemaOf[T any](s schemas) *huma.Schema { return s.Schema(reflect.TypeFor[T](), true, "") }
