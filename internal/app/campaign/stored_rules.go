package campaign

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/recoup-rpg/recoup/internal/app/campaign/format2"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	ruleedit "github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

const (
	rulesPart = "rules"
	// textPrefix and a digest name the text of one ruleset file, so that a new option or version does not store it again.
	textPrefix = "rules/"
)

type storedRules struct {
	Files   []storedFile      `json:"files"`
	Options []ruleset.Setting `json:"options"`
}

// storedFile names the part that holds its text. Formats 1 and 2 kept the text in the file itself.
type storedFile struct {
	ruleset.File
	TextPart string `json:"text_part,omitempty"`
}

func (s storedFile) withText(parts sqlite.Parts) (ruleset.File, error) {
	if s.TextPart == "" {
		return s.File, nil
	}
	err := unpack(parts[s.TextPart], &s.Text)
	return s.File, err
}

func (w *partWriter) putRules(book *ruleset.Book) {
	w.removeUnder(textPrefix)
	stored := storedRules{Options: book.Settings}
	for _, file := range book.Text {
		part := fmt.Sprintf("%s%x", textPrefix, sha256.Sum256([]byte(file.Text)))
		w.put(part, file.Text)
		file.Text = ""
		stored.Files = append(stored.Files, storedFile{file, part})
	}
	w.put(rulesPart, stored)
}

// codec turns parts into a state. It keeps the last rules that it compiled, and the last characters that it read.
type codec struct {
	compiled   json.RawMessage
	book       *ruleset.Book
	characters map[engine.ID]decoded
}

func (c *codec) compile(parts sqlite.Parts) (err error) {
	if c.book != nil && bytes.Equal(parts[rulesPart], c.compiled) {
		return nil
	}
	var stored storedRules
	if err := unpack(parts[rulesPart], &stored); err != nil {
		return err
	}
	text := make(ruleset.Text, len(stored.Files))
	for i, file := range stored.Files {
		if text[i], err = file.withText(parts); err != nil {
			return err
		}
	}
	// A copy of one of this program's own files is known to be sound.
	var sound []string
	for _, file := range text {
		if now, _ := builtin.Find(file.Name, ruleset.File{}); file.Builtin && now.Text == file.Text {
			sound = append(sound, file.Name)
		}
	}
	book, err := format2.Rules(text).Reopen(stored.Options, sound)
	if err != nil {
		// They were sound when they were stored, and no check ever grows stricter.
		return usererror.New(usererror.Storage, "this campaign's rules need a newer Recoup: install one (%v)", err)
	}
	c.compiled, c.book = parts[rulesPart], book
	return nil
}

// EarlierHouseRules gives the table's own file that the campaign played most lately, and plays no longer. It may be the zero File.
func (r *Reading) EarlierHouseRules() ruleset.File {
	for row := range r.rows(rulesMention) {
		patch, err := decodeLogged[patch](r.tx.Patch(row.Number))
		r.check(err)
		for _, parts := range []sqlite.Parts{patch.after(), patch.reversed().after()} {
			var stored storedRules
			if unpack(parts[rulesPart], &stored) != nil || len(stored.Files) == 0 {
				continue
			}
			// A text that is not in the patch was played on, and so has been seen in a later entry.
			if file, err := stored.Files[0].withText(parts); err == nil && !file.Builtin && file.Text != r.State.Book.Text[0].Text {
				return file
			}
		}
	}
	return ruleset.File{}
}

// IdentifyRules gives a house file an id that comes from this campaign, unless it has one. No edit changes that id.
func (c *Campaign) IdentifyRules(ctx context.Context, file ruleset.File) (string, error) {
	identity, err := c.Identity(ctx)
	return ruleedit.Identify(file.Text, string(identity)+"/"+file.Name), err
}
