package site_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed"
	"golang.org/x/net/html"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

const drafts = "../../../examples/house-rules/designer-drafts.toml"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(name string) *ruleset.Book {
	return must(ruleset.Load(name, nil, files.Folder("").FindRules))
}

func siteOf(t *testing.T, name string) site.Site {
	return must(site.New(t.Context(), load(name)))
}

func fileOf(made site.Site, name string) string {
	if i := slices.Index(made.Names(), name); i >= 0 {
		return string(made[i].Content)
	}
	return ""
}

func put(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func write(t *testing.T, made site.Site, folder string) {
	t.Helper()
	if err := made.Write(folder); err != nil {
		t.Fatal(err)
	}
}

func feedOf(made site.Site) *gofeed.Feed {
	return must(gofeed.NewParser().ParseString(fileOf(made, "feed.xml")))
}

// checkLinks follows every link of the pages and the feed, and looks for anything that could run or be fetched.
func checkLinks(t *testing.T, made site.Site) {
	t.Helper()
	places, links := map[string]bool{}, map[string]string{}
	for _, file := range made {
		if places[file.Name] = true; filepath.Ext(file.Name) != ".html" {
			continue
		}
		for node := range must(html.Parse(bytes.NewReader(file.Content))).Descendants() {
			if node.Type == html.ElementNode && slices.Contains([]string{"script", "img", "iframe", "style", "form"}, node.Data) {
				t.Errorf("%s has <%s>", file.Name, node.Data)
			}
			for _, attribute := range node.Attr {
				switch key, value := attribute.Key, attribute.Val; {
				case key == "src" || strings.HasPrefix(key, "on") || (key == "id" && places[file.Name+"#"+value]):
					t.Errorf("%s has %s=%q, or has it twice", file.Name, key, value)
				case key == "id":
					places[file.Name+"#"+value] = true
				case key == "href" && strings.HasPrefix(value, "#"):
					links[file.Name+value] = file.Name
				case key == "href" && (node.Data != "a" || !strings.HasPrefix(value, "https://")):
					links[must(url.PathUnescape(value))] = file.Name
				}
			}
		}
	}
	const home = "https://example.com/games/ours/"
	for _, item := range feedOf(made).Items {
		links[strings.TrimPrefix(must(must(url.Parse(home+"feed.xml")).Parse(item.Link)).String(), home)] = "feed.xml"
	}
	if links["style.css"] == "" || links["decisions.html"] == "" {
		t.Errorf("the links are only %v", links)
	}
	for link, from := range links {
		if !places[link] {
			t.Errorf("%s links to %q, which is not there", from, link)
		}
	}
}

var adoptCommand = regexp.MustCompile(`recoup (?:adopt|new) ([^<\s]+)`)

// checkCommands opens all the rules that the pages tell a reader to play, in a folder that has the site's files.
func checkCommands(t *testing.T, made site.Site, folder string) {
	t.Helper()
	var names []string
	for _, file := range made {
		for _, command := range adoptCommand.FindAllStringSubmatch(string(file.Content), -1) {
			names = append(names, html.UnescapeString(command[1]))
		}
	}
	if len(names) == 0 {
		t.Error("no page says how to play the rules")
	}
	for _, name := range slices.Compact(names) {
		if _, err := ruleset.Load(name, nil, files.Folder(folder).FindRules); err != nil {
			t.Errorf("adopt %s: %v", name, err)
		}
	}
}

func TestEveryBuiltInRulesetMakesAWholeSite(t *testing.T) {
	for _, name := range append([]string{drafts}, builtin.Names...) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			book, made := load(name), siteOf(t, name)
			checkLinks(t, made)
			if page := fileOf(made, "changes.html") + fileOf(made, "decisions.html"); strings.Contains(page, "Not all of it is charted") {
				t.Errorf("a chart is missing: %.200s", page[strings.Index(page, "Not all of it"):])
			}
			want := max(len(book.Lineage[0].Versions), 1)
			for _, origin := range book.Lineage {
				want += len(origin.Decisions)
			}
			feed, ids := feedOf(made), map[string]bool{}
			for _, item := range feed.Items {
				if ids[item.GUID] = true; item.Title == "" || item.UpdatedParsed == nil || item.UpdatedParsed.After(*feed.UpdatedParsed) {
					t.Errorf("an entry is %+v", item)
				}
			}
			if feed.FeedType != "atom" || len(feed.Authors) != 1 || len(ids) != want || len(feed.Items) != want {
				t.Errorf("the %s feed has %d entries with %d ids, not %d", feed.FeedType, len(feed.Items), len(ids), want)
			}
			folder := t.TempDir()
			write(t, made, folder)
			saved := ruleset.File{Name: filepath.Join(folder, made[len(made)-1].Name)}
			if strings.Contains(string(made[len(made)-1].Content), "[version.") {
				saved.Version = book.Text[0].Version
			}
			if differences := ruletext.Differences(book, load(saved.Reference()), ruletext.GM); len(differences) > 0 {
				t.Errorf("the site's file plays differently: %v", differences)
			}
			checkCommands(t, made, folder)
		})
	}
}

