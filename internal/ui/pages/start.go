package pages

import (
	"embed"
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

//go:embed samples
var samples embed.FS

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
	served := v.Server.Served()
	shown := welcome{Folder: v.Server.Catalogue().Folder, Started: served.Open, BackupFault: served.BackupFault}
	if file := served.File; file != "" && !served.Open && !files.Exists(file) {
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
	listings, err := v.Server.Catalogue().ListWithBackups(v.Context())
	shown.Campaigns = lists.Map(listings, func(l backups.Listing) listedCampaign { return listedCampaign{l, v.isOpen(l.Item)} })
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

// listedCampaign is one row of the first page.
type listedCampaign struct {
	backups.Listing
	Open bool
}

func (v *Request) isOpen(item backups.Item) bool {
	served := v.Server.Served()
	return served.Open && item.ID == backups.IDOf(served.File)
}

// campaignNames keeps a GM with several campaigns from playing on in the wrong one.
func (v *Request) campaignNames() (open, playedLater string) {
	if !v.Server.Served().Open {
		return "", ""
	}
	// The Campaigns page tells of a folder that cannot be read.
	items, _ := v.Server.Catalogue().List(v.Context())
	i := slices.IndexFunc(items, v.isOpen)
	if i < 0 || len(items) < 2 {
		return "", ""
	}
	if v.URL.Path == "/" && items[0].Played.After(items[i].Played) && !backups.IsSetAside(items[0].Name) {
		playedLater = items[0].Name
	}
	return items[i].Name, playedLater
}

// startCampaign takes the words that follow "new", and a title.
func startCampaign(v *Request) (any, error) {
	var given struct {
		pageCommand
		Title string `json:"title"`
	}
	if err := v.Decode(&given); err != nil {
		return nil, err
	}
	line, err := v.parse(Command{Line: "new", File: given.File}, given.Words)
	if err != nil {
		return nil, err
	}
	return v.Server.Create(v, given.Title, line)
}

// openCampaign opens one of the list, or a copy of one of its backups.
func openCampaign(v *Request) (any, error) {
	if backup := v.FormValue("backup"); backup != "" {
		restored, err := v.Server.Catalogue().OpenBackup(v.Context(), backup)
		if err != nil {
			return nil, err
		}
		return nil, v.Server.SwitchTo(v.Context(), restored.File, restored.LinkNews())
	}
	item, err := v.Server.Catalogue().Find(v.Context(), v.FormValue("campaign"))
	if err != nil {
		return nil, err
	}
	return nil, v.Server.SwitchTo(v.Context(), item.Path, "")
}

// OpenUpload makes a campaign of a backup that is the request's whole body, and opens it.
func OpenUpload(w http.ResponseWriter, v *Request, backup io.Reader) error {
	tooLarge := usererror.New(usererror.TooLarge, "that file is too large: the limit for a backup is %d MB", limits.BackupBytes>>20)
	return Route{template: "opened", show: func(v *Request) (any, error) {
		if v.ContentLength > limits.BackupBytes {
			return nil, tooLarge
		}
		path, err := v.Server.Catalogue().Receive(v.Context(), v.URL.Query().Get("name"), backup)
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return nil, tooLarge
		} else if err != nil {
			return nil, err
		}
		return nil, v.Server.SwitchTo(v.Context(), path, "An uploaded backup starts with no links. Invite your players again.")
	}}.Serve(w, v)
}
