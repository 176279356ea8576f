package report

import (
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/view"
)

const barWidth = 10

// Status is the table at a glance; in detail it adds stats and what is on its way back.
func Status(status view.Status, inDetail bool) string {
	lines := []string{Strong.Render(Capital(status.Clock.String())) + "   " + Faint.Render(rulesLine(status))}
	if status.Fight != nil {
		lines = append(lines, fightLine(*status.Fight))
	}
	if status.NightLeft > 0 {
		lines = append(lines, fmt.Sprintf("The night was broken with %s left: resume plays it.", status.NightLeft))
	}
	if len(status.Characters) == 0 {
		return Lines(append(lines, "Nobody is here yet: try add Aria hits=42"))
	}
	rows := [][]string{Heading("name", "pool", "", "now", "taken", "penalty", "state", "activity")}
	// Notes run across the columns, so they go in after those are lined up.
	notes := [][]string{nil}
	for _, c := range status.Characters {
		own := characterRows(c)
		rows, notes = append(rows, own...), append(notes, make([][]string, len(own))...)
		if remarks := Remarks(c); len(remarks) > 0 {
			notes[len(notes)-1] = []string{Warning.Render(strings.Join(remarks, "; "))}
		}
		if inDetail {
			notes[len(notes)-1] = append(notes[len(notes)-1], details(c)...)
		}
	}
	lines = append(lines, "")
	for i, line := range Columns(rows, 3, 4, 5) {
		lines = append(lines, line)
		for _, note := range notes[i] {
			lines = append(lines, "    "+note)
		}
	}
	return Lines(lines)
}

func rulesLine(status view.Status) string {
	line := status.Rules
	for _, option := range status.Options {
		line += " " + option.String()
	}
	return line
}

func fightLine(fight view.Fight) string {
	turns := make([]string, len(fight.Order))
	for i, turn := range fight.Order {
		turns[i] = fmt.Sprintf("%s %d", turn.Name, turn.Initiative)
		if turn.Down {
			turns[i] = Faint.Render(turns[i] + " (down)")
		}
		if turn.Current {
			turns[i] = Strong.Render("[" + turns[i] + "]")
		}
	}
	return fmt.Sprintf("Round %d: %s", fight.Round, strings.Join(turns, ", "))
}

func characterRows(c view.Character) [][]string {
	name, state := Strong.Render(c.Name), string(c.State)
	if c.Hidden {
		name += Faint.Render(" (hidden)")
	} else if c.Monster {
		name += Faint.Render(" (monster)")
	}
	if c.State != engine.OK {
		state = Bad.Render(state)
	}
	rows := [][]string{{name, "", "", "", "", fmt.Sprint(c.Penalty), state, string(c.Activity)}}
	for i, pool := range c.InOrder() {
		if i > 0 {
			rows = append(rows, make([]string, len(rows[0])))
		}
		copy(rows[i][1:], []string{pool.Name, bar(pool), fmt.Sprintf("%d/%d", pool.Current, pool.Max), fmt.Sprint(pool.Taken)})
	}
	return rows
}

// bar is full or empty only when the pool is.
func bar(pool view.Pool) string {
	filled, style := int64(0), Bad
	if pool.Current > 0 {
		filled = max(pool.Current*barWidth/pool.Max, 1)
	}
	if 2*pool.Current > pool.Max {
		style = Good
	} else if 4*pool.Current > pool.Max {
		style = Warning
	}
	return style.Render(strings.Repeat("█", int(filled))) + Faint.Render(strings.Repeat("░", int(barWidth-filled)))
}

// Remarks lists all that ails or aids a character besides its pools' numbers.
func Remarks(c view.Character) []string {
	var remarks []string
	say := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	if c.DiesIn > 0 {
		say("dies in %s", phrase.Count(c.DiesIn, "round"))
	}
	if c.Bleeding > 0 {
		say("bleeding %d a round", c.Bleeding)
	}
	if c.StunRounds > 0 {
		say("stunned for %s", phrase.Count(c.StunRounds, "round"))
	}
	if len(c.Penalties) > 0 {
		say("penalty: %s", PenaltyParts(c))
	}
	for _, pool := range c.InOrder() {
		for _, wound := range pool.Wounds {
			if wound.Kind != "" {
				say("%d %s from %s", wound.Points, pool.Name, wound.Label())
			}
		}
	}
	for _, limb := range c.LimbsLost {
		if limb.RegrowsIn > 0 {
			say("%s regrows in %s", limb.Name, limb.RegrowsIn)
		} else {
			say("%s lost", limb.Name)
		}
	}
	for _, boost := range c.Boosts {
		if boost.Left > 0 {
			say("%s (%s, %s left)", boost.Name, boost.Effects, boost.Left)
		} else {
			say("%s (%s)", boost.Name, boost.Effects)
		}
	}
	for _, condition := range c.Conditions {
		say("marked %s", condition)
	}
	return remarks
}

// PenaltyParts reads "hits -10, cracked rib -15".
func PenaltyParts(c view.Character) string {
	parts := make([]string, len(c.Penalties))
	for i, penalty := range c.Penalties {
		parts[i] = fmt.Sprintf("%s %d", penalty.Name, penalty.Value)
	}
	return strings.Join(parts, ", ")
}

func details(c view.Character) []string {
	var lines, stats []string
	for _, stat := range c.Stats {
		stats = append(stats, stat.String())
	}
	if len(stats) > 0 {
		lines = append(lines, Faint.Render(strings.Join(stats, " ")))
	}
	for _, pool := range c.InOrder() {
		for _, line := range Outlook(pool) {
			lines = append(lines, pool.Name+": "+line)
		}
	}
	return lines
}

// Outlook is a pool's progress towards its next payments, or why there are none.
func Outlook(pool view.Pool) []string {
	var lines []string
	for _, payment := range pool.Coming {
		lines = append(lines, fmt.Sprintf("next in %s, %d%% of the way (%s)", payment.In, payment.Percent, payment.Text))
	}
	return append(lines, pool.Stalled...)
}
