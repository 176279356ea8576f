package catalogue

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

const (
	// DaysKept is how many days of play have a backup.
	DaysKept     = 10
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

// BackUp brings the backup of a campaign's last day of play up to date, and deletes those beyond DaysKept.
// The day comes from the log, so play in the terminal counts, and merely opening a campaign pushes no backup out.
func BackUp(ctx context.Context, file string) error {
	return withCampaign(ctx, file, func(c *campaign.Campaign) error {
		var played time.Time
		if err := c.Read(ctx, func(r *campaign.Reading) (err error) {
			played, err = r.LastPlayed()
			return err
		}); err != nil {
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
		err := os.Chtimes(path, began, began)
		all := BackupsOf(file)
		for _, old := range all[min(len(all), DaysKept):] {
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

// Restore makes a new campaign of one of an item's backups, and gives its file.
func (cat *Catalogue) Restore(ctx context.Context, item Item, backupID string) (path string, err error) {
	for _, backup := range BackupsOf(item.Path) {
		if backup.ID() != backupID {
			continue
		}
		err := withCampaign(ctx, backup.path, func(c *campaign.Campaign) error {
			path, err = cat.copyIn(ctx, c, NameOf(backup.path))
			return err
		})
		return path, err
	}
	return "", refusal.New(refusal.NotFound, "that backup is no longer kept: load this page again")
}

// Receive makes a new campaign of an uploaded backup, and gives its file. One that is refused leaves nothing behind.
func (cat *Catalogue) Receive(ctx context.Context, name string, content io.Reader) (path string, err error) {
	folder, err := os.MkdirTemp("", "recoup")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	upload := filepath.Join(folder, "upload")
	file, err := os.Create(upload)
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	err = withCampaign(ctx, upload, func(c *campaign.Campaign) error {
		if err := c.ForgetPaths(ctx); err != nil {
			return err
		}
		if err := c.Read(ctx, new(Item).describe); err != nil {
			return err
		}
		path, err = cat.copyIn(ctx, c, name)
		return err
	})
	return path, asUploaded(err, upload, name)
}

func (cat *Catalogue) copyIn(ctx context.Context, c *campaign.Campaign, name string) (string, error) {
	path, err := cat.FreePath(name)
	if err != nil {
		return "", err
	}
	return path, c.Backup(ctx, path)
}

// asUploaded words a fault of the temporary copy as one of the file that the GM chose, without the terminal's advice.
func asUploaded(err error, upload, name string) error {
	if err == nil {
		return nil
	}
	refused := refusal.From(err)
	cause, ours := strings.CutPrefix(refused.Message, strconv.Quote(upload))
	if !ours {
		return err
	}
	cause, _, _ = strings.Cut(cause, ": ")
	return refusal.New(refusal.Invalid, "%s%s: choose a whole backup, made by this Recoup or an earlier one, whose name ends in %s",
		refusal.Quote(name), cause, ending)
}
