package campaign

import (
	"cmp"
	"encoding/json"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Once makes a repeat of the GM's invite or revoke give the first answer and do nothing. With no Key it has no effect.
type Once struct{ Key, Command string }

var errKeyUsed = usererror.New(usererror.Conflict,
	"that Idempotency-Key was used for another command: send a new key with each new command")

// once does work unless the key has been used, and gives the links that the work made or ended.
func (r *Reading) once(once Once, work func() ([]Invitation, error)) (links []Invitation, err error) {
	if once.Key == "" {
		return work()
	}
	// The GM's keys have this form in the log too.
	request := sqlite.LinkRequest{Key: "/" + once.Key, Command: string(HashOf(once.Command))}
	_, played := r.tx.EntryFor(request.Key)
	switch first, repeated := r.tx.LinkRequest(request.Key); {
	case played || (repeated && first.Command != request.Command):
		return nil, errKeyUsed
	case repeated:
		err = json.Unmarshal([]byte(first.Answer), &links)
		return links, err
	}
	r.tx.Upgrade()
	if links, err = work(); err != nil {
		return nil, err
	}
	answer, err := json.Marshal(links)
	request.Answer = string(answer)
	r.tx.AddLinkRequest(request)
	return links, cmp.Or(r.tx.Err(), err)
}

// keepToken lets a repeat of an invite show the same link, for as long as the campaign stays open.
func (c *Campaign) keepToken(key, token string) {
	if key == "" {
		return
	}
	if c.tokens == nil || len(c.tokens) >= limits.Links {
		c.tokens = map[string]string{}
	}
	c.tokens[key] = token
}

// HasPlayed reports whether a player's command with this key, or the GM's, is in the log.
func (r *Reading) HasPlayed(player engine.ID, key string) bool {
	_, found := r.tx.EntryFor(string(player) + "/" + key)
	return found
}