func TestAChangeIsCharted(t *testing.T) {
	made := siteOf(t, drafts)
	for name, wanted := range map[string][]string{
		"index.html":         {"Embers, beta draft", "recoup adopt designer-drafts.toml@beta"},
		"version-alpha.html": {"not the version in play", "recoup adopt designer-drafts.toml@alpha"},
		"changes.html":       {"Power points, asleep", "From 0 of 40 to full", "after, <b>10 h</b>", "Large pools took days to fill."},
		"decisions.html":     {"Power points, meditating", "recoup adopt designer-drafts.toml@beta&#43;meditation"},
	} {
		for _, words := range wanted {
			if !strings.Contains(fileOf(made, name), words) {
				t.Errorf("%s lacks %q", name, words)
			}
		}
	}
	var dates []string
	for _, item := range feedOf(made).Items {
		dates = append(dates, item.Updated[:10])
	}
	if want := []string{"2025-05-03", "2025-04-12", "2025-04-12", "2025-01-01", "2000-01-01"}; !slices.Equal(dates, want) {
		t.Errorf("the feed's dates are %v", dates)
	}
}

func TestEachDecisionShowsItsOwnChange(t *testing.T) {
	accepted := must(edit.Accept(load(drafts).Text[0], edit.Verdict{ID: "faster-hits", Date: "2026"}, "gamma", nil))
	made := siteOf(t, put(t, filepath.Join(t.TempDir(), "a.toml"), accepted))
	for _, words := range []string{"Hits, asleep, resting or meditating", "From 30 of 60 to full", "adopt a.toml@gamma&#43;meditation"} {
		if !strings.Contains(fileOf(made, "decisions.html"), words) {
			t.Errorf("decisions.html lacks %q", words)
		}
	}
	if page := fileOf(made, "decisions.html"); strings.Index(page, `id="faster-hits"`) > strings.Index(page, `id="share-of-pool"`) {
		t.Error("the latest decision is not first")
	}
	for _, name := range []string{"index.html", "changes.html", "feed.xml"} {
		if count := strings.Count(fileOf(made, name), "twice as fast"); count > 1 {
			t.Errorf("%s has the proposal's summary %d times", name, count)
		}
	}
	entries := map[string]string{}
	for _, item := range feedOf(made).Items {
		entries[item.Link] = item.Description
	}
	for link, words := range map[string]string{
		"changes.html#version-gamma": "from “1 per hour” to “2 per hour”",
		"decisions.html#faster-hits": "from “1 per hour” to “2 per hour”",
		"decisions.html#meditation":  "lying down.</p><p>This changes power points while meditating from “nothing” to “10%",
	} {
		if !strings.Contains(entries[link], words) {
			t.Errorf("the entry for %s is %q", link, entries[link])
		}
	}
}

func TestTheSiteIsTheSameEachTimeAndInTheZip(t *testing.T) {
	made, folder := siteOf(t, "rmu"), t.TempDir()
	archive := must(made.Zip())
	if !bytes.Equal(archive, must(siteOf(t, "rmu").Zip())) {
		t.Error("two runs differ")
	}
	write(t, made, folder)
	zipped, written := must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))), must(os.ReadDir(folder))
	for _, entry := range written {
		if !bytes.Equal(must(fs.ReadFile(zipped, entry.Name())), must(os.ReadFile(filepath.Join(folder, entry.Name())))) {
			t.Errorf("%s differs in the zip", entry.Name())
		}
	}
	if len(written) != len(zipped.File) {
		t.Errorf("%d files were written, and %d zipped", len(written), len(zipped.File))
	}
}

