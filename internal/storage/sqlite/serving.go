package sqlite

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// serving is a lock on a file beside the campaign's. The system lets go of it if its process dies.
type serving struct {
	mutex sync.Mutex
	lock  *flock.Flock
	ended bool
}

// FirstToServe reports whether no other open Store has asked before this one. Where there are no locks, each is the first.
func (s *Store) FirstToServe() bool {
	s.serving.mutex.Lock()
	defer s.serving.mutex.Unlock()
	if _, err := os.Stat(s.path); err != nil || s.serving.ended {
		return !s.serving.ended
	}
	if s.serving.lock == nil {
		s.serving.lock = flock.New(filepath.Join(filepath.Dir(s.path), "."+files.Shorten(filepath.Base(s.path))+".serving"))
	}
	held, err := s.serving.lock.TryLock()
	return held || err != nil
}

func (s *serving) release() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.ended = true
	if s.lock != nil && s.lock.Locked() {
		_ = s.lock.Unlock()
		_ = os.Remove(s.lock.Path())
	}
}
