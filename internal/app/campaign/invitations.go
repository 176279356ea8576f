package campaign

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// UsualAddress is where a table is served unless the GM says otherwise.
const UsualAddress = "127.0.0.1:7420"

// Screen stands for the character of a link that only shows the table. No character has this id, so whatever
// needs one refuses a screen, and so does an older Recoup.
const Screen engine.ID = "screen"

// Invitation is a token that works. The token itself is not kept.
type Invitation struct {
	Number int64 `json:"number"`
	GM     bool  `json:"gm"`
	Screen bool  `json:"screen,omitempty"`
	// Character is "" for a GM or a screen, and Name too for a character who has left the party.
	Character engine.ID `json:"character,omitempty"`
	Name      string    `json:"name,omitempty"`
	// Created is in RFC 3339.
	Created string    `json:"created"`
	Hash    TokenHash `json:"-"`
}

// TokenHash needs no salt or stretching, since a token is 130 random bits.
type TokenHash string

func HashOf(token string) TokenHash {
	return TokenHash(fmt.Sprintf("%x", sha256.Sum256([]byte(token))))
}

// Link is what lets a token's holder in. The address is HOST:PORT, or a proxy's https://HOST.
func Link(address, token string) string {
	if !strings.HasPrefix(address, "https://") {
		address = "http://" + address
	}
	return address + "/?token=" + token
}

// Invited is a new invitation, with the only copy of its token.
type Invited struct {
	Invitation
	Token string `json:"token"`
	URL   string `json:"url"`
}

// Invitee is whom a link is for: a GM, who sees and does everything; a screen, which sees what every player does and does nothing;
// or else the player of a party member. That link is bound to the character's id, and so outlives a change of name.
type Invitee struct {
	GM, Screen bool
	Name       string
}

func (i Invitee) character(state *engine.State) (engine.ID, error) {
	switch who, err := command.NewCast(state.Characters).One(i.Name); {
	case i.Screen:
		return Screen, nil
	case i.GM:
		return "", nil
	case err != nil:
		return "", err
	case who.Monster:
		return "", usererror.New(usererror.Refused, "%s is a monster, and has no player: name one of the party", who.Name)
	default:
		return who.ID, nil
	}
}

func (c *Campaign) Invite(ctx context.Context, whom Invitee, once Once) (invited Invited, err error) {
	err = c.store.Update(ctx, c.reading(func(r *Reading) error {
		token := c.tokens[once.Key]
		made, err := r.once(once, func() ([]Invitation, error) {
			id, err := whom.character(r.State)
			if err != nil {
				return nil, err
			}
			if len(r.tx.Invitations()) >= limits.Links {
				return nil, usererror.New(usererror.TooLarge,
					"this campaign has too many links (the limit is %d): revoke those that nobody uses", limits.Links)
			}
			token = rand.Text()
			row := sqlite.Invitation{Hash: string(HashOf(token)), Character: string(id), Created: time.Now().UTC().Format(time.RFC3339)}
			row.Number = r.tx.Invite(row)
			return []Invitation{r.invitation(row)}, nil
		})
		switch {
		case err != nil:
			return err
		case len(made) != 1:
			return errMalformed
		case token == "":
			return usererror.New(usererror.Conflict, "that request has made link %d already, and its token can no longer be shown: "+
				"if you did not get it, use revoke --number %[1]d, and invite again with a new Idempotency-Key", made[0].Number)
		}
		c.keepToken(once.Key, token)
		invited = Invited{made[0], token, Link(cmp.Or(r.tx.Served(), UsualAddress), token)}
		return nil
	}))
	return invited, err
}

func (r *Reading) invitation(row sqlite.Invitation) Invitation {
	invitation := Invitation{Number: row.Number, Created: row.Created, Hash: TokenHash(row.Hash)}
	switch id := engine.ID(row.Character); id {
	case "":
		invitation.GM = true
	case Screen:
		invitation.Screen = true
	default:
		invitation.Character = id
		if c := r.State.Character(id); c != nil {
			invitation.Name = c.Name
		}
	}
	return invitation
}

// Invitations gives them oldest first.
func (r *Reading) Invitations() []Invitation { return lists.Map(r.tx.Invitations(), r.invitation) }

// Chooser picks some of a campaign's invitations.
type Chooser func(*engine.State, []Invitation) ([]Invitation, error)

// Revoke ends the invitations that choose picks, here and in every other copy in the folder, and gives them.
func (c *Campaign) Revoke(ctx context.Context, once Once, choose Chooser) (ended []Invitation, err error) {
	var unrecorded error
	err = c.store.Update(ctx, c.reading(func(r *Reading) (err error) {
		var hashes []string
		ended, err = r.once(once, func() ([]Invitation, error) {
			chosen, err := choose(r.State, r.Invitations())
			for _, link := range chosen {
				r.tx.Revoke(link.Number)
				hashes = append(hashes, string(link.Hash))
			}
			return chosen, cmp.Or(r.tx.Err(), err)
		})
		// This comes before the commit, so that no crash leaves a link revoked only here. If it fails, the link must still end.
		if err == nil && len(hashes) > 0 {
			unrecorded = r.tx.RevokeInFolder(hashes)
		}
		return err
	}))
	if err == nil && unrecorded != nil {
		err = fmt.Errorf("the link no longer works, but going back to a backup would bring it back, as Recoup %w", unrecorded)
	}
	return ended, err
}

// ErrNoSuchToken does not tell a revoked token from one that never was.
var ErrNoSuchToken = usererror.New(usererror.Unauthorized, "that link does not work, or no longer does: ask the GM for a new one")

// Holder gives the role of whoever holds a token.
func (r *Reading) Holder(hash TokenHash) (role Role, err error) {
	working := r.tx.InvitationsWith(string(hash))
	if len(working) == 0 {
		return Role{}, cmp.Or(r.tx.Err(), ErrNoSuchToken)
	}
	id := engine.ID(working[0].Character)
	if id == "" {
		return GM, nil
	}
	if id != Screen {
		_, err = PlayerOf(r.State, id)
	}
	return AsPlayer(id), err
}

// SetServed tells later invitations, from any process, which address their links lead to.
// Of several servers, only the first that is still running is heeded.
func (c *Campaign) SetServed(ctx context.Context, address string) error {
	if !c.store.FirstToServe() {
		return nil
	}
	if stored, err := sqlite.Get(ctx, c.store, (*sqlite.Tx).Served); err != nil || stored == address {
		return err
	}
	return c.store.Update(ctx, func(tx *sqlite.Tx) error {
		tx.SetServed(address)
		return nil
	})
}

// Served is the address that links lead to, or "" if the campaign has never been served.
func (r *Reading) Served() string { return r.tx.Served() }
