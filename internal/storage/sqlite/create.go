package sqlite

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
)

//go:embed schema.sql
var schema string

// Create makes a campaign, in memory if path is "". The file appears filled, or not at all.
func Create(ctx context.Context, path, seed string, fill func(*Tx) error) (*Store, error) {
	s := newStore("")
	s.identity = newIdentity()
	var err error
	if s.db, err = connect("", ""); err != nil {
		return nil, err
	}
	err = s.transact(ctx, false, func(tx *Tx) error {
		marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, Format)
		if err := tx.exec(marks + schema + format3); err != nil {
			return err
		}
		if err := tx.exec("INSERT INTO campaign (one, seed, identity) VALUES (1, ?, ?)", seed, string(s.identity)); err != nil {
			return err
		}
		return fill(tx)
	})
	if err == nil && path == "" {
		return s, nil
	}
	if err == nil {
		err = s.Backup(ctx, path)
	}
	if err := errors.Join(err, s.Close()); err != nil {
		return nil, err
	}
	return Open(context.WithoutCancel(ctx), path)
}
