package server

import (
	"encoding/json"
	"net/http"
	"sync"
)

// jsonLines is what a program accepts if it wants to hear how far a slow command has got.
const jsonLines = "application/x-ndjson"

// Progress is a line that comes before the answer.
type Progress struct {
	Percent int64 `json:"percent"`
}

// progressWriter writes a line for each new percent. So few always fit the connection's buffer, and a slow reader never holds the work up.
type progressWriter struct {
	mutex   sync.Mutex
	to      http.ResponseWriter
	percent int64
}

func (p *progressWriter) hear(done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if percent := int64(100 * float64(done) / float64(max(total, 1))); percent > p.percent {
		p.percent = percent
		p.to.Header().Set("Content-Type", jsonLines)
		// A reader that has gone also ends the context, which the work looks at.
		_ = json.NewEncoder(p.to).Encode(Progress{percent})
		_ = http.NewResponseController(p.to).Flush()
	}
}
