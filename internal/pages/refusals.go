package pages

import (
	"errors"
	"html/template"
	"net/http"

	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

func RefusalOf(err error) *refusal.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = refusal.New(refusal.TooLarge, "the request is too large: the limits are %d KB for a command and %d MB for a file",
			limits.LineBytes>>10, limits.FileBytes>>20)
	}
	return refusal.From(err)
}

// plainRefusal leaves out advice about flags and settings, for which a page has buttons and fields.
func plainRefusal(err error) *refusal.Error {
	refused := RefusalOf(err)
	if _, advises := errors.AsType[*refusal.Advice](err); advises {
		refused.Message = refusal.Plain(err)
	}
	return refused
}

func refusedResult(failed error) commandResult {
	refused := plainRefusal(failed)
	shown := commandResult{Kind: "refused", HTML: refusalHTML(refused.Message)}
	if refused.Code == refusal.NeedsAnyway {
		shown.Kind = "anyway"
	}
	if advice, is := errors.AsType[*refusal.Advice](failed); is {
		shown.Fields, shown.Fixes = advice.Fields, advice.Fixes
	}
	shown.Word, shown.Meant = refusal.Words(refused.Message)
	return shown
}

func refusalHTML(message string) template.HTML {
	html, err := render("refusal", refusal.Error{Message: message})
	if err != nil {
		return template.HTML(template.HTMLEscapeString(message))
	}
	return html
}