func TestARulesetsTextStaysText(t *testing.T) {
	const markup = `</title></svg><script>alert(1)</script><img src=x onerror='alert(2)'>]]>&amp;`
	text := strings.ReplaceAll(`format = 1
id = "X"
extends = "rm2"
name = "X"
source = "X"
pool.pp.label = "X"
version.one = {name = "X", summary = "X", date = "2025-02-28", rule.hits-rest = {amount = "9", why = "X", assumed = "X"}}
version.two.rule.pp-sleep.amount = "1"
decision.d = {topic = "X", status = "proposed", summary = "X", reason = "X", link = "https://example.com/\"><script>alert(1)</script>"}
`, "X", markup)
	made := siteOf(t, put(t, filepath.Join(t.TempDir(), "a #1 'b' 50%.toml"), text))
	checkLinks(t, made)
	if feed := feedOf(made); len(feed.Items) != 3 || !strings.Contains(fileOf(made, "feed.xml"), "<title>Proposed: &lt;/title&gt;") {
		t.Errorf("the feed is %s", fileOf(made, "feed.xml"))
	}
	for _, item := range feedOf(made).Items {
		if strings.Contains(item.Description, "<script") {
			t.Errorf("an entry's summary is %s", item.Description)
		}
	}
	if !strings.Contains(fileOf(made, "decisions.html"), "&lt;script&gt;alert(1)") || fileOf(made, "a-1-b-50.toml") != text {
		t.Errorf("the text is lost from %v", made.Names())
	}

	scripted := put(t, filepath.Join(t.TempDir(), "a.toml"), strings.Replace(text, "https://example.com/", "javascript:alert(3)//", 1))
	if _, err := ruleset.Load(scripted, nil, files.Folder("").FindRules); err == nil {
		t.Error("a script passes for a link")
	}
	book := load("rmu")
	book.Lineage[0].Decisions[0].Link = "javascript:alert(3)"
	if page := fileOf(must(site.New(t.Context(), book)), "decisions.html"); strings.Contains(page, "javascript:") {
		t.Error("a page would pass on a script")
	}
}

func TestExtendedFilesComeAlongWithoutTheirFolders(t *testing.T) {
	home, folder := t.TempDir(), t.TempDir()
	base := put(t, filepath.Join(home, "private", "house.toml"), string(must(os.ReadFile(drafts))))
	own := put(t, filepath.Join(home, "house.toml"), "format = 1\nextends = '"+base+"@alpha' # the first\n[rule.hits-rest]\namount = 5\n")
	made := siteOf(t, own)
	checkLinks(t, made)
	for _, file := range made {
		if bytes.Contains(file.Content, []byte("private")) {
			t.Errorf("%s names a folder", file.Name)
		}
	}
	write(t, made, folder)
	if differences := ruletext.Differences(load(own), load(filepath.Join(folder, "house.toml")), ruletext.GM); len(differences) > 0 {
		t.Errorf("the site's files play differently: %v", differences)
	}
}

func contentsOf(folder string) map[string]string {
	all := map[string]string{}
	for _, entry := range must(os.ReadDir(folder)) {
		all[entry.Name()] = string(must(os.ReadFile(filepath.Join(folder, entry.Name()))))
	}
	return all
}

func TestOnlyItsOwnFilesAreReplaced(t *testing.T) {
	first := site.Site{
		{Name: "index.html", Content: []byte("1")}, {Name: "version-a.html"}, {Name: "house.toml", Content: []byte("mine")},
	}
	second := site.Site{{Name: "new.html"}, {Name: "index.html", Content: []byte("2")}}
	refused := func(made site.Site, folder string) {
		t.Helper()
		before := contentsOf(folder)
		err := made.Write(folder)
		if err == nil || usererror.From(err).Code != usererror.Conflict || !reflect.DeepEqual(before, contentsOf(folder)) {
			t.Errorf("writing gave %v, and left %v", err, contentsOf(folder))
		}
	}
	for _, name := range []string{"index.html", ".recoup-published"} {
		refused(second, filepath.Dir(put(t, filepath.Join(t.TempDir(), name), "another's")))
	}

	folder := filepath.Dir(put(t, filepath.Join(t.TempDir(), "house.toml"), "mine"))
	write(t, first, folder)
	refused(site.Site{{Name: "house.toml", Content: []byte("other rules")}}, folder)
	write(t, second, folder)
	now := contentsOf(folder)
	if _, stale := now["version-a.html"]; stale || now["index.html"] != "2" || now["house.toml"] != "mine" {
		t.Errorf("the folder holds %v", now)
	}
	put(t, filepath.Join(folder, "index.html"), "edited by hand")
	refused(first, folder)
}

