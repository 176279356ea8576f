package durability_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// write has some processes at a time deal each amount from 1 up, once.
func (f folder) write(writers, each int64) *sync.WaitGroup {
	var all sync.WaitGroup
	for writer := range writers {
		all.Go(func() {
			for i := range each {
				if p := f.start(blow(writer*each + i + 1)); p.Wait() != nil {
					f.Errorf("writer %d: %s", writer, &p.errs)
				}
			}
		})
	}
	return &all
}

func TestEightWritersLoseNoUpdate(t *testing.T) {
	f := withParty(t)
	const writers = 8
	each := fewer(20)
	f.write(writers, each).Wait()
	stored := f.blows(campaignName)
	slices.Sort(stored)
	if distinct := slices.Compact(slices.Clone(stored)); int64(len(stored)) != writers*each || len(distinct) != len(stored) {
		t.Errorf("want each of 1 to %d once, got %v", writers*each, stored)
	}
}

func TestBackupWhileOthersWrite(t *testing.T) {
	f := withParty(t)
	writing := f.write(4, fewer(20))
	defer writing.Wait()
	var copies []string
	for i := range fewer(15) {
		copies = append(copies, fmt.Sprintf("copy-%d.recoup", i))
		f.must("backup " + copies[i])
	}
	writing.Wait()
	final := f.blows(campaignName)
	midway := 0
	for _, name := range copies {
		copied := f.blows(name)
		if !slices.Equal(copied, final[:len(copied)]) {
			t.Errorf("%s has %v, which is not how %v began", name, copied, final)
		}
		if 0 < len(copied) && len(copied) < len(final) {
			midway++
		}
	}
	if midway == 0 && !testing.Short() {
		t.Error("no backup fell among the writes, so nothing was shown")
	}
	f.must(blow(1) + " -f " + copies[0])
	f.refuses("backup "+copies[0], usererror.Conflict, "already exists")
	f.refuses("backup "+campaignName, usererror.Conflict, "already exists")
	f.refuses("backup nowhere/copy.recoup", usererror.NotFound, "nowhere/copy.recoup")
}

func TestOfTwoCreatorsOneWins(t *testing.T) {
	for range fewer(15) {
		f := emptyFolder(t)
		rivals := map[string]*process{"rm2": f.start("new rm2"), "dicemob": f.start("new dicemob")}
		var winners []string
		for ruleset, p := range rivals {
			if p.Wait() == nil {
				winners = append(winners, ruleset)
			} else if got := p.refusal(t); got.Code != usererror.Conflict {
				t.Errorf("the loser got %s: %s", got.Code, got.Message)
			}
		}
		if len(winners) != 1 || len(f.contents()) != 1 {
			t.Fatalf("%v won, leaving %d files", winners, len(f.contents()))
		}
		if status := f.must("status").out.String(); !strings.Contains(status, `"`+winners[0]+`"`) {
			t.Errorf("%s won, and the campaign is %s", winners[0], status)
		}
	}
}
