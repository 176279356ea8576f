package recoup

import (
	"context"
	"encoding/json"
)

// Prepared is what a GM keeps ready. Its foes and encounters are no player's to see.
type Prepared struct {
	Foes       []Foe       `json:"foes"`
	Encounters []Encounter `json:"encounters"`
	Remedies   []Remedy    `json:"remedies"`
}

// Foe is an entry of the bestiary, which add brings into play.
type Foe struct {
	Name string `json:"name"`
	// Own is false for one that comes with the ruleset.
	Own bool `json:"own"`
	// These are "" where the bestiary does not say. Challenge reads "5" or "1/4", and Note is the GM's own.
	Type      string `json:"type"`
	Challenge string `json:"challenge"`
	Note      string `json:"note"`
	// Figures are the stats and maxima that add gives it.
	Figures []Figure `json:"figures"`
	// StatBlock is nil but for one of the ruleset's monsters that a search names in full, or finds alone.
	StatBlock *StatBlock `json:"stat_block"`
}

// Figure is a stat or a pool's maximum, by its id in the ruleset.
type Figure struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// StatBlock is what the book gives of a monster besides its Figures.
type StatBlock struct {
	Size     string         `json:"size"`
	Lines    []BlockLine    `json:"lines"`
	Sections []BlockSection `json:"sections"`
}

// BlockLine is one such as Speed or Saves.
type BlockLine struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// BlockSection is a heading such as Actions, and what is beneath it.
type BlockSection struct {
	Title   string       `json:"title"`
	Entries []BlockEntry `json:"entries"`
}

// BlockEntry is a trait, or something that a monster can do.
type BlockEntry struct {
	Name string `json:"name"`
	// Uses reads "recharge 5–6", and Text "+4 to hit, reach 5 ft.: 1d6+2 slashing".
	Uses string `json:"uses"`
	Text string `json:"text"`
	// Blow is its damage as the words that the damage command takes, or "".
	Blow string `json:"blow"`
	// More is true if the book says more than these figures do.
	More bool `json:"more"`
}

// Foes searches the bestiary. Each word is part of a name, a type, or one such as "type=undead" or "challenge=1/2-3".
func (c *Campaign) Foes(ctx context.Context, words ...string) ([]Foe, error) {
	line := "bestiary"
	// The search comes after a word that narrows nothing, so that "remove" cannot be taken for the command of that name.
	for _, word := range append([]string{"type="}, words...) {
		line += " " + Quote(word)
	}
	listed, err := c.Run(ctx, line)
	if err != nil {
		return nil, err
	}
	var found Prepared
	if err := json.Unmarshal(listed.JSON, &found); err != nil {
		return nil, public(err)
	}
	return found.Foes, nil
}

// Encounter is foes who arrive together.
type Encounter struct {
	Name   string `json:"name"`
	Foes   []Pack `json:"foes"`
	Hidden bool   `json:"hidden"`
}

// Pack is so many of one foe.
type Pack struct {
	Foe   string `json:"foe"`
	Count int64  `json:"count"`
}

// Remedy is one of the table's herbs, potions or spells.
type Remedy struct {
	Name  string `json:"name"`
	Spell bool   `json:"spell"`
	// Text says what it does.
	Text string `json:"text"`
}

// Prepared lists the bestiary, the encounters and the remedies.
func (c *Campaign) Prepared(ctx context.Context) (Prepared, error) {
	var prepared Prepared
	for _, verb := range []string{"bestiary", "encounter", "remedy"} {
		listed, err := c.Run(ctx, verb)
		if err != nil {
			return Prepared{}, err
		}
		if err := json.Unmarshal(listed.JSON, &prepared); err != nil {
			return Prepared{}, public(err)
		}
	}
	return prepared, nil
}
