package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const barWidth = 10

// Status is the table at a glance; in detail it adds stats and what is on its way back.
func Status(status view.Status, inDetail bool) string {
	rules := strings.Join(append([]string{status.Rules}, lists.Map(status.Options, ruleset.Setting.String)...), " ")
	lines := []string{Strong.Render(phrase.Capital(status.Clock.String())) + "   " + Faint.Render(rules)}
	if status.Fight != nil {
		lines = append(lines, fightLine(*status.Fight))
	}
	if status.NightLeft > 0 {
		lines = append(lines, fmt.Sprintf("An ambush came with %s left: resume plays it.", status.NightLeft))
	}
	if status.Rota != "" {
		lines = append(lines, "Standing watch: "+status.Rota)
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
		if told := remarks(c); len(told) > 0 {
			notes[len(notes)-1] = []string{Warning.Render(strings.Join(told, "; "))}
		}
		if inDetail {
			notes[len(notes)-1] = append(notes[len(notes)-1], details(c)...)
		}
	}
	lines = append(lines, "")
	for i, line := range Columns(rows, 3, 4, 5) {
		lines = append(append(lines, line), prefixed("    ", notes[i])...)
	}
	return Lines(lines)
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
	if fight.Asking {
		return fmt.Sprintf("Round %d waits for new initiative: %s", fight.Round, strings.Join(turns, ", "))
	}
	return fmt.Sprintf("Round %d: %s", fight.Round, strings.Join(turns, ", "))
}

func characterRows(c view.Character) [][]string {
	name, state := Strong.Render(c.Name), string(c.State)
	if c.Hidden {
		name += Faint.Render(" (hidden)")
	} else if c.Monster {
		name += Faint.Render(" (monster)")
	} else if c.Away {
		name += Faint.Render(" (away)")
	}
	for _, figure := range c.BesideName {
		name += Faint.Render("  " + figure.String())
	}
	if c.State != engine.OK {
		state = Bad.Render(state)
	}
	penalty := fmt.Sprint(c.Penalty)
	if c.Splits() {
		penalty = fmt.Sprintf("%d act, %d cast", c.ActionPenalty, c.CastingPenalty)
	}
	rows := [][]string{{name, "", "", "", "", penalty, state, string(cmp.Or(c.Pursuit, c.Activity))}}
	for i, pool := range c.InOrder() {
		if i > 0 {
			rows = append(rows, make([]string, len(rows[0])))
		}
		copy(rows[i][1:], []string{pool.Label, bar(pool), fmt.Sprintf("%d/%d", pool.Current, pool.Max), fmt.Sprint(pool.Taken)})
	}
	return rows
}

var levelStyles = map[view.Level]lipgloss.Style{view.High: Good, view.Middling: Warning, view.Low: Bad}

func bar(pool view.Pool) string {
	filled := pool.Filled(barWidth)
	return levelStyles[pool.Level()].Render(strings.Repeat("█", int(filled))) + Faint.Render(strings.Repeat("░", int(barWidth-filled)))
}

func remarks(c view.Character) (texts []string) {
	for _, remark := range c.Remarks() {
		if c.NeedsID(remark.Condition) {
			remark.Text += " [" + remark.Condition.ID.Ref() + "]"
		}
		texts = append(texts, remark.Text)
	}
	if c.Upload != "" {
		texts = append(texts, "a sheet waits for the GM to accept or decline ("+c.Upload+")")
	}
	if len(c.Penalties) > 0 {
		texts = append(texts, "penalty: "+c.PenaltyParts())
	}
	return texts
}

func details(c view.Character) []string {
	var lines []string
	if len(c.Stats) > 0 {
		lines = append(lines, Faint.Render(strings.Join(lists.Map(c.Stats, ruleset.Setting.String), " ")))
	}
	if len(c.Spells) > 0 {
		lines = append(lines, "knows "+strings.Join(c.Spells, ", "))
	}
	if c.Deals != "" {
		lines = append(lines, "deals "+c.Deals)
	}
	if c.Note != "" {
		lines = append(lines, "note: "+c.Note)
	}
	lines = append(lines, lists.Map(c.Rests, view.Rest.String)...)
	for _, pool := range c.InOrder() {
		lines = append(lines, prefixed(pool.Label+": ", pool.Outlook())...)
	}
	return append(lines, StatBlock(c.Block)...)
}

// PlayerStatus is the party as Status shows it, and then what is known of the monsters.
func PlayerStatus(status view.PlayerStatus, inDetail bool) string {
	table := view.Status{Clock: status.Clock, Rules: status.Rules, Options: status.Options}
	table.Characters = lists.Map(status.Party(), func(seen view.Seen) view.Character { return *seen.Character })
	var text string
	if len(table.Characters) > 0 {
		text = Status(table, inDetail)
	}
	lines := Columns(lists.Map(status.Monsters(), func(m view.Seen) []string { return []string{Strong.Render(m.Name), string(m.Health)} }))
	if status.Fight != nil {
		var turns []string
		for _, turn := range status.Fight.Order {
			if turn.Current {
				turn.Name = Strong.Render("[" + turn.Name + "]")
			}
			turns = append(turns, turn.Name)
		}
		lines = append(lines, "Turn order: "+strings.Join(turns, ", "))
	}
	return text + Lines(lines)
}
