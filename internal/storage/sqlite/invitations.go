package sqlite

import (
	"database/sql"
	"encoding/json"
)

// Invitation is a row of its table; the schema describes the columns.
type Invitation struct {
	Number                   int64
	Hash, Character, Created string
}

func (t *Tx) Invite(invitation Invitation) (number int64, err error) {
	err = t.row("INSERT INTO invitation (hash, character, created) VALUES (?, ?, ?) RETURNING number",
		invitation.Hash, invitation.Character, invitation.Created).Scan(&number)
	return number, err
}

// Invitations gives those that work, oldest first.
func (t *Tx) Invitations() ([]Invitation, error) { return t.invitations("ORDER BY number") }

// Invitation gives the one with a hash, if it works.
func (t *Tx) Invitation(hash string) (found Invitation, works bool, err error) {
	all, err := t.invitations("WHERE hash = ?", hash)
	if len(all) == 0 {
		return found, false, err
	}
	return all[0], err == nil, err
}

func (t *Tx) invitations(clause string, args ...any) (all []Invitation, err error) {
	err = t.each(func(rows *sql.Rows) (bool, error) {
		var row Invitation
		if err := rows.Scan(&row.Number, &row.Hash, &row.Character, &row.Created); err != nil {
			return false, err
		}
		revoked, err := t.store.revoked.has(row.Hash)
		if !revoked {
			all = append(all, row)
		}
		return true, err
	}, "SELECT number, hash, character, created FROM invitation "+clause, args...)
	return all, err
}

// KeepInvitations deletes all but those that work and that keep chooses. Other copies of the campaign keep theirs.
func (t *Tx) KeepInvitations(keep func(Invitation) bool) error {
	all, err := t.Invitations()
	if err != nil {
		return err
	}
	numbers := []int64{}
	for _, invitation := range all {
		if keep(invitation) {
			numbers = append(numbers, invitation.Number)
		}
	}
	list, err := json.Marshal(numbers)
	if err != nil {
		return err
	}
	return t.exec("DELETE FROM invitation WHERE number NOT IN (SELECT value FROM json_each(?))", string(list))
}

func (t *Tx) Revoke(number int64) error {
	return t.exec("DELETE FROM invitation WHERE number = ?", number)
}

// RevokeInFolder ends links in every campaign and backup of the folder. It takes effect at once, and not at the commit.
func (t *Tx) RevokeInFolder(hashes []string) error { return t.store.revoked.add(hashes) }

// LinkRequest is a row of its table; format3.sql describes the columns.
type LinkRequest struct{ Key, Command, Answer string }

func (t *Tx) LinkRequest(key string) (request LinkRequest, found bool, err error) {
	if t.format < identityFormat {
		return request, false, nil
	}
	err = t.row("SELECT request_key, command, answer FROM link_request WHERE request_key = ?", key).
		Scan(&request.Key, &request.Command, &request.Answer)
	return optional(request, err)
}

// AddLinkRequest needs a file that has been upgraded.
func (t *Tx) AddLinkRequest(request LinkRequest) error {
	return t.exec("INSERT INTO link_request VALUES (?, ?, ?)", request.Key, request.Command, request.Answer)
}

func (t *Tx) Served() (address string, err error) {
	err = t.row("SELECT served FROM campaign").Scan(&address)
	return address, err
}

func (t *Tx) SetServed(address string) error {
	return t.exec("UPDATE campaign SET served = ?1 WHERE served != ?1", address)
}

// RevokeFor ends all of one character's.
func (t *Tx) RevokeFor(character string) error {
	return t.exec("DELETE FROM invitation WHERE character = ?", character)
}
