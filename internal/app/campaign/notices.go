package campaign

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Notice is news of the campaign's rules. It is for the GM alone.
type Notice struct {
	Text string
	// Adopt is the name by which rules diff shows the news and adopt takes it up, or "".
	Adopt string
	// Correction is true if the campaign's copy has a fault that this program's rules have corrected.
	// That notice is repeated until the GM takes the correction or dismisses it.
	Correction bool
	// name is the same for the same news.
	name string
}

// NoticesFor compares a campaign's copy of its rules with this program's and the disk's.
// It parses nothing while they are the same, since every command asks.
func NoticesFor(book *ruleset.Book) (notices []Notice) {
	table, corrected := files.Table(book, files.Upload{}), ""
	for i, kept := range book.Text {
		now, err := files.Refresh(kept)
		if err != nil {
			continue
		}
		origin := book.Lineage[i]
		if now.Text != kept.Text {
			origin = now.Origin()
		}
		if now.Text != kept.Text && !kept.Builtin {
			notices = append(notices, Notice{
				Text:  kept.Name + " has changed since this campaign took its copy.",
				Adopt: table.Next(adoption.Latest),
				name:  fmt.Sprintf("%s %x", kept.Name, sha256.Sum256([]byte(now.Text))),
			})
		} else if origin.Revision > book.Lineage[i].Revision {
			corrected += fmt.Sprint(" ", kept.Name, " ", origin.Revision)
		}
		if newest := origin.Newer(kept.Version); newest != "" {
			notices = append(notices, newerVersion(table, i, newest))
		}
	}
	if corrected != "" {
		notices = append(notices, Notice{
			Text:  "This campaign's copy of the rules has faults that Recoup has since corrected.",
			Adopt: table.Update(), Correction: true, name: "corrected" + corrected,
		})
	}
	return notices
}

func newerVersion(table adoption.Table, file int, version string) Notice {
	text := table.Playing.Text
	played, newest := text[file].Name+"@"+text[file].Version, text[file].Name+"@"+version
	if file == 0 {
		news := fmt.Sprintf("%s is newer than the %s that this campaign plays.", newest, played)
		return Notice{Text: news, Adopt: table.Next(adoption.Latest + "@" + version), name: newest}
	}
	news := fmt.Sprintf("%s is newer than %s: to build on it, name it in the extends line of %s.", newest, played, text[file-1].Name)
	return Notice{Text: news, name: newest}
}

// Notices gives those that the GM has not dismissed. If several in a row lead to the same rules, only the last has Adopt.
func (c *Campaign) Notices(ctx context.Context) (fresh []Notice, err error) {
	var book *ruleset.Book
	err = c.store.View(ctx, func(tx *sqlite.Tx) error {
		err := c.codec.compile(tx.PartsUnder(rulesPart))
		book = c.codec.book
		return err
	})
	if err != nil {
		return nil, err
	}
	// The disk is read between transactions, so that a slow one holds up no writer.
	for _, notice := range NoticesFor(book) {
		if told, err := sqlite.Get(ctx, c.store, func(tx *sqlite.Tx) bool { return tx.Told(notice.name) }); err != nil {
			return nil, err
		} else if told {
			continue
		}
		if last := len(fresh) - 1; last >= 0 && fresh[last].Adopt == notice.Adopt {
			fresh[last].Adopt = ""
		}
		fresh = append(fresh, notice)
	}
	return fresh, nil
}

// KeepRules dismisses every notice, corrections too.
func (c *Campaign) KeepRules(ctx context.Context) error {
	notices, err := c.Notices(ctx)
	return cmp.Or(err, c.dismiss(ctx, notices))
}

// TakeNotices is Notices for the terminal, which gives each only once, apart from a correction.
// Where it cannot record the others as given it leaves them out, rather than repeat them every time.
func (c *Campaign) TakeNotices(ctx context.Context) []Notice {
	notices, _ := c.Notices(ctx)
	once := lists.Filter(notices, func(n Notice) bool { return !n.Correction })
	if len(once) == 0 {
		return notices
	}
	// Reading alone must leave an older file as it is.
	if older, err := sqlite.Get(ctx, c.store, (*sqlite.Tx).Older); err != nil || older || c.dismiss(ctx, once) != nil {
		return lists.Filter(notices, func(n Notice) bool { return n.Correction })
	}
	return notices
}

func (c *Campaign) dismiss(ctx context.Context, notices []Notice) error {
	// A command that only reads should not take the write lock.
	if len(notices) == 0 {
		return nil
	}
	return c.store.Update(ctx, func(tx *sqlite.Tx) error {
		for _, notice := range notices {
			tx.SetTold(notice.name)
		}
		return nil
	})
}
