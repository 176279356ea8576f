package pages

import (
	"embed"
	"errors"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

//go:embed samples
var samples embed.FS

var startPage = route{pattern: "GET /start", template: "start.html", title: "Campaigns", place: 95, show: showStart}

func init() {
	addRoute(startPage)
	addRoute(route{pattern: "POST /start/sample", template: "sample-opened", show: openSample})
}

type welcome struct {
	Folder string
	// File is where the next campaign will be kept, or "" if the GM is to name it.
	File string
	// Started is true while one of the GM's own is open.
	Started     bool
	Campaigns   []listedCampaign
	BackupFault error
	Games       []game
}

// game is the rulesets that build on one file.
type game struct {
	Name  string
	Books []bookOffer
}

type bookOffer struct {
	*ruleset.Book
	Fields []view.Field
}

func showStart(v *Request) (any, error) {
	books, err := builtin.All()
	if err != nil {
		return nil, err
	}
	file, open := v.Server.File()
	shown := welcome{Folder: v.Server.Catalogue().Folder, Started: open, BackupFault: v.Server.BackupFault()}
	if file != "" && !open && !files.Exists(file) {
		shown.File = filepath.Join(shown.Folder, filepath.Base(file))
	}
	for _, book := range books {
		offered := bookOffer{Book: book}
		for _, option := range book.Options {
			f := view.FieldOf(option.Field, option.Default)
			f.Why = option.Why
			offered.Fields = append(offered.Fields, f)
		}
		name := book.Game()
		if len(shown.Games) == 0 || shown.Games[len(shown.Games)-1].Name != name {
			shown.Games = append(shown.Games, game{Name: name})
		}
		last := &shown.Games[len(shown.Games)-1]
		last.Books = append(last.Books, offered)
	}
	shown.Campaigns, err = v.campaigns()
	return shown, err
}

// openSample plays a party into memory, so that trying one never stands in the way of the GM's own campaign.
func openSample(v *Request) (any, error) {
	game := v.FormValue("game")
	text, err := samples.ReadFile("samples/" + game + ".scenario")
	if err != nil {
		return nil, usererror.Unknown("sample", game, []string{"rolemaster", "dicemob", "5e"})
	}
	script, err := command.ReadScenario(game, text)
	if err != nil {
		return nil, err
	}
	runner := &scenario.Runner{}
	if err := runner.Run(v.Context(), script, files.Upload{}); err != nil {
		return nil, errors.Join(err, runner.Close())
	}
	return nil, v.Server.OfferSample(v.Context(), runner.Campaign)
}
