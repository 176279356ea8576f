package server

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// backUpEvery is seldom, since commands wait while a copy is made.
const backUpEvery = 5 * time.Minute

// backupKeeper keeps the day's backup of the open campaign fresh, and makes a last one of each that is left.
type backupKeeper struct {
	wake bell

	mutex sync.Mutex
	// files ends with the open campaign's. One that was left stays until it has been backed up.
	files []string
	fault error
}

func newBackups() *backupKeeper { return &backupKeeper{wake: newBell()} }

func (b *backupKeeper) watch(file string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.files = append(b.files, file)
	b.wake.ring()
}

// run makes a last round when the context ends.
func (b *backupKeeper) run(ctx context.Context) {
	round := func() { b.round(context.WithoutCancel(ctx)) }
	b.wake.repeat(ctx, backUpEvery, round)
	round()
}

func (b *backupKeeper) round(ctx context.Context) {
	b.mutex.Lock()
	due := b.files
	b.files = b.files[max(len(due)-1, 0):]
	b.mutex.Unlock()
	var fault error
	var failed []string
	for i, file := range due {
		// The GM may rename or delete a campaign after leaving it.
		left := i < len(due)-1
		if left && (!files.Exists(file) || slices.Contains(due[i+1:], file)) {
			continue
		}
		err := backups.BackUp(ctx, file)
		if fault = cmp.Or(err, fault); err != nil && left {
			failed = append(failed, file)
		}
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.fault, b.files = fault, append(failed, b.files...)
}

// lastFault is nil unless the last round failed. Play goes on regardless.
func (b *backupKeeper) lastFault() error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.fault
}
