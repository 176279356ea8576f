package backups

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// daysKept is how many days of play have a backup.
const daysKept = 10

// BackUp brings the backup of a campaign's last day of play up to date, and deletes those beyond daysKept.
// The day comes from the log, so play in the terminal counts, and merely opening a campaign pushes no backup out.
func BackUp(ctx context.Context, file string) error {
	folder := campaign.BackupFolder(file)
	return withCampaign(ctx, file, func(c *campaign.Campaign) error {
		now, err := dailyOf(ctx, c, file)
		if err != nil || now.isBackedUp() {
			return err
		}
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return files.Refuse("write", folder, err)
		}
		return files.WithScratch(folder, func(scratch string) error {
			if err := c.CopyInto(ctx, scratch); err != nil {
				return err
			}
			// The file may have changed since it was looked at, so the copy itself says what it can replace.
			var copied daily
			err := withCampaign(ctx, scratch, func(c *campaign.Campaign) (err error) {
				copied, err = dailyOf(ctx, c, file)
				return err
			})
			if err != nil {
				return err
			}
			return copied.keep(scratch)
		})
	})
}

// daily is a campaign as it is now, and the backups that it makes unnecessary.
type daily struct {
	campaign.Position
	folder, name, day string
	// earlier are the only backups that may be replaced or deleted, newest first: the campaign's log includes all of each one's.
	earlier []Backup
}

func dailyOf(ctx context.Context, c *campaign.Campaign, file string) (d daily, err error) {
	if d.Position, err = c.Position(ctx); err != nil {
		return d, err
	}
	d.folder, d.name, d.day = campaign.BackupFolder(file), files.Shorten(NameOf(file)), d.Played.Format(dayLayout)
	for _, backup := range backupsIn(ctx, d.folder, d.Identity) {
		// A plain copy of the file has the same identity, and its backups are left to it.
		if !sameName(backup.Name, d.name) && files.Exists(filepath.Join(filepath.Dir(file), backup.Name+ending)) {
			continue
		}
		includes, err := c.Includes(ctx, backup.Position)
		if err != nil {
			return d, err
		}
		if includes {
			d.earlier = append(d.earlier, backup)
		}
	}
	return d, nil
}

func (d daily) isBackedUp() bool {
	return slices.ContainsFunc(d.earlier, func(b Backup) bool {
		return b.Name == d.name && b.Entries == d.Entries && slices.Equal(b.Links, d.Links)
	})
}

// keep makes a copy the day's backup, and only then deletes those that it leaves over.
func (d daily) keep(scratch string) error {
	path := d.place()
	err := os.Rename(scratch, path)
	if err != nil {
		return files.Refuse("write", path, err)
	}
	files.SyncFolder(d.folder)
	days := []string{d.day}
	for _, old := range d.earlier {
		switch {
		case old.Path == path:
		case len(days) < daysKept && !slices.Contains(days, old.day):
			days = append(days, old.day)
		default:
			if failed := os.Remove(old.Path); failed != nil && !errors.Is(failed, fs.ErrNotExist) {
				err = files.Refuse("delete", old.Path, failed)
			}
		}
	}
	return err
}

// place gives the first name for the day's backup that is free, or that holds an earlier one.
func (d daily) place() string {
	stem := filepath.Join(d.folder, fmt.Sprint(d.name, " ", d.day, " ", d.Identity))
	return files.FreeName(stem, ending, func(path string) bool {
		return files.Exists(path) && !slices.ContainsFunc(d.earlier, func(b Backup) bool { return b.Path == path })
	})
}
