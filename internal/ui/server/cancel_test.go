package server_test

import (
	"bytes"
	"context"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func answeringAQuestion() bool {
	stacks := make([]byte, 8<<20)
	return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("dispatch.odds("))
}

func TestASlowQuestionLetsPlayGoOnAndStopsWithItsRequest(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	body := strings.NewReader(`{"line": "odds Troll 3d6 --rounds 800 --sweep defense=4..9"}`)
	request := must(http.NewRequestWithContext(ctx, http.MethodPost, table.URL+"/api/v1/commands", body))
	request.Header.Set("Authorization", "Bearer "+table.Token)
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}()
	await := func(answering bool, patience time.Duration) {
		t.Helper()
		for end := time.Now().Add(patience); answeringAQuestion() != answering; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(end) {
				t.Fatalf("the server never came to answering = %t", answering)
			}
		}
	}
	await(true, time.Minute)
	wantAnswer(t, "a blow meanwhile", table.Post(table.Token, "damage Troll 1"), 200, "Troll")
	if !answeringAQuestion() {
		t.Error("the blow was played only once the question was over")
	}
	cancel()
	// Left alone, the question would take longer than this.
	await(false, 3*time.Second)
}
