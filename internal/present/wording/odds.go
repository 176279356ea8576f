package wording

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/odds"
)

// Percent never rounds a chance to certainty, either way.
func Percent(chance *big.Rat) string {
	text := new(big.Rat).Mul(chance, big.NewRat(100, 1)).FloatString(2)
	switch {
	case chance.IsInt():
		return strings.TrimSuffix(text, ".00") + "%"
	case text == "0.00":
		return "<0.01%"
	case text == "100.00":
		return ">99.99%"
	}
	return text + "%"
}

// OddsRow is one round, or a run of rounds that each have next to no chance.
type OddsRow struct {
	Rounds        string
	Drops, DownBy *big.Rat
}

func OddsRows(drops odds.Drops) []OddsRow {
	slight := func(chance *big.Rat) bool { return chance.Cmp(big.NewRat(1, 20_000)) < 0 }
	var rows []OddsRow
	down := new(big.Rat)
	for first := max(slices.IndexFunc(drops, func(chance *big.Rat) bool { return chance.Sign() > 0 }), 0); first < len(drops); first++ {
		row := OddsRow{Rounds: fmt.Sprint(first + 1), Drops: drops[first]}
		for start := first; slight(drops[start]) && first+1 < len(drops) && slight(drops[first+1]); {
			first++
			row.Rounds, row.Drops = fmt.Sprintf("%d-%d", start+1, first+1), new(big.Rat).Add(row.Drops, drops[first])
		}
		down = new(big.Rat).Add(down, row.Drops)
		row.DownBy = down
		rows = append(rows, row)
	}
	return rows
}

// Mean reads "15.39726", or "-" where nobody drops.
func Mean(chances odds.Chances) string {
	if chances.Mean == nil {
		return "-"
	}
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.5f", *chances.Mean), "0"), ".")
}

// OddsQuestion reads "Troll takes 3d6 and 2d6 of fire each round, for 20 rounds."
func OddsQuestion(answer odds.Odds) string {
	attacks := phrase.Join(answer.Attacks, "and")
	if answer.Kind != "" {
		attacks += " of " + answer.Kind
	}
	return fmt.Sprintf("%s takes %s each round, for %s.", answer.Name, attacks, phrase.Count(answer.Rounds, "round"))
}

// OddsVerdict is the answer in one sentence: the round by which the drop is more likely than not, if there is one.
func OddsVerdict(answer odds.Odds) string {
	down := new(big.Rat)
	for i, chance := range answer.Drops {
		if down.Add(down, chance).Cmp(big.NewRat(1, 2)) > 0 {
			return fmt.Sprintf("%s is down by round %d in %s of fights.", answer.Name, i+1, Percent(down))
		}
	}
	return fmt.Sprintf("%s lasts %s in %s of fights.", answer.Name, phrase.Count(answer.Rounds, "round"), Percent(answer.Standing))
}

// OddsSummary is the answer in sentences.
func OddsSummary(answer odds.Odds) []string {
	lines := []string{fmt.Sprintf("Still standing after round %d: %s.", answer.Rounds, Percent(answer.Standing))}
	if answer.AtZero {
		lines = append(lines, answer.Name+" is at zero or below but still conscious, so to drop here means to lose consciousness.")
	}
	if answer.Mean != nil {
		lines = append(lines, fmt.Sprintf("Mean: %s rounds, over the fights in which %s drops.", Mean(answer.Chances), answer.Name))
	}
	return lines
}

func LeftOut(answer odds.Odds) string { return "This leaves out " + answer.LeavesOut + "." }

// Fate is the answer in sentences.
func Fate(fate odds.Fate) []string {
	exactly := func(chance *big.Rat) string {
		// A longer fraction tells a reader nothing. The JSON has it.
		if chance.IsInt() || chance.Denom().Cmp(big.NewInt(10_000)) > 0 {
			return Percent(chance)
		}
		return Percent(chance) + " (" + chance.RatString() + ")"
	}
	lines := []string{fmt.Sprintf("If nobody helps and no blow lands, the chance that %s dies is %s.", fate.Name, exactly(fate.Dies))}
	if fate.Lives.Sign() > 0 {
		lines = append(lines, fmt.Sprintf("Stops dying: %s, of which conscious at once: %s.", exactly(fate.Lives), Percent(fate.Recovers)))
	}
	if fate.Undecided.Sign() > 0 {
		lines = append(lines, fmt.Sprintf("Still dying after %s: %s.", phrase.Count(fate.Rounds, "round"), exactly(fate.Undecided)))
	}
	return lines
}
