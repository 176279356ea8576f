package sqlite

import (
	"context"
	"database/sql"
)

// prepared keeps the statements that most transactions run, since parsing them is much of the cost of a short one.
type prepared struct {
	db *sql.DB
	// byText holds nil for one that has been asked for, and waits for the next transaction.
	byText map[string]*sql.Stmt
}

// catchUp must run between transactions, which hold the only connection. Closing a database closes its statements.
func (p *prepared) catchUp(ctx context.Context, db *sql.DB) {
	if p.db != db {
		p.db, p.byText = db, map[string]*sql.Stmt{}
	}
	for text, statement := range p.byText {
		if statement == nil {
			// One that cannot be prepared is run as text, which reports why.
			p.byText[text], _ = db.PrepareContext(ctx, text)
		}
	}
}

// often marks a query that is worth preparing. It must not be run again while its rows are being read.
func (q query) often() query {
	byText := q.tx.store.prepared.byText
	q.statement = byText[q.text]
	byText[q.text] = q.statement
	return q
}

// execOften is exec for a statement that most commands run.
func (t *Tx) execOften(text string, args ...any) { t.query(text, args...).often().first() }

func (q query) rows() (*sql.Rows, error) {
	t := q.tx
	if q.statement != nil {
		return t.tx.StmtContext(t.ctx, q.statement).QueryContext(t.ctx, q.args...)
	}
	return t.tx.QueryContext(t.ctx, q.text, q.args...)
}
