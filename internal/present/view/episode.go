package view

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Story is the end of a player's log.
type Story struct {
	// Episodes are newest first.
	Episodes []Episode
	Rules    RulesNews
}

// RulesNews is the latest change of the rules. Its Mark, by which a phone remembers that it was read, is "" if there was none.
type RulesNews struct {
	Notes []string
	Mark  string
}

// StoryOf takes entries as ForPlayer gives them. rules may be nil.
func StoryOf(log Log, rules *Entry) (story Story) {
	if rules != nil {
		story.Rules = RulesNews{rules.Notes, markOf(fmt.Sprint(rules.Clock, rules.Notes))}
	}
	repeats := map[string]int{}
	for _, entry := range log.Entries {
		if told := episodeOf(entry); len(told.Lines) > 0 {
			mark := markOf(entry.Clock.Time + told.By + strings.Join(told.Lines, "\n"))
			repeats[mark]++
			told.Key = fmt.Sprint(mark, "-", repeats[mark])
			story.Episodes = append(story.Episodes, told)
		}
	}
	slices.Reverse(story.Episodes)
	return story
}

func markOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// Episode is an entry of a player's log, in a few lines.
type Episode struct {
	// Key is a mark of its content and a count of like ones, since the log's numbers are secret.
	Key  string
	When string
	// By is the companion whose player gave the command, or "".
	By    string
	Lines []string
	// Reasons are the arithmetic, and what failed to come back.
	Reasons []string
	// News is true if the character was changed by someone other than the player, who has had an answer to their own commands.
	News bool
}

func episodeOf(e Entry) Episode {
	own := e.Command != ""
	told := Episode{When: e.Clock.DateOrDay() + ", " + e.Clock.HourAndMinute()}
	if !own {
		told.By = e.By
	}
	for _, c := range e.Changes {
		for _, line := range clausesOf(c) {
			told.Lines = append(told.Lines, c.Name+" "+line+".")
		}
		if penalty := c.PenaltyText(); penalty != "" {
			told.Lines = append(told.Lines, phrase.Capital(penalty)+".")
		}
		told.Reasons = append(told.Reasons, reasonsOf(c)...)
	}
	told.News = !own && (len(told.Lines) > 0 || e.Kind == StoryNote)
	if len(told.Lines) == 0 && len(told.Reasons) > 0 && e.Passed > 0 {
		told.Lines = []string{e.Passed.String() + " went by."}
	}
	told.Lines = append(told.Lines, e.Notes...)
	return told
}

// clausesOf tells what was used, then what became of each pool, and then all that followed.
func clausesOf(c Change) (clauses []string) {
	if c.Added {
		return []string{"joins"}
	}
	var followed []string
	for _, event := range c.Events {
		switch event.Kind {
		case engine.KindUses:
			clauses = append(clauses, event.Text)
		case engine.KindOwes:
			// It has a prompt for as long as it is true.
		default:
			followed = append(followed, event.Text)
		}
	}
	// A camp always ends with the party awake.
	if c.Activity != nil && c.Night == nil {
		followed = append(followed, "is now "+c.Activity.To.Doing())
	}
	pools := lists.Map(c.Pools, func(pool PoolChange) string { return pool.Says })
	clauses = slices.Concat(clauses, pools, lists.NonZero(phrase.Join(followed, "and")))
	// A night is expected to bring something back, so what it did not bring is news.
	if c.Night != nil {
		clauses = append(clauses, c.Shortfalls...)
	}
	return clauses
}

func reasonsOf(c Change) []string {
	about := slices.Concat(c.RollLines(), c.Shortfalls)
	if c.Night != nil {
		about = append(c.RollLines(), c.Night.String())
	}
	reasons := lists.Map(about, func(line string) string { return c.Name + " " + line + "." })
	for _, pool := range c.Pools {
		reasons = append(reasons, pool.Details...)
	}
	return reasons
}
