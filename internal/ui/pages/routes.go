package pages

import (
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Route is a page or, with no title, a fragment of one.
type Route struct {
	// Pattern is as for http.ServeMux: "GET /rules".
	Pattern string
	// template is a file in pages, such as "rules.html", or a name that one of them defines.
	template string
	title    string
	// inMenu puts a page into the navigation, which has the order of Routes. isTool puts it under Tools, for the GM.
	inMenu, isTool bool
	// ForPlayers lets players in as well. What show gives them must hold no secret.
	ForPlayers bool
	// feed names what keeps the page up to date, if that is more than the topBar.
	feed string
	// show gives the template's data. Its error is shown instead.
	show func(*Request) (any, error)
}

// Home serves one of these.
var (
	tablePage = Route{template: "table.html", title: "Table", feed: TableFeed, show: showTable}
	startPage = Route{Pattern: "GET /start", template: "start.html", title: "Campaigns", show: showStart}
)

var Routes = []Route{
	{Pattern: "GET " + PlayerBase, template: "me.html", title: "Me", ForPlayers: true, feed: TableFeed, show: showMe},
	// The screen has no title, since it has no use for the layout's bar, dialogs and commands.
	{Pattern: "GET " + ScreenBase, template: "screen.html", ForPlayers: true, show: showScreen},

	panel("character", showCharacter),
	panel("group", showGroup),
	panel("edit", showEdit),
	panel("effects", showEffects),
	panel("treat", showTreat),
	panel("history", showHistory),
	panel("add", showAdd),
	panel("foes", showFoes),
	panel("encounter", showEncounter),
	panel("remedies", showRemedies),
	panel("files", showFiles),
	panel("time", showTime),
	panel("recover", showRecover),
	panel("log", showLog),
	panel("notes", showNotes),
	panel("initiative", showInitiative),
	panel("journey", showJourney),
	panel("night", showNight),
	panel("fit", showFit),
	panel("roll", showRoll),
	{Pattern: "POST /table/preview", template: "preview", show: withTable(showPreview)},

	{Pattern: "GET /forecast", template: "question.html", title: "Forecast", isTool: true, ForPlayers: true, show: withTable(showQuestion)},
	{Pattern: "GET /plan", template: "question.html", title: "Plan", isTool: true, show: withTable(showQuestion)},
	{Pattern: "GET /compare", template: "question.html", title: "Compare", isTool: true, show: withTable(showQuestion)},
	{Pattern: "GET /odds", template: "question.html", title: "Odds", isTool: true, show: withTable(showQuestion)},

	{Pattern: "GET /rules", template: "rules.html", title: "Rules", inMenu: true, ForPlayers: true, show: showReference},
	{Pattern: "GET /rules/decisions", template: "rules.html", title: "Decisions", show: showDecisions},
	{Pattern: "POST /rules/decisions", template: "rules-amended", show: answerAmendment},
	{Pattern: "GET /rules/change", template: "rules.html", title: "Options and editions", show: withTable(showChange)},
	{Pattern: "POST /rules/change", template: "rules-preview", show: withTable(previewChange)},
	{Pattern: "GET /rules/house", template: "rules.html", title: "House rules", show: withTable(showHouse)},
	{Pattern: "POST /rules/house", template: "rules-preview", show: withTable(previewHouse)},
	{Pattern: "GET /rules/editor", template: "rules.html", title: "Editor", show: showEditor},
	{Pattern: "POST /rules/editor", template: "rules-verdict", show: withTable(checkDraft)},
	{Pattern: "POST /rules/notices", template: "notices", show: dismissNotices},

	{Pattern: "GET /players", template: "players.html", title: "Players", inMenu: true, show: showPlayers},
	{Pattern: "POST /players/phones", template: "players.html", show: switchPhones},
	{Pattern: "POST /players/invite", template: "sheet-invitation", show: withTable(showInvitation)},
	{Pattern: "GET /players/revoke", template: "sheet-revoke", show: showRevocation},
	{Pattern: "POST /players/close", template: "closed", show: closeTable},

	startPage,
	{Pattern: "POST /start/sample", template: "opened", show: forHost(openSample)},
	{Pattern: "POST /start/keep", template: "opened", show: forHost(keepSample)},
	{Pattern: "POST /start/new", template: "opened", show: forHost(startCampaign)},
	{Pattern: "POST /start/import", template: "imported", show: forHost(previewImport)},
	{Pattern: "POST /start/open", template: "opened", show: forHost(openCampaign)},
}

// panel serves the template sheet-NAME at /table/NAME. The GM's screen fetches it into the side pane, a dialog or a place of its own.
func panel(name string, show func(*Request, view.Table) (any, error)) Route {
	return Route{Pattern: "GET /table/" + name, template: "sheet-" + name, show: withTable(show)}
}

func withTable(show func(*Request, view.Table) (any, error)) func(*Request) (any, error) {
	return func(v *Request) (any, error) {
		table, err := v.Table()
		if err != nil {
			return nil, err
		}
		return show(v, table)
	}
}

// layout is what surrounds a page.
type layout struct {
	Title, Name, Base, Feed string
	CampaignID              string
	Player                  string
	Links, Tools            []link
	Styles, Scripts         []string
	// Campaign is the GM's name for the open one, and PlayedLater that of another in its folder. Either may be "".
	Campaign, PlayedLater string
	// OpeningNews is for the GM of a campaign that was just made of a backup.
	OpeningNews string
	Sample      bool
	// TopBar is nil while there is no campaign.
	TopBar  *topBar
	Notices []campaign.Notice
	Main    template.HTML
}

type link struct {
	Title, Path string
	Current     bool
}

var Static = http.FileServerFS(assets)

type denial struct {
	*usererror.Error
	// Waiting is true of a good link to a campaign that is not open.
	Waiting bool
	// NoKey is true if the page's script may be able to get in.
	NoKey bool
}

// WriteDenied is the page for one who may not come in.
func WriteDenied(w http.ResponseWriter, status int, why error) error {
	return writeHTML(w, status, "shut.html", denial{RefusalOf(why), errors.Is(why, ErrNotOpen), errors.Is(why, ErrNoKey)})
}

func (r Route) Serve(w http.ResponseWriter, v *Request) error {
	if !v.IsGM() && !r.ForPlayers {
		return command.OnlyGM("this page")
	}
	name := r.template
	data, err := r.show(v)
	if errors.Is(err, ErrNoCampaign) && r.title != "" {
		http.Redirect(w, v.Request, v.Base+"/", http.StatusSeeOther)
		return nil
	} else if err != nil && v.Context().Err() != nil {
		return err
	} else if err != nil {
		// The request itself went well, and a browser would log any other status as an error.
		name, data = "refusal", plainRefusal(err)
	}
	if r.title == "" {
		return writeHTML(w, http.StatusOK, name, data)
	}
	page, err := r.layout(v)
	if err != nil {
		return err
	}
	if page.Main, err = render(name, data); err != nil {
		return err
	}
	return writeHTML(w, http.StatusOK, "layout.html", page)
}

func (r Route) layout(v *Request) (layout, error) {
	name, served := strings.TrimSuffix(r.template, ".html"), v.Server.Served()
	page := layout{
		Title: r.title, Name: name, Base: v.Base, Feed: cmp.Or(r.feed, TopBarFeed),
		Styles: existing("static/" + name + ".css"), Scripts: existing("static/" + name + ".js"),
		CampaignID: served.ID, Player: string(v.Player), Sample: v.IsGM() && served.Sample,
	}
	var err error
	page.TopBar, err = read(v, func(r Moment) (*topBar, error) { return topBarOf(r, v.Role) })
	if errors.Is(err, ErrNoCampaign) {
		return page, nil
	}
	page.Notices = v.notices()
	page.Links = []link{{"Me", v.Base, v.URL.Path == PlayerBase}}
	if v.IsGM() {
		page.Links, page.OpeningNews = []link{{"Table", "/", v.URL.Path == "/"}}, served.News
		page.Campaign, page.PlayedLater = v.campaignNames()
	}
	for _, other := range Routes {
		path := strings.TrimPrefix(other.Pattern, "GET ")
		switch to := (link{other.title, path, strings.HasPrefix(v.URL.Path+"/", path+"/")}); {
		case other.isTool && v.IsGM():
			page.Tools = append(page.Tools, to)
		case (other.inMenu || other.isTool) && (v.IsGM() || other.ForPlayers):
			page.Links = append(page.Links, to)
		}
	}
	return page, err
}

func existing(asset string) []string {
	found, _ := fs.Glob(assets, asset)
	return found
}

// Home is where every link leads.
func Home(w http.ResponseWriter, v *Request) error {
	if !v.IsGM() {
		http.Redirect(w, v.Request, PlayerBase, http.StatusSeeOther)
		return nil
	}
	if _, err := v.Campaign(); err != nil {
		return startPage.Serve(w, v)
	}
	return tablePage.Serve(w, v)
}
