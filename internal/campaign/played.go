package campaign

import (
	"encoding/json"
	"time"
)

// LastPlayed gives the real time of the newest entry, to the second.
func (r *Reading) LastPlayed() (time.Time, error) {
	row, err := r.tx.Entry(r.head.Last)
	if err != nil {
		return time.Time{}, err
	}
	var newest record
	if json.Unmarshal(row.Record, &newest) != nil {
		return time.Time{}, errMalformed
	}
	return newest.Given, nil
}
