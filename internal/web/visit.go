package web

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// visit is one request by someone with a token. Its context ends when they stop waiting.
type visit struct {
	*http.Request
	seat
	server *Server
	// upload is the only file that its commands can name.
	upload files.Upload
	// progress, if not nil, hears how far a slow question has got.
	progress func(done, total int64)
}

func (v *visit) campaign() (*campaign.Campaign, error) { return v.server.shelf.campaign(v.Context()) }

// state holds every secret: a route for players takes only its Book.
func (v *visit) state() (*engine.State, error) {
	c, err := v.campaign()
	if err != nil {
		return nil, err
	}
	return c.State(v.Context())
}

func (v *visit) read(read func(*campaign.Reading) error) error {
	c, err := v.campaign()
	if err != nil {
		return err
	}
	return c.Read(v.Context(), read)
}

// ask answers a question or a dry run with the visitor's own rights. Each word is taken whole, and needs no quotes.
func (v *visit) ask(words ...string) (console.Reply, error) {
	line, err := command.ParseWords(words)
	if err != nil {
		return nil, err
	}
	if line.Verb.Changes && !line.DryRun() {
		return nil, refusal.New(refusal.Usage, "%s changes the campaign: add --dry-run to see what it would do", line.Verb.Name)
	}
	return v.run(line, "")
}

func (v *visit) run(line command.Line, key string) (console.Reply, error) {
	if line.Verb.Changes || line.Verb.Name == "revoke" {
		defer v.server.hub.nudge()
	}
	if line.Verb.Name == "new" && v.player == "" && !v.server.shelf.hasFile(v.Context()) {
		return v.server.shelf.create(v.Context(), line, v.upload)
	}
	return console.Run(v.Context(), console.Request{Line: line, Campaign: v.campaign, Files: v.upload, Player: v.player, Key: key, Progress: v.progress})
}
