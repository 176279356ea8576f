package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// Example is the rules as the engine plays them for one made-up character.
type Example struct {
	// Text introduces the character.
	Text string `json:"text"`
	// Times are the lengths, in seconds, that each row's After is for.
	Times []gametime.Duration `json:"times"`
	Rows  []ExampleRow        `json:"rows"`
	// Night is the engine's own account of a night's sleep.
	Night []string `json:"night"`
}

type ExampleRow struct {
	Pool     string         `json:"pool"`
	Start    int64          `json:"start"`
	Max      int64          `json:"max"`
	Activity rules.Activity `json:"activity"`
	After    []int64        `json:"after"`
	// Full reads "8 h", "over 60 d" or "never".
	Full string `json:"full"`
}

// For a pool or a stat whose file gives no example.
const (
	plainMaximum  = 20
	plainStat     = 4
	mostInExample = 8
)

func newExample(book *rules.Book) *Example {
	settings := exampleSettings(book)
	state, _, err := engine.Apply(alone(book), engine.Add{Recruits: []engine.Recruit{{Name: "Someone", Settings: settings}}}, exampleSeed)
	if err != nil {
		return nil
	}
	words := make([]string, len(settings))
	for i, setting := range settings {
		words[i] = setting.String()
	}
	example := &Example{
		Text:  "Take someone with " + phrase.Join(words, "and") + ", who keeps up one activity without a break from " + state.Clock.ShortTime() + ".",
		Times: []gametime.Duration{gametime.Hour, 2 * gametime.Hour, 4 * gametime.Hour, aNight}, Night: []string{},
	}
	if book.RecoversByDice() {
		example.Text += " The dice fall one way here, and will fall otherwise for you."
	}
	work := effortPerReply
	for _, pool := range state.Characters[0].Pools {
		if !book.Pool(pool.Name).Open && example.add(state, pool.Name, &work) != nil {
			return nil
		}
	}
	return example
}

func exampleSettings(book *rules.Book) (settings []rules.Setting) {
	for _, pool := range book.Pools {
		// Of many pools that only some have, those with an example stand for all.
		if pool.Max == nil && pool.When == nil && (pool.Example > 0 || len(book.Pools) <= mostInExample) {
			settings = append(settings, rules.Setting{Name: pool.ID, Value: strconv.FormatInt(cmp.Or(pool.Example, plainMaximum), 10)})
		}
	}
	for _, stat := range book.Stats {
		if book.Uses(stat.ID) && stat.Type != rules.TypeText && (stat.Example != "" || !stat.Default.Exists()) {
			settings = append(settings, rules.Setting{Name: stat.ID, Value: cmp.Or(stat.Example, plainValue(stat.Field))})
		}
	}
	return settings
}

func plainValue(field rules.Field) string {
	switch field.Type {
	case rules.TypeChoice:
		return field.Choices[0]
	case rules.TypeSwitch:
		return "on"
	case rules.TypeDuration:
		return aNight.Short()
	case rules.TypeDice:
		return "1d8"
	case rules.TypeKinds:
		return rules.None
	}
	least, most := field.Range()
	return exact.Min(exact.Max(exact.Int(plainStat), least), most).String()
}

func (e *Example) add(whole *engine.State, pool string, work *effort) error {
	state, err := drained(whole, pool)
	if err != nil {
		return err
	}
	held := state.Characters[0].Pool(pool)
	for _, activity := range []rules.Activity{rules.Active, rules.Rest, rules.Meditate, rules.Sleep} {
		course, err := work.follow(state, pool, activity, e.Times)
		if err != nil {
			return err
		}
		// Meditation earns a row only where it is more than rest.
		if last := len(e.Rows) - 1; activity != rules.Meditate || e.Rows[last].Full != course.full || !slices.Equal(e.Rows[last].After, course.after) {
			e.Rows = append(e.Rows, ExampleRow{pool, held.Current(), held.Max, activity, course.after, course.full})
		}
	}
	_, outcome, err := engine.Apply(state, engine.Pass{Time: aNight, Who: engine.IDs(state.Characters), Activity: rules.Sleep}, exampleSeed)
	for _, change := range outcome.Changes {
		for _, moved := range change.Pools {
			if moved.Pool != pool {
				continue
			}
			causes := make([]string, len(moved.Causes))
			for i, cause := range moved.Causes {
				causes[i] = fmt.Sprintf("%+d (%s)", cause.Amount, cause.Text)
			}
			e.Night = append(e.Night, fmt.Sprintf("%s of sleep take %s from %d to %d: %s.", aNight, pool, moved.From, moved.To, phrase.Join(causes, "and")))
		}
	}
	return err
}
