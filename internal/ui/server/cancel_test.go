package server_test

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func answeringAQuestion() bool {
	stacks := make([]byte, 8<<20)
	return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("dispatch.answerOdds"))
}

func TestASlowQuestionLetsPlayGoOnAndStopsWithItsRequest(t *testing.T) {
	table := browser.Serve(t, "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
	body := strings.NewReader(`{"line": "odds Troll 3d6 --rounds 800 --sweep defense=4..9"}`)
	request := must(http.NewRequest(http.MethodPost, table.URL+"/api/v1/commands", body))
	request.Header.Set("Authorization", "Bearer "+table.Token)
	connection := must(net.Dial("tcp", request.URL.Host)).(*net.TCPConn)
	defer connection.Close()
	if err := request.Write(connection); err != nil {
		t.Fatal(err)
	}
	for end := time.Now().Add(time.Minute); !answeringAQuestion(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("the server never began to answer")
		}
	}
	wantAnswer(t, "a blow meanwhile", table.Post(table.Token, "damage Troll 1"), 200, "Troll")
	if !answeringAQuestion() {
		t.Error("the blow was played only once the question was over")
	}
	// A server takes half a closed connection for a caller who has gone, and the other half shows whether it went on to the end.
	if err := connection.CloseWrite(); err != nil {
		t.Fatal(err)
	}
	if answer := string(must(io.ReadAll(connection))); strings.Contains(answer, "200 OK") {
		t.Errorf("the question was worked out all the same: %.200s", answer)
	}
}
