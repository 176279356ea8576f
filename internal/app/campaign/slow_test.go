package campaign_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// slowRules rolls so many dice that slowLine outlasts the lock's patience on any machine. They heal 1 a second.
const slowRules = `format = 1
extends = "rm2"
name = "Slow"
[rule.hits-rest]
remove = true
[rule.hits-active]
remove = true
[rule.slow]
pool = "hits"
during = ["active"]
amount = "min(1, 1000d6)"
per = "1s"
pay = "period"
`

const slowLine, slowHealing = "active 30m", 1800

func slowGame(t *testing.T) savedGame {
	g := startSavedGame(t, "new rm2", "add Aria hits=100/100000")
	g.request.Files = files.Upload{Name: "slow.toml", Content: []byte(slowRules)}
	g.play("adopt slow.toml")
	return g
}

// meanwhile does something in the midst of slow work. It would hang if that work held the campaign.
func (g savedGame) meanwhile(do func()) savedGame {
	g.request.Progress = func(done, total int64) {
		if done < 0 || done > total {
			g.Errorf("progress is %d of %d", done, total)
		}
		do()
	}
	return g
}

func TestOthersGoOnDuringSlowWork(t *testing.T) {
	g := slowGame(t)
	g.meanwhile(sync.OnceFunc(func() {
		g.wantAriasHits(100)
		g.reopened().play("damage Aria 7")
	})).play(slowLine)
	g.wantAriasHits(100 - 7 + slowHealing)
}

func TestSlowWorkThatIsAlwaysOvertakenIsRefused(t *testing.T) {
	g, blows, last := slowGame(t), int64(0), int64(slowHealing)
	slow := g
	slow.request.Progress = func(done, _ int64) {
		if done < last {
			blows++
			g.play("damage Aria 1")
		}
		last = done
	}
	slow.refuses(slowLine, usererror.Conflict)
	g.wantAriasHits(100 - blows)
}

func TestSlowWorkThatIsCancelledChangesNothing(t *testing.T) {
	g := slowGame(t)
	ctx, cancel := context.WithCancel(t.Context())
	request := g.meanwhile(cancel).request
	request.Line, _ = command.Parse(slowLine)
	if _, err := g.Do(ctx, request); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	g.wantAriasHits(100)
	g.want("entries", 3, len(g.log().Entries))
}

func TestSlowWorkRepeatedWhileItRunsIsPlayedOnce(t *testing.T) {
	g := slowGame(t).withKey("a")
	g.meanwhile(sync.OnceFunc(func() { g.play(slowLine) })).play(slowLine)
	g.wantAriasHits(100 + slowHealing)
}

// slowSource lets something happen while its file is read.
type slowSource struct {
	files.Upload
	meanwhile func()
}

func (s slowSource) Read(name string) ([]byte, error) {
	s.meanwhile()
	return s.Upload.Read(name)
}

func TestOthersGoOnWhileASpreadsheetIsRead(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=9")
	importer, hurt := g, sync.OnceFunc(func() { g.play("damage Aria 1") })
	importer.request.Files = slowSource{usualUpload, hurt}
	importer.play("import party.csv")
	g.want("the table", []string{"Aria ok 8/9", "Søl ok 9/17"}, g.summary())
}

func TestOthersGoOnWhileAWholeLogIsRead(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=1000")
	var want, got []string
	for i := range 205 {
		want = append(want, g.play(fmt.Sprint("damage Aria ", 1+i%3)).Command)
	}
	aria := g.character("Aria").ID
	g.check(g.ReadLog(t.Context(), func(r *campaign.Reading) error {
		g.play("heal Aria 1")
		log := r.Log(aria, 0)
		for _, entry := range log.Entries {
			got = append(got, entry.Command)
		}
		return nil
	}))
	g.want("the log as it was when asked for", slices.Insert(want, 0, "add Aria hits=1000"), got)
}
