package web

import (
	"net/http"
	"path"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/view"
)

// schemas derives the document's schemas from the types that the answers are made of.
type schemas struct{ huma.Registry }

func schemaOf[T any](s schemas) *huma.Schema { return s.Schema(reflect.TypeFor[T](), true, "") }

func (s *Server) getOpenAPI(w http.ResponseWriter, _ *call) error {
	registry := huma.NewMapRegistry("#/components/schemas/", func(t reflect.Type, hint string) string {
		// The engine and the view both have a Pool, a Turn and more.
		if t.Kind() == reflect.Struct && path.Base(t.PkgPath()) == "engine" {
			return phrase.Capital(path.Base(t.PkgPath())) + huma.DefaultSchemaNamer(t, hint)
		}
		return huma.DefaultSchemaNamer(t, hint)
	})
	document := &huma.OpenAPI{
		OpenAPI: "3.1.0",
		Info:    &huma.Info{Title: "Recoup", Version: "1", Description: "One campaign's live table. Lengths of time are in game seconds. Answers may gain fields."},
		Components: &huma.Components{Schemas: registry, SecuritySchemes: map[string]*huma.SecurityScheme{
			"token": {
				Type: "http", Scheme: "bearer",
				Description: "From recoup invite WHO, --gm or --screen. A screen's may use only getStatus, followStatus and getOpenAPI.",
			},
		}},
		Security: []map[string][]string{{"token": {}}},
	}
	for _, endpoint := range s.endpoints() {
		operation := endpoint.describe(schemas{registry})
		operation.Method, operation.Path = endpoint.method, endpoint.path
		operation.Responses["default"] = answer("A refusal, which changed nothing.", "application/json", schemaOf[Failure](schemas{registry}))
		document.AddOperation(operation)
	}
	for _, schema := range registry.Map() {
		schema.AdditionalProperties = true
	}
	// A monster has none of the fields that Seen takes from Character.
	registry.Map()["Seen"].Required = []string{"name", "monster"}
	pages.WriteJSON(w, http.StatusOK, document)
	return nil
}

func answer(description, mediaType string, schema *huma.Schema) *huma.Response {
	return &huma.Response{Description: description, Content: map[string]*huma.MediaType{mediaType: {Schema: schema}}}
}

func operation(id, summary string, success *huma.Response, parameters ...*huma.Param) *huma.Operation {
	return &huma.Operation{OperationID: id, Summary: summary, Parameters: parameters, Responses: map[string]*huma.Response{"200": success}}
}

func describeCommands(s schemas) *huma.Operation {
	reply := &huma.Schema{AnyOf: []*huma.Schema{
		schemaOf[view.Entry](s), schemaOf[view.Status](s), schemaOf[view.PlayerStatus](s), schemaOf[view.Log](s), schemaOf[view.Why](s),
		schemaOf[console.Bestiary](s), schemaOf[console.Encounters](s), schemaOf[console.Remedies](s), schemaOf[console.Recap](s),
		schemaOf[console.Amended](s),
		{Type: huma.TypeObject, Description: "The answer to any other command that only reads."},
	}}
	described := operation("runCommand", "Run one command",
		answer("What the command prints with --json: an Entry, if it changes the campaign.", "application/json", reply),
		&huma.Param{
			Name: "Idempotency-Key", In: "header", Schema: &huma.Schema{Type: huma.TypeString, MaxLength: new(pages.MostKeyBytes)},
			Description: "A change that is sent again with the same key gives its first answer, and is not played again.",
		})
	described.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[pages.Command](s)}}}
	return described
}

func describeStatus(s schemas) *huma.Operation {
	either := &huma.Schema{AnyOf: []*huma.Schema{schemaOf[view.Status](s), schemaOf[view.PlayerStatus](s)}}
	return operation("getStatus", "Read the table",
		answer(`A Status for a GM, and a PlayerStatus for a player or a screen. A screen's has "screen" for you.`, "application/json", either))
}

func describeEvents(schemas) *huma.Operation {
	return operation("followStatus", "Follow the table",
		answer("Each event's data is what getStatus would give: one now, and one whenever that changes.", "text/event-stream", &huma.Schema{Type: huma.TypeString}))
}

func describeCompletions(s schemas) *huma.Operation {
	return operation("completeLine", "Complete a command's last word", answer("What could come next.", "application/json", schemaOf[Completions](s)),
		&huma.Param{Name: "line", In: "query", Description: "The command so far.", Schema: &huma.Schema{Type: huma.TypeString}})
}

func describeOpenAPI(schemas) *huma.Operation {
	return operation("getOpenAPI", "Read this document", answer("OpenAPI 3.1.", "application/json", &huma.Schema{Type: huma.TypeObject}))
}
