package web

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/catalogue"
)

// backUpEvery is seldom, since commands wait while a copy is made.
const backUpEvery = 5 * time.Minute

// backups keeps the day's backup of the open campaign fresh, and makes a last one of each that is left.
type backups struct {
	wake chan struct{}

	mutex sync.Mutex
	// files ends with the open campaign's.
	files []string
	fault error
}

func newBackups() *backups { return &backups{wake: make(chan struct{}, 1)} }

func (b *backups) watch(file string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.files = append(b.files, file)
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// run makes a last round when the context ends.
func (b *backups) run(ctx context.Context) {
	tick := time.NewTicker(backUpEvery)
	defer tick.Stop()
	for ended := false; !ended; {
		select {
		case <-ctx.Done():
			ended = true
		case <-tick.C:
		case <-b.wake:
		}
		b.round(context.WithoutCancel(ctx))
	}
}

func (b *backups) round(ctx context.Context) {
	b.mutex.Lock()
	due := b.files
	b.files = b.files[max(len(due)-1, 0):]
	b.mutex.Unlock()
	var fault error
	for _, file := range due {
		fault = errors.Join(fault, catalogue.BackUp(ctx, file))
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.fault = fault
}

// lastFault is nil unless the last round failed. Play goes on regardless.
func (b *backups) lastFault() error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.fault
}
