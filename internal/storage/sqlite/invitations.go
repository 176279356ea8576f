package sqlite

import (
	"encoding/json"

	"github.com/recoup-rpg/recoup/internal/base/lists"
)

// Invitation is a row of its table; the schema describes the columns.
type Invitation struct {
	Number                   int64
	Hash, Character, Created string
}

func (t *Tx) Invite(invitation Invitation) (number int64) {
	t.query("INSERT INTO invitation (hash, character, created) VALUES (?, ?, ?) RETURNING number",
		invitation.Hash, invitation.Character, invitation.Created).one(&number)
	return number
}

// Invitations gives those that work, oldest first.
func (t *Tx) Invitations() []Invitation { return t.invitations("ORDER BY number") }

// InvitationsWith gives the one with a hash if it works, and otherwise none.
func (t *Tx) InvitationsWith(hash string) []Invitation { return t.invitations("WHERE hash = ?", hash) }

func (t *Tx) invitations(clause string, args ...any) (working []Invitation) {
	var row Invitation
	rows := t.query("SELECT number, hash, character, created FROM invitation "+clause, args...).often()
	for range rows.each(&row.Number, &row.Hash, &row.Character, &row.Created) {
		revoked, err := t.store.revoked.has(row.Hash)
		if t.fail(err); err == nil && !revoked {
			working = append(working, row)
		}
	}
	return working
}

// KeepInvitations deletes all but those that work and that keep chooses. Other copies of the campaign keep theirs.
func (t *Tx) KeepInvitations(keep func(Invitation) bool) {
	kept := lists.Filter(t.Invitations(), keep)
	list, err := json.Marshal(lists.Map(kept, func(link Invitation) int64 { return link.Number }))
	t.fail(err)
	t.exec("DELETE FROM invitation WHERE number NOT IN (SELECT value FROM json_each(?))", string(list))
}

func (t *Tx) Revoke(number int64) { t.exec("DELETE FROM invitation WHERE number = ?", number) }

// RevokeFor ends all of one character's.
func (t *Tx) RevokeFor(character string) {
	t.exec("DELETE FROM invitation WHERE character = ?", character)
}

// RevokeInFolder ends links in every campaign and backup of the folder. It takes effect at once, and not at the commit.
func (t *Tx) RevokeInFolder(hashes []string) error { return t.store.revoked.add(hashes) }

// LinkRequest is a row of its table; format3.sql describes the columns.
type LinkRequest struct{ Key, Command, Answer string }

func (t *Tx) LinkRequest(key string) (request LinkRequest, found bool) {
	rows := t.query("SELECT request_key, command, answer FROM link_request WHERE request_key = ?", key)
	found = t.format >= identityFormat && rows.first(&request.Key, &request.Command, &request.Answer)
	return request, found
}

// AddLinkRequest needs a file that has been upgraded.
func (t *Tx) AddLinkRequest(request LinkRequest) {
	t.exec("INSERT INTO link_request VALUES (?, ?, ?)", request.Key, request.Command, request.Answer)
}

func (t *Tx) Served() (address string) {
	t.query("SELECT served FROM campaign").one(&address)
	return address
}

func (t *Tx) SetServed(address string) {
	t.exec("UPDATE campaign SET served = ?1 WHERE served != ?1", address)
}
