package store

import "database/sql"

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

// Invitations gives them oldest first.
func (t *Tx) Invitations() (all []Invitation, err error) {
	err = t.each(func(rows *sql.Rows) (bool, error) {
		var row Invitation
		err := rows.Scan(&row.Number, &row.Hash, &row.Character, &row.Created)
		all = append(all, row)
		return true, err
	}, "SELECT number, hash, character, created FROM invitation ORDER BY number")
	return all, err
}

func (t *Tx) Revoke(number int64) error {
	return t.exec("DELETE FROM invitation WHERE number = ?", number)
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
