package web

import (
	"cmp"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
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
	// feed names what keeps the page up to date, if that is more than the masthead.
	feed string
	// show gives the template's data. Its error is shown instead, in the terminal's words.
	show func(*visit) (any, error)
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
	Edition                 string
	Links                   []link
	Styles, Scripts         []string
	Sample                  bool
	// Masthead is nil while there is no campaign.
	Masthead *masthead
	Notices  []campaign.Notice
	Main     template.HTML
}

type link struct {
	Title, Path string
	Current     bool
}

func (s *Server) page(r route) http.Handler {
	return s.seated(func(w http.ResponseWriter, v *visit) error { return r.serve(w, v) })
}

func (r route) serve(w http.ResponseWriter, v *visit) error {
	if v.player != "" && !r.forPlayers {
		return campaign.OnlyGM("this page")
	}
	name := r.template
	data, err := r.show(v)
	if errors.Is(err, errNoCampaign) && r.title != "" {
		http.Redirect(w, v.Request, "/", http.StatusSeeOther)
		return nil
	} else if err != nil {
		// The request itself went well, and a browser would log any other status as an error.
		name, data = "refusal", refusalOf(err)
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

func (r route) layout(v *visit) (layout, error) {
	name := strings.TrimSuffix(r.template, ".html")
	page := layout{
		Title: r.title, Name: name, Feed: cmp.Or(r.feed, mastheadFeed),
		Styles: existing("static/" + name + ".css"), Scripts: existing("static/" + name + ".js"),
		Edition: v.server.shelf.edition(), Sample: v.player == "" && v.server.shelf.isSample(),
	}
	err := v.read(func(reading *campaign.Reading) (err error) {
		page.Masthead, err = mastheadOf(reading, v.player)
		return err
	})
	if errors.Is(err, errNoCampaign) {
		return page, nil
	}
	page.Notices = v.notices()
	page.Links = []link{{"Table", "/", v.URL.Path == "/"}}
	if v.player != "" {
		page.Base, page.Links = playerBase, []link{{"Me", playerBase, v.URL.Path == playerBase}}
	}
	for _, other := range slices.SortedStableFunc(slices.Values(routes), func(a, b route) int { return a.place - b.place }) {
		if other.place > 0 && (v.player == "" || other.forPlayers) {
			page.Links = append(page.Links, link{other.title, other.path(), strings.HasPrefix(v.URL.Path+"/", other.path()+"/")})
		}
	}
	return page, err
}

func existing(asset string) []string {
	found, _ := fs.Glob(assets, asset)
	return found
}

// home is where every link leads.
func (s *Server) home(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("token") {
		s.join(w, r, r.URL.Query().Get("token"))
		return
	}
	s.seated(func(w http.ResponseWriter, v *visit) error {
		if v.player != "" {
			http.Redirect(w, r, playerBase, http.StatusSeeOther)
			return nil
		}
		if _, err := v.campaign(); err != nil {
			return startPage.serve(w, v)
		}
		return tablePage.serve(w, v)
	}).ServeHTTP(w, r)
}
