package pages

import (
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// route is a page or, with no title, a fragment of one.
type route struct {
	// pattern is as for http.ServeMux: "GET /rules".
	pattern string
	// template is a file in pages, such as "rules.html", or a name that one of them defines.
	template string
	title    string
	// place orders the navigation, from the table at 10 to the players at 90; 0 keeps a page out of it.
	place int
	// forPlayers lets players in as well. What show gives them must hold no secret.
	forPlayers bool
	// feed names what keeps the page up to date, if that is more than the topBar.
	feed string
	// show gives the template's data. Its error is shown instead.
	show func(*Request) (any, error)
}

var routes []route

// addRoute is for init functions.
func addRoute(r route) { routes = append(routes, r) }

func (r route) path() string {
	_, path, _ := strings.Cut(r.pattern, " ")
	return strings.TrimSuffix(path, "{$}")
}

// layout is what surrounds a page.
type layout struct {
	Title, Name, Base, Feed string
	CampaignID              string
	Player                  string
	Links                   []link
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

// Routes gives each page's pattern, as for http.ServeMux, with what serves it.
func Routes() map[string]func(http.ResponseWriter, *Request) error {
	all := map[string]func(http.ResponseWriter, *Request) error{}
	for _, r := range routes {
		all[r.pattern] = r.serve
	}
	return all
}

var Static = http.FileServerFS(assets)

type shut struct {
	*usererror.Error
	// Waiting is true of a good link to a campaign that is not open.
	Waiting bool
	// NoKey is true if the page's script may be able to get in.
	NoKey bool
}

// WriteDenied is the page for one who may not come in.
func WriteDenied(w http.ResponseWriter, status int, why error) error {
	return writeHTML(w, status, "shut.html", shut{RefusalOf(why), errors.Is(why, ErrNotOpen), errors.Is(why, ErrNoKey)})
}

func (r route) serve(w http.ResponseWriter, v *Request) error {
	if !v.IsGM() && !r.forPlayers {
		return command.OnlyGM("this page")
	}
	name := r.template
	data, err := r.show(v)
	if errors.Is(err, ErrNoCampaign) && r.title != "" {
		http.Redirect(w, v.Request, v.Base+"/", http.StatusSeeOther)
		return nil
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

func (r route) layout(v *Request) (layout, error) {
	name := strings.TrimSuffix(r.template, ".html")
	page := layout{
		Title: r.title, Name: name, Base: v.Base, Feed: cmp.Or(r.feed, TopBarFeed),
		Styles: existing("static/" + name + ".css"), Scripts: existing("static/" + name + ".js"),
		CampaignID: v.Server.Served().ID, Player: string(v.Player), Sample: v.IsGM() && v.Server.Served().Sample,
	}
	var err error
	page.TopBar, err = read(v, func(r Moment) (*topBar, error) { return topBarOf(r, v.Role) })
	if errors.Is(err, ErrNoCampaign) {
		return page, nil
	}
	page.Notices = v.notices()
	page.Campaign, page.PlayedLater = v.campaignNames()
	if v.IsGM() {
		page.OpeningNews = v.Server.Served().News
	}
	page.Links = []link{{"Table", "/", v.URL.Path == "/"}}
	if !v.IsGM() {
		page.Links = []link{{"Me", v.Base, v.URL.Path == PlayerBase}}
	}
	for _, other := range slices.SortedStableFunc(slices.Values(routes), func(a, b route) int { return a.place - b.place }) {
		if other.place > 0 && (v.IsGM() || other.forPlayers) {
			page.Links = append(page.Links, link{other.title, other.path(), strings.HasPrefix(v.URL.Path+"/", other.path()+"/")})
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
		return startPage.serve(w, v)
	}
	return tablePage.serve(w, v)
}

// RoutesForPlayers gives the method and path of every page and fragment, with whether players may have it.
func RoutesForPlayers() map[[2]string]bool {
	all := map[[2]string]bool{}
	for _, r := range routes {
		method, _, _ := strings.Cut(r.pattern, " ")
		all[[2]string{method, r.path()}] = r.forPlayers
	}
	return all
}
