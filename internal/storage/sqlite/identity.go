package sqlite

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Identity tells a campaign from any other, whatever its file is called. A plain copy of the file shares it.
type Identity string

const (
	identityBytes = 6
	// identityFormat is the first in which a file stores its identity.
	identityFormat = 3
)

func identityFrom(text string) Identity {
	sum := sha256.Sum256([]byte(text))
	return Identity(hex.EncodeToString(sum[:identityBytes]))
}

func newIdentity() Identity { return identityFrom(rand.Text()) }

func isHex(text string, bytes int) bool {
	return len(text) == 2*bytes && strings.Trim(text, "0123456789abcdef") == ""
}

// Identity derives that of an older file from its seed and first entry, which never change. So reading it writes nothing,
// the backups that an older Recoup made have the same one, and an upgrade can keep it.
func (t *Tx) Identity() (identity Identity, err error) {
	if t.format >= identityFormat {
		err = t.row("SELECT identity FROM campaign").Scan(&identity)
		// It becomes part of a file's name.
		if err == nil && !isHex(string(identity), identityBytes) {
			err = t.store.Damaged()
		}
		return identity, err
	}
	var seed, first string
	err = t.row("SELECT seed, coalesce((SELECT record FROM entry WHERE number = 1), '') FROM campaign").Scan(&seed, &first)
	return identityFrom(fmt.Sprint(seed, "\n", first)), err
}

func (t *Tx) setIdentity(identity Identity) error {
	return t.exec("UPDATE campaign SET identity = ?", string(identity))
}

// Identity is that of the file which is at the store's path now.
func (s *Store) Identity(ctx context.Context) (identity Identity, err error) {
	err = s.inTurn(ctx, func() error {
		identity = s.identity
		return nil
	})
	return identity, err
}

// MakeSeparate turns a copy into a campaign of its own, in the newest format and with a new identity.
func (t *Tx) MakeSeparate() error {
	if err := t.raiseFormat(); err != nil {
		return err
	}
	return t.setIdentity(newIdentity())
}
