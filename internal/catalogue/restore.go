package catalogue

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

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
