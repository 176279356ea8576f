package backups

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const dayLayout = time.DateOnly

// dailyName matches "Moria 2026-03-14 5f0c2a9e41b7.recoup", with a number after the identity if that name was taken.
// Releases before format 3 left the identity out.
var dailyName = regexp.MustCompile(`^(.+) (\d{4}-\d\d-\d\d)(?: ([0-9a-f]{12})(?:-\d+)?)?\.recoup$`)

// Backup is a campaign as it was left on one day.
type Backup struct {
	campaign.Position
	// ID stands for the backup over HTTP. Name is what its campaign was called that day.
	ID, Name, Path string
	day            string
}

// BackupName is for a backup that the GM saves. It reads "Moria 2026-03-14.recoup".
func BackupName(file string, day time.Time) string {
	return files.Shorten(NameOf(file)) + " " + day.Format(dayLayout) + ending
}

// backupsIn gives the daily backups that can be read, newest first. If only is not "", it must be in their names.
func backupsIn(ctx context.Context, folder string, only campaign.Identity) (backups []Backup) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		match := dailyName.FindStringSubmatch(entry.Name())
		if match == nil || only != "" && match[3] != string(only) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if at, err := positionOf(ctx, path); err == nil {
			backups = append(backups, Backup{Position: at, ID: IDOf(path), Name: match[1], Path: path, day: match[2]})
		}
	}
	slices.SortStableFunc(backups, func(a, b Backup) int { return cmp.Or(b.Played.Compare(a.Played), cmp.Compare(b.Entries, a.Entries)) })
	return backups
}

func positionOf(ctx context.Context, path string) (at campaign.Position, err error) {
	err = withCampaign(ctx, path, func(c *campaign.Campaign) error {
		at, err = c.Position(ctx)
		return err
	})
	return at, err
}

// Listing is a campaign with its daily backups, newest first.
type Listing struct {
	Item
	Backups []Backup
	// Missing is true if only the backups are left. The Item then has just a Name.
	Missing bool
}

// ListWithBackups gives the campaigns, and then those of which only backups are left.
func (cat *Catalogue) ListWithBackups(ctx context.Context) (all []Listing, err error) {
	items, err := cat.List(ctx)
	all = lists.Map(items, func(item Item) Listing { return Listing{Item: item} })
	for _, backup := range cat.backups(ctx) {
		offer := func(belongs func(Listing) bool) (offered bool) {
			for i := range all {
				if belongs(all[i]) {
					all[i].Backups, offered = append(all[i].Backups, backup), true
				}
			}
			return offered
		}
		byIdentity := func(l Listing) bool { return l.Identity == backup.Identity }
		// A damaged file has only its name to go by.
		byName := func(l Listing) bool {
			return l.Identity == "" && sameName(files.Shorten(l.Name), files.Shorten(backup.Name))
		}
		if !offer(byIdentity) && !offer(byName) {
			all = append(all, Listing{Item: Item{Name: backup.Name, Position: campaign.Position{Identity: backup.Identity}},
				Backups: []Backup{backup}, Missing: true})
		}
	}
	return all, err
}

// WasCampaign tells a damaged campaign from another kind of file that was named by mistake.
func (cat *Catalogue) WasCampaign(ctx context.Context, file string) bool {
	name := NameOf(file)
	return name != filepath.Base(file) || slices.ContainsFunc(cat.backups(ctx), func(b Backup) bool { return sameName(b.Name, name) })
}

func (cat *Catalogue) backups(ctx context.Context) []Backup {
	return backupsIn(ctx, cat.backupFolder(), "")
}

func (cat *Catalogue) backupFolder() string {
	return campaign.BackupFolder(filepath.Join(cat.Folder, "any"))
}

// ClearDrafts deletes what killed uploads and backups left behind.
func (cat *Catalogue) ClearDrafts() {
	files.ClearDrafts(cat.Folder)
	files.ClearDrafts(cat.backupFolder())
}
