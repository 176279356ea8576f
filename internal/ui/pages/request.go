// Package pages draws the live table. Package server carries what it draws, and decides who may ask.
//
// To add a page, give it a line in Routes, and files of its own:
//
//   - NAME.go, whose show function asks the Request for what it needs.
//   - templates/NAME.html, the inside of <main>. All templates share one set, with parts.html and the functions in render.go.
//   - static/NAME.css and static/NAME.js (a module), which the layout links if they exist.
//
// A route with no title is a fragment, for a dialog. A <form data-command> runs a command and shows its
// outcome, refusal or preview: see static/commands.js. An element with an id and data-follow is fetched again
// whenever the campaign changes. The CSP allows no inline script, style attribute or hx-on. Package browser drives a browser.
package pages

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// PlayerBase starts a player's paths. In a browser, their token follows it.
const PlayerBase = "/me"

var (
	ErrNoCampaign = usererror.New(usererror.NotFound, "there is no campaign yet: start one with new RULESET")
	ErrNoToken    = usererror.New(usererror.Unauthorized,
		"this table needs a link or a token: open the one that recoup serve printed, or ask the GM for yours")
	// ErrNoKey is for a browser that sent a GM's cookie alone. Its page asks again with the key, if the browser has kept that.
	ErrNoKey   = usererror.New(usererror.Unauthorized, "this browser has not kept your GM link: open the link again")
	ErrNotOpen = usererror.New(usererror.Unauthorized,
		"your campaign is not open just now, and nothing is lost: your link works again when the GM opens it")
)

// Server is what carries the pages.
type Server interface {
	Campaign(context.Context) (*campaign.Campaign, error)
	// Run answers a line with a request's rights.
	Run(r *Request, line command.Line, key string) (dispatch.Reply, error)
	// QueueSlowWork waits until the server has room for it.
	QueueSlowWork(*Request) (done func(), err error)

	Catalogue() *backups.Catalogue
	Served() Served
	// SwitchTo opens another campaign, with some News.
	SwitchTo(ctx context.Context, file, news string) error
	// Keep copies a campaign in memory to a file of its own, and opens that. The name may be "" while no campaign is open.
	Keep(ctx context.Context, c *campaign.Campaign, name string) error
	OfferSample(context.Context, *campaign.Campaign) error

	IsOpen() bool
	SetOpen(bool) error
	Reachable() []string
	LinkAddress() string
	Stop()
}

// Served tells which campaign is being served.
type Served struct {
	// ID differs for each campaign, and outlasts the server. A page sends its own with every request, and is refused any other campaign.
	ID string
	// File is the open campaign's, or the one that is waited for. It is "" until the GM has chosen.
	File string
	// Open is true while that file is open, and Sample while a sample is served from memory.
	Open, Sample bool
	// News is what the GM should know of the way the campaign was opened, until the next command.
	News string
	// FileFault says why the file could not be opened, and BackupFault why the day's backup could not be made.
	FileFault, BackupFault error
}

// Request is from someone with a token. Its context ends when they stop waiting.
type Request struct {
	*http.Request
	Server Server
	campaign.Role
	// Link is the hash of the token that it came with.
	Link campaign.TokenHash
	// Host is true of the link that Recoup printed as it started. Any other belongs to one campaign.
	Host bool
	// Base starts the addresses that its page sends to.
	Base string
	// Upload and MoreUploads are the only files that its commands can name.
	Upload      files.Upload
	MoreUploads files.Uploads
	// Progress, if not nil, hears how far slow work has got.
	Progress func(done, total int64)
	// Then, if not nil, is more to do with a reply during its turn at slow work.
	Then func(dispatch.Reply) error
}

func (v *Request) Campaign() (*campaign.Campaign, error) { return v.Server.Campaign(v.Context()) }

// Table can give every secret: a route for players takes only its Book.
func (v *Request) Table() (view.Table, error) {
	return read(v, func(r Moment) (view.Table, error) { return r.Table(), nil })
}

// read gives something of the campaign as it stands, with nothing put off.
func read[T any](v *Request, get func(Moment) (T, error)) (got T, err error) {
	c, err := v.Campaign()
	if err != nil {
		return got, err
	}
	return campaign.Get(v.Context(), c, func(r *campaign.Reading) (T, error) { return get(MomentOf(r, true)) })
}

// Ask answers a question or a dry run with the asker's own rights. Each word is taken whole, and needs no quotes.
func Ask[T dispatch.Reply](v *Request, words ...string) (answer T, err error) {
	line, err := command.ParseWords(words)
	if err != nil {
		return answer, err
	}
	if line.Writes() {
		return answer, usererror.New(usererror.Usage, "%s changes the campaign: add --dry-run to see what it would do", line.Verb.Name)
	}
	reply, err := v.Server.Run(v, line, "")
	answer, _ = reply.(T)
	return answer, err
}

// WriteJSON has nobody to tell if the asker has gone.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
