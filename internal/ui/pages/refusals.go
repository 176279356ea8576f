package pages

import (
	"errors"
	"html/template"
	"net/http"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func RefusalOf(err error) *usererror.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = usererror.New(usererror.TooLarge, "the request is too large: the limits are %d KB for a command and %d MB for a file",
			limits.LineBytes>>10, limits.FileBytes>>20)
	}
	return usererror.From(err)
}

// plainRefusal leaves out advice about flags and settings, for which a page has buttons and fields.
func plainRefusal(err error) *usererror.Error {
	refused := RefusalOf(err)
	if _, advises := errors.AsType[*usererror.Advice](err); advises {
		refused.Message = usererror.Plain(err)
	}
	return refused
}

func refusedResult(failed error) commandResult {
	refused := plainRefusal(failed)
	shown := commandResult{Kind: "refused", HTML: refusalHTML(refused.Message), Detail: refused.Detail}
	if refused.Code == usererror.NeedsAnyway {
		shown.Kind = "anyway"
	}
	if advice, is := errors.AsType[*usererror.Advice](failed); is {
		shown.Fields, shown.Fixes = advice.Fields, advice.Fixes
	}
	return shown
}

func refusalHTML(message string) template.HTML {
	html, err := render("refusal", usererror.Error{Message: message})
	if err != nil {
		return template.HTML(template.HTMLEscapeString(message))
	}
	return html
}
