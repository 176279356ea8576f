// Package backups keeps campaigns side by side in one folder, with a backup for each of their last days of play.
package backups

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const ending = ".recoup"

// Catalogue is safe for concurrent use.
type Catalogue struct {
	// Folder is absolute. It is made when the first campaign is put there.
	Folder string
	// named is a file in the folder that is a campaign whatever it is called, or "".
	named string

	mutex sync.Mutex
	// known spares reading a file that has not changed: any stranger's token is looked for in every campaign.
	known map[string]Item
}

// Item is one campaign, as it was when it was listed.
type Item struct {
	// ID stands for the campaign over HTTP, where nothing names a path.
	ID, Name, Path string
	Rules          string
	Party          []string
	// Position is empty if the file cannot be opened.
	campaign.Position
	// Fault says why the file cannot be opened, or is nil.
	Fault error

	file fs.FileInfo
}

// In gives the catalogue of a folder.
func In(folder string) (*Catalogue, error) {
	folder, err := filepath.Abs(folder)
	return &Catalogue{Folder: folder}, err
}

// Around gives the catalogue of the folder in which a campaign's file lies.
func Around(file string) (*Catalogue, error) {
	cat, err := In(filepath.Dir(file))
	cat.named = filepath.Base(file)
	return cat, err
}

// IDOf is the same for a file from one run to the next.
func IDOf(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return string(campaign.HashOf(path))[:16]
}

// NameOf gives what the campaign in a file is called.
func NameOf(path string) string { return withoutEnding(filepath.Base(path)) }

// withoutEnding ignores case, since some disks and programs write "MORIA.RECOUP".
func withoutEnding(name string) string {
	if extension := filepath.Ext(name); strings.EqualFold(extension, ending) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// beforeUpgrade matches the copy that a change of format leaves beside a campaign. Playing it would defeat its purpose.
var beforeUpgrade = regexp.MustCompile(`(?i)\.format-\d+(-\d+)?\.recoup$`)

func (cat *Catalogue) holds(name string) bool {
	if sameName(name, cat.named) {
		return true
	}
	return withoutEnding(name) != name && !strings.HasPrefix(name, ".") && !beforeUpgrade.MatchString(name)
}

// List gives the campaigns, the last played first.
func (cat *Catalogue) List(ctx context.Context) ([]Item, error) {
	entries, err := os.ReadDir(cat.Folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, files.Refuse("read", cat.Folder, err)
	}
	cat.mutex.Lock()
	defer cat.mutex.Unlock()
	var items []Item
	known := map[string]Item{}
	for _, entry := range entries {
		if !cat.holds(entry.Name()) {
			continue
		}
		path := filepath.Join(cat.Folder, entry.Name())
		file, err := os.Stat(path)
		if err != nil || !file.Mode().IsRegular() {
			continue
		}
		item := cat.known[path]
		if !files.Unchanged(item.file, file) || item.Fault != nil {
			item = Item{ID: IDOf(path), Name: NameOf(path), Path: path, file: file}
			item.Fault = withCampaign(ctx, path, func(c *campaign.Campaign) error { return item.describe(ctx, c) })
		}
		items, known[path] = append(items, item), item
	}
	cat.known = known
	slices.SortFunc(items, func(a, b Item) int { return cmp.Or(b.Played.Compare(a.Played), cmp.Compare(a.Name, b.Name)) })
	return items, nil
}

func withCampaign(ctx context.Context, path string, work func(*campaign.Campaign) error) error {
	c, err := campaign.Open(ctx, path)
	if err != nil {
		return err
	}
	return errors.Join(work(c), c.Close())
}

func (item *Item) describe(ctx context.Context, c *campaign.Campaign) (err error) {
	if item.Position, err = c.Position(ctx); err != nil {
		return err
	}
	state, err := c.State(ctx)
	if err == nil {
		item.Rules, item.Party = state.Book.Name, engine.Names(state.Party())
	}
	return err
}

// Find gives the campaign with an ID.
func (cat *Catalogue) Find(ctx context.Context, id string) (Item, error) {
	items, err := cat.List(ctx)
	if i := slices.IndexFunc(items, func(item Item) bool { return item.ID == id }); i >= 0 {
		return items[i], nil
	}
	return Item{}, cmp.Or(err, usererror.New(usererror.NotFound, "that campaign is no longer in the folder: load this page again"))
}

// HasLink reports whether a token works in any of the campaigns.
func (cat *Catalogue) HasLink(ctx context.Context, hash campaign.TokenHash) bool {
	// The list may remember a link that has since been revoked in another copy of its campaign.
	if revoked, _ := campaign.IsRevoked(filepath.Join(cat.Folder, "any"), hash); revoked {
		return false
	}
	items, _ := cat.List(ctx)
	return slices.ContainsFunc(items, func(item Item) bool { return slices.Contains(item.Links, hash) })
}
