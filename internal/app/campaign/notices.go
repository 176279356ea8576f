package campaign

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Notice is news of the campaign's rules. It is for the GM alone.
type Notice struct {
	Text string
	// Adopt is the name by which rules diff shows the news and adopt takes it up, or "".
	Adopt string
	// name is the same for the same news.
	name string
}

// Adoptable is true if adopt latest would take the news up, and nothing else.
func (n Notice) Adoptable() bool { return n.Adopt == files.Latest }

// AdvisingOnce leaves Adopt only on the last of a run of notices that lead to the same rules.
func AdvisingOnce(notices []Notice) []Notice {
	for i := 1; i < len(notices); i++ {
		if notices[i-1].Adopt == notices[i].Adopt {
			notices[i-1].Adopt = ""
		}
	}
	return notices
}

// NoticesFor compares a campaign's copy of its rules with this program's and the disk's.
// It parses nothing while they are the same, since every command asks.
func NoticesFor(book *ruleset.Book) (notices []Notice) {
	for i, kept := range book.Text {
		now, err := files.Refresh(kept)
		if err != nil {
			continue
		}
		origin := book.Lineage[i]
		if now.Text != kept.Text {
			origin = now.Origin()
		}
		newest := origin.Newer(kept.Version)
		switch {
		case now.Text != kept.Text && !kept.Builtin:
			adopt := files.Reread(book.Text)
			// If the change is a new version, the two notices must not advise two things.
			if i == 0 && newest != "" && book.Lineage[0].Newer(kept.Version) == "" {
				adopt = files.Latest
			}
			notices = append(notices, Notice{
				Text:  kept.Name + " has changed since this campaign took its copy.",
				Adopt: adopt,
				name:  fmt.Sprintf("%s %x", kept.Name, sha256.Sum256([]byte(now.Text))),
			})
		case origin.Revision > book.Lineage[i].Revision:
			notices = append(notices, Notice{
				Text:  fmt.Sprintf("This Recoup has a corrected %s (revision %d).", kept.Name, origin.Revision),
				Adopt: files.Reread(book.Text),
				name:  fmt.Sprintf("%s revision %d", kept.Name, origin.Revision),
			})
		}
		if newest != "" {
			notices = append(notices, newerVersion(book, i, kept.Name+"@"+newest))
		}
	}
	return notices
}

func newerVersion(book *ruleset.Book, file int, newest string) Notice {
	played := book.Text[file].Name + "@" + book.Text[file].Version
	if file == 0 {
		text := fmt.Sprintf("%s is newer than the %s that this campaign plays.", newest, played)
		return Notice{Text: text, Adopt: files.Latest, name: newest}
	}
	text := fmt.Sprintf("%s is newer than %s: to build on it, name it in the extends line of %s.", newest, played, book.Text[file-1].Name)
	return Notice{Text: text, name: newest}
}

// Notices gives those that the GM has not had yet.
func (c *Campaign) Notices(ctx context.Context) (notices []Notice, err error) {
	var book *ruleset.Book
	var older bool
	err = c.store.View(ctx, func(tx *sqlite.Tx) error {
		parts, err := tx.PartsUnder(rulesPart)
		if err == nil {
			err = c.codec.compile(parts)
		}
		book, older = c.codec.book, tx.Older()
		return err
	})
	// Giving a notice is a write, and reading alone must leave an older file as it is.
	if err != nil || older {
		return nil, err
	}
	// The disk is read between transactions, so that a slow one holds up no writer.
	if notices = NoticesFor(book); len(notices) > 0 {
		err = c.store.View(ctx, func(tx *sqlite.Tx) (err error) {
			notices, err = untold(tx, notices)
			return err
		})
	}
	return notices, err
}

func untold(tx *sqlite.Tx, notices []Notice) (fresh []Notice, err error) {
	for _, notice := range notices {
		if told, err := tx.Told(notice.name); err != nil {
			return nil, err
		} else if !told {
			fresh = append(fresh, notice)
		}
	}
	return fresh, nil
}

// TakeNotices is Notices, and records them as given. Where that cannot be
// recorded it gives none, rather than the same ones every time.
func (c *Campaign) TakeNotices(ctx context.Context) []Notice {
	// Looking first keeps a command that only reads from taking the write lock.
	notices, err := c.Notices(ctx)
	if err != nil || len(notices) == 0 {
		return nil
	}
	err = c.store.Update(ctx, func(tx *sqlite.Tx) (err error) {
		notices, err = untold(tx, notices)
		for i := 0; err == nil && i < len(notices); i++ {
			err = tx.SetTold(notices[i].name)
		}
		return err
	})
	if err != nil {
		return nil
	}
	return notices
}
