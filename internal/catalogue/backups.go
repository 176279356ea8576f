package catalogue

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/files"
)

const (
	// daysKept is how many days of play have a backup.
	daysKept     = 10
	backupFolder = "recoup-backups"
	dayLayout    = time.DateOnly
)

// Backup is a campaign as it was left on one day.
type Backup struct {
	Day  time.Time
	path string
}

// ID tells it from the campaign's other backups.
func (b Backup) ID() string { return b.Day.Format(dayLayout) }

// BackupName reads "Moria 2026-03-14.recoup".
func BackupName(file string, day time.Time) string {
	return NameOf(file) + " " + day.Format(dayLayout) + ending
}

func backupFor(file string, day time.Time) Backup {
	return Backup{day, filepath.Join(filepath.Dir(file), backupFolder, BackupName(file, day))}
}

// BackupsOf gives those of the campaign in a file, newest first.
func BackupsOf(file string) (backups []Backup) {
	entries, _ := os.ReadDir(filepath.Join(filepath.Dir(file), backupFolder))
	for _, entry := range slices.Backward(entries) {
		date, ours := strings.CutPrefix(entry.Name(), NameOf(file)+" ")
		if day, err := time.Parse(dayLayout+ending, date); ours && err == nil {
			backups = append(backups, backupFor(file, day))
		}
	}
	return backups
}

// BackUp brings the backup of a campaign's last day of play up to date, and deletes those beyond daysKept.
// The day comes from the log, so play in the terminal counts, and merely opening a campaign pushes no backup out.
func BackUp(ctx context.Context, file string) error {
	return withCampaign(ctx, file, func(c *campaign.Campaign) error {
		var played time.Time
		err := c.Read(ctx, func(r *campaign.Reading) (err error) {
			played, err = r.LastPlayed()
			return err
		})
		if err != nil {
			return err
		}
		path, began := backupFor(file, played.Local()).path, time.Now()
		if old, err := os.Stat(path); err == nil && old.ModTime().After(played.Add(time.Second)) {
			return nil
		}
		if err := replaceWithCopy(ctx, c, path); err != nil {
			return err
		}
		// What was played while the copy was being put in place is not in it.
		err = os.Chtimes(path, began, began)
		all := BackupsOf(file)
		for _, old := range all[min(len(all), daysKept):] {
			err = errors.Join(err, os.Remove(old.path))
		}
		return err
	})
}

// replaceWithCopy leaves the old file until the new one is whole.
func replaceWithCopy(ctx context.Context, c *campaign.Campaign, path string) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return files.Refuse("write", folder, err)
	}
	fresh := filepath.Join(folder, "."+filepath.Base(path))
	_ = os.Remove(fresh)
	if err := c.Backup(ctx, fresh); err != nil {
		return err
	}
	if err := os.Rename(fresh, path); err != nil {
		return files.Refuse("write", path, errors.Join(err, os.Remove(fresh)))
	}
	return nil
}
