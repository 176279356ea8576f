package web

import (
	"embed"
	"errors"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
	"github.com/recoup-rpg/recoup/internal/scenario"
)

//go:embed samples
var samples embed.FS

var startPage = route{pattern: "GET /start", template: "start.html", title: "Welcome", show: showStart}

func init() {
	addRoute(startPage)
	addRoute(route{pattern: "POST /start/sample", template: "sample-opened", show: openSample})
}

type welcome struct {
	// File is where the campaign will be kept.
	File    string
	Started bool
	Books   []offer
}

type offer struct {
	*rules.Book
	Fields []field
}

func showStart(v *visit) (any, error) {
	books, err := rulesets.All()
	if err != nil {
		return nil, err
	}
	shown := welcome{Started: v.server.shelf.hasFile(v.Context())}
	for _, book := range books {
		offered := offer{Book: book}
		for _, option := range book.Options {
			f := fieldOf(option.Field, option.Default)
			f.Why = option.Why
			offered.Fields = append(offered.Fields, f)
		}
		shown.Books = append(shown.Books, offered)
	}
	shown.File, err = filepath.Abs(v.server.shelf.file)
	return shown, err
}

// openSample plays a party into memory, so that trying one never stands in the way of the GM's own campaign.
func openSample(v *visit) (any, error) {
	game := v.FormValue("game")
	text, err := samples.ReadFile("samples/" + game + ".scenario")
	if err != nil {
		return nil, refusal.Unknown("sample", game, []string{"rolemaster", "dicemob"})
	}
	script, err := scenario.Read(game, text)
	if err != nil {
		return nil, err
	}
	runner := console.NewRunner(func(scenario.Result) {})
	if err := runner.Run(v.Context(), script, files.Upload{}); err != nil {
		return nil, errors.Join(err, runner.Close())
	}
	return nil, v.server.shelf.offerSample(v.Context(), runner.Campaign)
}
