package pages

import (
	"errors"
	"io"
	"net/http"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func init() {
	addRoute(route{pattern: "POST /start/new", template: "opened", show: startCampaign})
	addRoute(route{pattern: "POST /start/open", template: "opened", show: openCampaign})
}

// listedCampaign is one row of the first page.
type listedCampaign struct {
	backups.Listing
	Open bool
}

func (v *Request) campaigns() ([]listedCampaign, error) {
	listings, err := v.Server.Catalogue().ListWithBackups(v.Context())
	all := make([]listedCampaign, len(listings))
	for i, listing := range listings {
		all[i] = listedCampaign{listing, v.isOpen(listing.Item)}
	}
	return all, err
}

func (v *Request) isOpen(item backups.Item) bool {
	file, open := v.Server.File()
	return open && item.ID == backups.IDOf(file)
}

// campaignNames keeps a GM with several campaigns from playing on in the wrong one.
func (v *Request) campaignNames() (open, playedLater string) {
	if _, isOpen := v.Server.File(); !v.IsGM() || !isOpen {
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
	line, err := command.ParseWords(append([]string{"new"}, given.Words...))
	if err != nil {
		return nil, err
	}
	if given.File != nil {
		v.Upload = files.Upload{Name: given.File.Name, Content: given.File.Content}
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
	return route{template: "opened", show: func(v *Request) (any, error) {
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
	}}.serve(w, v)
}