func TestAVersionIsNewsAgainWhenMoreLandsInIt(t *testing.T) {
	file, last := load(drafts).Text[0], ""
	for _, id := range []string{"faster-hits", "meditation"} {
		file.Text = must(edit.Accept(file, edit.Verdict{ID: id, Date: "2026-03-04"}, "gamma", nil))
		first := feedOf(siteOf(t, put(t, filepath.Join(t.TempDir(), "a.toml"), file.Text))).Items[0]
		if first.Link != "changes.html#version-gamma" || first.Updated <= last || !strings.HasPrefix(first.Updated, "2026-03-04") {
			t.Errorf("after %s, which followed %q, the feed starts with %s of %s", id, last, first.Link, first.Updated)
		}
		last = first.Updated
	}
}

func TestWhatWasRejectedIsNotToldAsDone(t *testing.T) {
	text := "format = 1\nextends = 'rm2'\ncondition.inn = {}\nrule.hits-rest.amount = 'if(inn, 1, 2)'\n" +
		"decision.no = {topic = 'hits', status = 'rejected', summary = 'No.', change.rule.hits-rest.amount = 9}\n"
	made := siteOf(t, put(t, filepath.Join(t.TempDir(), "a.toml"), text))
	if page := fileOf(made, "decisions.html"); !strings.Contains(page, "As proposed:</b> 9 per hour") || strings.Contains(page, "After:") {
		t.Errorf("decisions.html is %s", page)
	}
	if !strings.Contains(fileOf(made, "feed.xml"), "not part of the rules") {
		t.Error("the feed tells it as done")
	}
	if page := fileOf(made, "index.html"); strings.Contains(page, "if(0") || !strings.Contains(page, "(2 per hour asleep)") {
		t.Error("the worked example shows its arithmetic")
	}
}

func TestTheNewerOfTwoVersionsOfOneDayComesFirst(t *testing.T) {
	file := load(drafts).Text[0]
	for _, step := range [][2]string{{"faster-hits", "gamma"}, {"meditation", "delta"}} {
		file.Text = must(edit.Accept(file, edit.Verdict{ID: step[0], Date: "2026-03-04", Reason: "It <played> well."}, step[1], nil))
	}
	made := siteOf(t, put(t, filepath.Join(t.TempDir(), "a.toml"), file.Text))
	if items := feedOf(made).Items; items[0].Link != "changes.html#version-delta" || items[0].Updated <= items[1].Updated {
		t.Errorf("the feed starts with %s of %s, and then %s", items[0].Link, items[0].Updated, items[1].Updated)
	}
	for _, name := range []string{"changes.html", "decisions.html"} {
		if !strings.Contains(fileOf(made, name), "It &lt;played&gt; well.") {
			t.Errorf("%s lacks the verdict", name)
		}
	}
}

func TestAPoolThatRecoversAsBeforeIsNotCharted(t *testing.T) {
	text := "format = 1\nextends = 'rm2'\nrest.air = {during = ['sleep'], length = '6h', do = [{tell = 'breathes'}]}\n" +
		"[rule.pp-sleep]\npool = 'pp'\nduring = ['sleep']\namount = 'max / 10'\nper = '1h'\npay = 'smooth'\n"
	page := fileOf(siteOf(t, put(t, filepath.Join(t.TempDir(), "a.toml"), text)), "changes.html")
	if strings.Contains(page, "Hits, asleep") || !strings.Contains(page, "Power points, asleep") {
		t.Errorf("changes.html is %s", page)
	}
}
