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
	// Way is as_now, resting or asleep.
	Way   string        `json:"way"`
	Pools []PoolOutlook `json:"pools"`
	// ComesRound is nil for one who is conscious.
	ComesRound *When `json:"comes_round"`
}

// PoolOutlook is when one pool will be full.
type PoolOutlook struct {
	Pool string `json:"pool"`
	Full When   `json:"full"`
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

// Forecast looks ahead for those named, or for the party. It changes nothing.
func (c *Campaign) Forecast(ctx context.Context, who ...string) ([]Forecast, error) {
	answer, err := ask[struct {
		Characters []Forecast `json:"characters"`
	}](ctx, c, append([]string{"forecast"}, who...)...)
	return answer.Characters, err
}
