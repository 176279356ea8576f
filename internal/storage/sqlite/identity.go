package sqlite

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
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
func (t *Tx) Identity() (identity Identity) {
	if t.format < identityFormat {
		var seed, first string
		t.query("SELECT seed, coalesce((SELECT record FROM entry WHERE number = 1), '') FROM campaign").one(&seed, &first)
		return identityFrom(seed + "\n" + first)
	}
	// It becomes part of a file's name.
	if t.query("SELECT identity FROM campaign").one(&identity); !isHex(string(identity), identityBytes) {
		t.fail(t.store.Damaged())
	}
	return identity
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
func (t *Tx) MakeSeparate() { t.raiseFormat(newIdentity()) }
