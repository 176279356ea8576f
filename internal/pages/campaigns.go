package pages

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/catalogue"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// uploadTime is enough for the largest backup over poor Wi-Fi.
const uploadTime = 30 * time.Minute

func init() {
	addRoute(route{pattern: "POST /start/new", template: "opened", show: startCampaign})
	addRoute(route{pattern: "POST /start/open", template: "opened", show: openCampaign})
}

// listedCampaign is one row of the first page.
type listedCampaign struct {
	catalogue.Item
	Open    bool
	Backups []catalogue.Backup
}

func (v *Request) campaigns() ([]listedCampaign, error) {
	items, err := v.Server.Catalogue().List(v.Context())
	all := make([]listedCampaign, len(items))
	for i, item := range items {
		all[i] = listedCampaign{item, item.ID == v.Server.CampaignID(), catalogue.BackupsOf(item.Path)}
	}
	return all, err
}

// campaignNames keeps a GM with several campaigns from playing on in the wrong one.
func (v *Request) campaignNames() (open, playedLater string) {
	if _, isOpen := v.Server.File(); v.Player != "" || !isOpen {
		return "", ""
	}
	// The Campaigns page tells of a folder that cannot be read.
	items, _ := v.Server.Catalogue().List(v.Context())
	i := slices.IndexFunc(items, func(item catalogue.Item) bool { return item.ID == v.Server.CampaignID() })
	if i < 0 || len(items) < 2 {
		return "", ""
	}
	if v.URL.Path == "/" && items[0].Played.After(items[i].Played) {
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
	item, err := v.Server.Catalogue().Find(v.Context(), v.FormValue("campaign"))
	if err != nil {
		return nil, err
	}
	path := item.Path
	if backup := v.FormValue("backup"); backup != "" {
		if path, err = v.Server.Catalogue().Restore(v.Context(), item, backup); err != nil {
			return nil, err
		}
	}
	return nil, v.Server.SwitchTo(v.Context(), path)
}

// OpenUpload makes a campaign of a backup that is the request's whole body, and opens it.
func OpenUpload(w http.ResponseWriter, v *Request, backup io.Reader) error {
	tooLarge := refusal.New(refusal.TooLarge, "that file is too large: the limit for a backup is %d MB", limits.BackupBytes>>20)
	return route{template: "opened", show: func(v *Request) (any, error) {
		if v.ContentLength > limits.BackupBytes {
			return nil, tooLarge
		}
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(uploadTime))
		path, err := v.Server.Catalogue().Receive(v.Context(), v.URL.Query().Get("name"), backup)
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return nil, tooLarge
		} else if err != nil {
			return nil, err
		}
		return nil, v.Server.SwitchTo(v.Context(), path)
	}}.serve(w, v)
}
