package pages

import "github.com/recoup-rpg/recoup/internal/present/view"

// passage is a preview of time passing: a row for each character, with the arithmetic folded away.
type passage struct{ view.Entry }

type passageRow struct {
	view.Change
	Bars []shiftBar
}

// shiftBar draws a pool before and after on one bar. Least and Most are in hundredths of it.
type shiftBar struct {
	view.PoolChange
	Least, Most int64
	Tone        string
}

func (p passage) Rows() (rows []passageRow) {
	for _, change := range p.Changes {
		if !change.Told() {
			continue
		}
		row := passageRow{Change: change}
		for _, pool := range change.Pools {
			row.Bars = append(row.Bars, shiftBarOf(pool))
		}
		rows = append(rows, row)
	}
	return rows
}

func shiftBarOf(pool view.PoolChange) shiftBar {
	share := func(points int64) int64 { return 100 * max(points, 0) / max(pool.MaxFrom, pool.MaxTo, 1) }
	if pool.To < pool.From {
		return shiftBar{pool, share(pool.To), share(pool.From), "low"}
	}
	return shiftBar{pool, share(pool.From), share(pool.To), "high"}
}
