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
