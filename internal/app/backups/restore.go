package backups

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Restored is a campaign that was made of a backup. It has a new identity.
type Restored struct {
	File string `json:"file"`
	// Replaced is where the file that was there is kept, or "".
	Replaced string `json:"replaced,omitempty"`
	// LinksEnded counts the links that worked in the backup or in the campaign that it replaced, and do not work in this one.
	LinksEnded int `json:"links_ended"`
}

// LinkNews is a sentence for the GM, or "".
func (r Restored) LinkNews() string {
	if r.LinksEnded == 0 {
		return ""
	}
	return "The restored campaign leaves out " + phrase.Count(int64(r.LinksEnded), "link") +
		". If a player cannot get in, invite them again."
}

// Restore puts a backup in the place of the campaign in a file, which may be missing or damaged, and keeps that campaign beside it.
func Restore(ctx context.Context, file, backup string) (restored Restored, err error) {
	from, err := os.Stat(backup)
	if err != nil {
		return restored, files.Refuse("read", backup, err)
	}
	if to, err := os.Stat(file); err == nil && os.SameFile(from, to) {
		return restored, usererror.New(usererror.Invalid, "%q is the campaign itself: name a backup of it", backup)
	} else if err == nil && to.IsDir() {
		return restored, usererror.New(usererror.Invalid, "%q is a folder: name the campaign's file with --file", file)
	}
	restored.File = file
	aside := asidePath(file)
	err = withSeparateCopy(ctx, backup, file, func(scratch string, linksEnded int) error {
		keptAside, err := campaign.Replace(ctx, file, scratch, aside)
		if restored.LinksEnded = linksEnded; keptAside {
			restored.Replaced = aside
		}
		return err
	})
	return restored, err
}

const setAside = ".before-restore"

// IsSetAside reports whether a campaign's name is that of one which a restore has replaced.
func IsSetAside(name string) bool { return strings.Contains(name, setAside) }

// asidePath gives campaign.before-restore.recoup or, if that is taken, campaign.before-restore-2.recoup and so on.
func asidePath(file string) string {
	stem := filepath.Join(filepath.Dir(file), files.Shorten(NameOf(file))+setAside)
	return files.FreeName(stem, ending, func(path string) bool { return files.Exists(path) || files.Exists(path+"-journal") })
}

// OpenBackup makes a new campaign of a daily backup, and replaces nothing.
func (cat *Catalogue) OpenBackup(ctx context.Context, id string) (restored Restored, err error) {
	all, err := cat.ListWithBackups(ctx)
	if err != nil {
		return restored, err
	}
	for _, listed := range all {
		i := slices.IndexFunc(listed.Backups, func(b Backup) bool { return b.ID == id })
		if i < 0 {
			continue
		}
		backup := listed.Backups[i]
		name := backup.Name + " " + backup.day
		// With its old name, a lost campaign is where serve and the terminal look for it.
		if listed.Missing && !cat.isTaken(backup.Name) {
			name = backup.Name
		}
		present := filepath.Join(cat.Folder, name+ending)
		if !listed.Missing {
			present = listed.Path
		}
		err = withSeparateCopy(ctx, backup.Path, present, func(scratch string, linksEnded int) (err error) {
			restored.LinksEnded = linksEnded
			restored.File, err = cat.copyIn(ctx, scratch, name)
			return err
		})
		return restored, err
	}
	return restored, usererror.New(usererror.NotFound, "that backup is no longer kept: load this page again")
}

// withSeparateCopy lends work a checked copy of a backup, with a new identity, beside the campaign that it is to follow.
func withSeparateCopy(ctx context.Context, backup, present string, work func(scratch string, linksEnded int) error) error {
	return files.WithScratch(filepath.Dir(present), func(scratch string) error {
		var then campaign.Position
		err := withCampaign(ctx, backup, func(c *campaign.Campaign) (err error) {
			if then, err = c.Position(ctx); err != nil {
				return err
			}
			return c.CopyInto(ctx, scratch)
		})
		if refused, _ := errors.AsType[usererror.FileError](err); refused.Damaged {
			// Its own advice is for a campaign that is to be played.
			refused.Advice = chooseBackup
			return refused
		} else if err != nil {
			return err
		}
		sameFolder := campaign.BackupFolder(backup) == campaign.BackupFolder(present)
		kept, ended := linksAfterRestore(ctx, then, present, sameFolder)
		if err := withCampaign(ctx, scratch, func(c *campaign.Campaign) error { return c.MakeSeparate(ctx, kept) }); err != nil {
			return asChosen(err, scratch, filepath.Base(backup))
		}
		return work(scratch, ended)
	})
}

// linksAfterRestore keeps only the links that are known not to have been revoked. Either the present campaign still has them,
// or it cannot say, and the folder's list of revoked links has been kept ever since the backup was made.
func linksAfterRestore(ctx context.Context, backup campaign.Position, present string, sameFolder bool) ([]campaign.TokenHash, int) {
	var now campaign.Position
	var follows bool
	// A campaign that is missing or damaged has no links.
	_ = withCampaign(ctx, present, func(c *campaign.Campaign) (err error) {
		if now, err = c.Position(ctx); err == nil {
			follows, err = c.Includes(ctx, backup)
		}
		return err
	})
	listed := sameFolder && !backup.OlderFormat && !follows
	kept := lists.Filter(backup.Links, func(link campaign.TokenHash) bool { return listed || slices.Contains(now.Links, link) })
	return kept, len(lists.Union(backup.Links, now.Links)) - len(kept)
}

// Receive makes a new campaign of an uploaded backup. It has no links, since nobody here knows which of them were revoked.
func (cat *Catalogue) Receive(ctx context.Context, name string, content io.Reader) (path string, err error) {
	if err := cat.makeFolder(); err != nil {
		return "", err
	}
	err = files.WithScratch(cat.Folder, func(upload string) error {
		file, err := os.OpenFile(upload, os.O_WRONLY, 0)
		if err == nil {
			_, err = io.Copy(file, content)
			err = errors.Join(err, file.Close())
		}
		if _, ofDisk := errors.AsType[*os.PathError](err); ofDisk {
			return files.Refuse("write", cat.Folder, err)
		} else if err != nil {
			return err
		}
		err = withCampaign(ctx, upload, func(c *campaign.Campaign) error {
			if err := c.ForgetPaths(ctx); err != nil {
				return err
			}
			if err := c.MakeSeparate(ctx, nil); err != nil {
				return err
			}
			return new(Item).describe(ctx, c)
		})
		if err == nil {
			path, err = cat.copyIn(ctx, upload, name)
		}
		return asChosen(err, upload, name)
	})
	return path, err
}

func (cat *Catalogue) copyIn(ctx context.Context, from, name string) (string, error) {
	path, err := cat.FreePath(name)
	if err != nil {
		return "", err
	}
	return path, withCampaign(ctx, from, func(c *campaign.Campaign) error { return c.Backup(ctx, path) })
}

const chooseBackup = "choose a whole backup, made by this Recoup or an earlier one, whose name ends in " + ending

// asChosen words a fault of a scratch copy as one of the file that the GM chose.
func asChosen(err error, scratch, name string) error {
	refused, is := errors.AsType[usererror.FileError](err)
	if !is || refused.Path != scratch {
		return err
	}
	return usererror.New(usererror.Invalid, "%s %s: %s", usererror.Quote(name), refused.Fault, chooseBackup)
}
