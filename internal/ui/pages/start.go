package pages

import (
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// ErrOnlyHost keeps an invited GM from closing the only campaign that their link opens.
var ErrOnlyHost = usererror.New(usererror.Forbidden,
	"your link is for this campaign alone, so that would shut you out: do it on the computer that runs Recoup")

// forHost guards whatever changes the campaign that is served, or who can reach it.
func forHost(show func(*Request) (any, error)) func(*Request) (any, error) {
	return func(v *Request) (any, error) {
		if !v.Host {
			return nil, ErrOnlyHost
		}
		return show(v)
	}
}

type welcome struct {
	// Host is false for an invited GM, who is told nothing else.
	Host   bool
	Folder string
	// Unnamed is what the next campaign is called if it is given no name, or "" if it needs one.
	Unnamed string
	// Started is true while one of the GM's own is open, and Trying while a sample is.
	Started, Trying bool
	Campaigns       []listedCampaign
	BackupFault     error
	Games           []gameOffer
}

func showStart(v *Request) (any, error) {
	if !v.Host {
		return welcome{}, nil
	}
	games, err := gameOffers()
	if err != nil {
		return nil, err
	}
	served := v.Server.Served()
	shown := welcome{
		Host: true, Folder: v.Server.Catalogue().Folder, Started: served.Open, Trying: served.Sample,
		BackupFault: served.BackupFault, Games: games,
	}
	if file := served.File; file != "" && !served.Open && !files.Exists(file) {
		shown.Unnamed = backups.NameOf(file)
	}
	listings, err := v.Server.Catalogue().ListWithBackups(v.Context())
	shown.Campaigns = lists.Map(listings, func(l backups.Listing) listedCampaign { return listedCampaign{l, v.isOpen(l.Item)} })
	return shown, err
}

// openSample plays a party into memory, so that trying one never stands in the way of the GM's own campaign.
func openSample(v *Request) (any, error) {
	chosen, err := sampleCalled(v.FormValue("game"))
	if err != nil {
		return nil, err
	}
	runner := &scenario.Runner{}
	if err := chosen.playUnder(v.Context(), runner, chosen.usualRules()); err != nil {
		return nil, errors.Join(err, runner.Close())
	}
	return nil, v.Server.OfferSample(v.Context(), runner.Campaign)
}

func keepSample(v *Request) (any, error) {
	c, err := v.Campaign()
	if err != nil {
		return nil, err
	}
	if !v.Server.Served().Sample {
		return nil, usererror.New(usererror.Conflict, "no sample is being tried: load this page again")
	}
	return nil, v.Server.Keep(v.Context(), c, v.FormValue("title"))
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
	served := v.Server.Served()
	if served.Sample {
		return "Sample party", ""
	} else if !served.Open {
		return "", ""
	}
	// The Campaigns page tells of a folder that cannot be read.
	items, _ := v.Server.Catalogue().List(v.Context())
	i := slices.IndexFunc(items, v.isOpen)
	if i >= 0 && v.Host && v.URL.Path == "/" && items[0].Played.After(items[i].Played) && !backups.IsSetAside(items[0].Name) {
		playedLater = items[0].Name
	}
	return backups.NameOf(served.File), playedLater
}

// newCampaign is what the first page asks for.
type newCampaign struct {
	// Words follow "new", and may name File.
	Words []string     `json:"words"`
	File  files.Upload `json:"file"`
	Title string       `json:"title"`
	// Party is the files to import, and is nil for no import. Flags go with them. Sample names a party to take instead.
	Party  files.Uploads `json:"party"`
	Flags  []string      `json:"flags"`
	Sample string        `json:"sample"`
}

// play makes the campaign in memory, so that a refusal leaves nothing behind. It gives the reply to the last line.
func (n newCampaign) play(v *Request, runner *scenario.Runner) (reply dispatch.Reply, err error) {
	if len(n.Words) == 0 || n.Words[0] == "" {
		return nil, usererror.New(usererror.Invalid, "the campaign has no rules yet: choose a game, or a ruleset's file")
	}
	if n.Sample != "" {
		chosen, err := sampleCalled(n.Sample)
		if err != nil {
			return nil, err
		}
		return nil, chosen.playUnder(v.Context(), runner, n.Words)
	}
	run := func(given Command, words []string) (dispatch.Reply, error) {
		line, err := v.parse(given, words)
		if err != nil {
			return nil, err
		}
		return runner.Play(v.Context(), line.Without("dry-run"), v.Files())
	}
	if reply, err = run(Command{Line: "new", File: &n.File}, n.Words); err != nil || n.Party == nil {
		return reply, err
	}
	if len(n.Party) == 0 {
		return nil, usererror.New(usererror.Invalid, "there is nothing to import yet: choose the party's files, or type the party in")
	}
	names := lists.Map(n.Party, func(file files.Upload) string { return file.Name })
	return run(Command{Line: "import", Files: n.Party}, append(names, n.Flags...))
}

func startCampaign(v *Request) (any, error) {
	var given newCampaign
	if err := v.Decode(&given); err != nil {
		return nil, err
	}
	runner := &scenario.Runner{}
	defer runner.Close()
	if _, err := given.play(v, runner); err != nil {
		return nil, err
	}
	return nil, v.Server.Keep(v.Context(), runner.Campaign, given.Title)
}

// previewImport shows who would join a campaign that has not been started yet.
func previewImport(v *Request) (any, error) {
	var given newCampaign
	if err := v.Decode(&given); err != nil {
		return nil, err
	}
	runner := &scenario.Runner{}
	defer runner.Close()
	reply, err := given.play(v, runner)
	imported, _ := reply.(dispatch.Changed)
	return imported.Entry, err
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
	return Route{template: "opened", show: forHost(func(v *Request) (any, error) {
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
	})}.Serve(w, v)
}
