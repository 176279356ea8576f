package recoup

import "context"

// Forecast is one character's future under each way of spending the time.
type Forecast struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Outlooks []Outlook `json:"outlooks"`
}

// Outlook is a character's future under one way of spending the time.
type Outlook struct {
	// Way is as_now, resting, asleep, routine or journey.
	Way       string           `json:"way"`
	Pools     []PoolOutlook    `json:"pools"`
	Penalties []PenaltyOutlook `json:"penalties"`
	// ComesRound is nil for one who is conscious.
	ComesRound *When `json:"comes_round"`
	// OutOfDanger is nil but for one with a condition that holds the clock, such as a mortal wound.
	OutOfDanger *When `json:"out_of_danger"`
	// StaysBehind is true of the way "journey" for one who is away. The waits are then those of going on as they are.
	StaysBehind bool `json:"stays_behind"`
}

// PoolOutlook is when one pool will be full.
type PoolOutlook struct {
	Pool string `json:"pool"`
	Full When   `json:"full"`
}

// PenaltyOutlook is when one penalty will first grow less, and when it will be gone.
type PenaltyOutlook struct {
	// Kind is its source, such as "pool", "stun" or "injury", and Name says which one.
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Value int64  `json:"value"`
	Eases When   `json:"eases"`
	Lifts When   `json:"lifts"`
}

// When is how long until something happens.
type When struct {
	// Outcome is "happens", "never", or "later" if it had not happened as far ahead as was looked.
	Outcome string `json:"outcome"`
	// In is the wait in seconds (the median, where rules roll dice) or, for "later", how far ahead was looked.
	In int64 `json:"in"`
	// Reason says why it never happens.
	Reason string `json:"reason"`
}

// ForecastOptions are the flags of the command forecast.
type ForecastOptions struct {
	// Journey adds the way "journey": what the command travel does, with the standing rota.
	// A campaign that has a rota gets it unasked.
	Journey bool
	// Routine, such as "sleep 8h, active 16h", adds the way "routine".
	Routine string
	// Nights puts them into each wait of a day or more, as they come in play. Otherwise resting, for one, goes on without a break.
	Nights bool
}

// Forecast looks ahead for those named, or for the party, with nights. It changes nothing.
func (c *Campaign) Forecast(ctx context.Context, who ...string) ([]Forecast, error) {
	return c.ForecastWith(ctx, ForecastOptions{Nights: true}, who...)
}

// ForecastWith is [Campaign.Forecast] with more ways of spending the time.
func (c *Campaign) ForecastWith(ctx context.Context, options ForecastOptions, who ...string) ([]Forecast, error) {
	answer, err := c.forecast(ctx, options, who)
	return answer.Characters, err
}

// Fit is when everyone is fit under one way of spending the time.
type Fit struct {
	// Way is one of an Outlook's, or with_healing, which is what the command recover does with average rolls.
	Way  string `json:"way"`
	When When   `json:"when"`
	// On is that moment by the campaign's clock, or "" if it never comes.
	On string `json:"on"`
}

// Fit says when those named, or the party, are all fit. The way with_healing is there only if healing shortens the wait.
func (c *Campaign) Fit(ctx context.Context, who ...string) ([]Fit, error) {
	answer, err := c.forecast(ctx, ForecastOptions{Nights: true}, who)
	return answer.Fit, err
}

type forecastAnswer struct {
	Characters []Forecast `json:"characters"`
	Fit        []Fit      `json:"fit"`
}

func (c *Campaign) forecast(ctx context.Context, options ForecastOptions, who []string) (forecastAnswer, error) {
	words := []string{"forecast"}
	if options.Journey {
		words = append(words, "--journey")
	}
	if options.Routine != "" {
		words = append(words, "--routine", options.Routine)
	}
	if !options.Nights {
		words = append(words, "--nights=off")
	}
	return ask[forecastAnswer](ctx, c, append(words, who...)...)
}
