package sqlite

import (
	"context"
	"database/sql"
)

// CheckWhole reads every page of the file.
func (s *Store) CheckWhole(ctx context.Context) error {
	return s.inTurn(ctx, func() error {
		if !isWhole(context.WithoutCancel(ctx), s.db) {
			return s.Damaged()
		}
		return nil
	})
}

// CheckPlain refuses a file with triggers or views. Recoup makes none, and they could undo or disguise what it writes.
func (t *Tx) CheckPlain() error {
	var others int
	err := t.row("SELECT count(*) FROM sqlite_schema WHERE lower(type) NOT IN ('table', 'index')").Scan(&others)
	if err != nil || others == 0 {
		return err
	}
	return notCampaign(t.store.path)
}

// RewritePatches replaces each entry's patch for which rewrite gives another, and not nil.
func (t *Tx) RewritePatches(rewrite func(patch []byte) ([]byte, error)) error {
	rewritten := map[int64][]byte{}
	err := t.each(func(rows *sql.Rows) (bool, error) {
		var number int64
		var patch []byte
		if err := rows.Scan(&number, &patch); err != nil {
			return false, err
		}
		patch, err := rewrite(patch)
		if patch != nil {
			rewritten[number] = patch
		}
		return true, err
	}, "SELECT number, patch FROM entry")
	for number, patch := range rewritten {
		if err == nil {
			err = t.exec("UPDATE entry SET patch = ? WHERE number = ?", string(patch), number)
		}
	}
	return err
}
