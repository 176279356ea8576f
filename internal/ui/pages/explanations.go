package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

// shiftBar draws a pool before and after on one bar. Least and Most are in hundredths of it.
type shiftBar struct {
	Least, Most int64
	Tone        string
}

func shiftBarOf(pool view.PoolChange) shiftBar {
	share := func(points int64) int64 { return 100 * max(points, 0) / max(pool.MaxFrom, pool.MaxTo, 1) }
	if pool.To < pool.From {
		return shiftBar{share(pool.To), share(pool.From), "low"}
	}
	return shiftBar{share(pool.From), share(pool.To), "high"}
}

const mostSetbacks = 3

// setback is a time when a pool got nothing, and why.
type setback struct {
	Clock view.Clock
	Text  string
}

// setbacksOf gives, for each pool that is not full, the latest reasons since it last rose. The newest comes first.
func setbacksOf(why view.Why) (all []setback) {
	for _, ledger := range why.Ledgers {
		if ledger.Pool.Taken == 0 {
			continue
		}
		var latest []setback
		for _, row := range slices.Backward(ledger.Rows) {
			for _, unpaid := range slices.Backward(row.Unpaid) {
				if !slices.ContainsFunc(latest, func(s setback) bool { return s.Text == unpaid.Text }) {
					latest = append(latest, setback{row.Clock, unpaid.Text})
				}
			}
			if slices.ContainsFunc(row.Causes, func(cause view.Cause) bool { return cause.Amount > 0 }) {
				break
			}
		}
		all = append(all, latest[:min(len(latest), mostSetbacks)]...)
	}
	return all
}

// citations are the rules' notes that a ledger has shown so far.
type citations map[string]bool

// Once gives a cause's note, or "" if that would repeat one.
func (shown citations) Once(cause view.Cause) string {
	note := cause.Note()
	if shown[note] {
		return ""
	}
	shown[note] = true
	return note
}
