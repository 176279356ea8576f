package pages

import (
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"
)

// progress is a line that comes before the answer, and says how far the work has got.
type progress struct {
	Share float64 `json:"share"`
}

// withProgress starts a reply of JSON lines, and writes a progress at every interval while the work runs.
func withProgress[T any](w http.ResponseWriter, v *Request, interval time.Duration, work func() T) T {
	w.Header().Set("Content-Type", "application/x-ndjson")
	var thousandths atomic.Int64
	v.Progress = func(done, total int64) { thousandths.Store(int64(1000 * float64(done) / float64(max(total, 1)))) }
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
				// A page that has gone also ends the context, which the work looks at.
				_ = json.NewEncoder(w).Encode(progress{float64(thousandths.Load()) / 1000})
				_ = http.NewResponseController(w).Flush()
			}
		}
	}()
	// The send waits for a line that is being written.
	defer func() { stopped <- struct{}{} }()
	return work()
}
