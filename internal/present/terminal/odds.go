package terminal

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

func Odds(answer odds.Odds) string {
	lines := []string{wording.OddsQuestion(answer)}
	if answer.Sweep != nil {
		rows := [][]string{Heading(answer.Sweep.Name, "still standing", "mean round of the drop", "")}
		for _, swept := range answer.Sweep.Values {
			bar := chanceBar(swept.Standing, big.NewRat(1, 1))
			rows = append(rows, []string{swept.Value, wording.Percent(swept.Standing), wording.Mean(swept.Chances), bar})
		}
		return Lines(append(append(lines, Columns(rows, 0, 1, 2)...), Faint.Render(wording.LeftOut(answer))))
	}
	if len(answer.Drops) > 0 {
		rows, likeliest := [][]string{Heading("round", "drops", "down by then", "")}, slices.MaxFunc(answer.Drops, (*big.Rat).Cmp)
		for _, row := range wording.OddsRows(answer.Drops) {
			rows = append(rows,
				[]string{row.Rounds, wording.Percent(row.Drops), wording.Percent(row.DownBy), chanceBar(row.Drops, likeliest)})
		}
		lines = append(lines, Columns(rows, 0, 1, 2)...)
	}
	return Lines(append(append(lines, wording.OddsSummary(answer)...), Faint.Render(wording.LeftOut(answer))))
}

func chanceBar(chance, longest *big.Rat) string {
	const width = 30
	share, _ := new(big.Rat).Quo(chance, longest).Float64()
	return strings.Repeat("█", int(math.Round(min(share, 1)*width)))
}
