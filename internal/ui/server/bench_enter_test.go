package server_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

var programs = flag.String("programs", "", "an earlier build of recoup and this one, as OLD,NEW, for BenchmarkEnterToScreen")

// watchEnter times each Enter until the first frame with the new number has been made, and until the first with it as saved.
// It knows only what every release's table has: an element named for its character, with a field that must be filled.
const watchEnter = `(row => {
	let pressed, before, shown;
	const hits = () => row.querySelector(".points b").textContent;
	const nextFrame = () => new Promise(resolve => requestAnimationFrame(() => {
		const channel = new MessageChannel();
		channel.port1.onmessage = () => resolve(performance.now());
		channel.port2.postMessage(0);
	}));
	addEventListener("keydown", ({key, timeStamp}) => {
		if (key === "Enter") [pressed, before, shown, window.timed] = [timeStamp, hits(), null, null];
	}, true);
	new MutationObserver(async () => {
		const began = pressed, saved = hits() !== before;
		if (began && (saved || row.querySelector("[data-unsaved]"))) shown ??= nextFrame();
		if (!began || !saved) return;
		pressed = 0;
		window.timed = (await Promise.all([shown, nextFrame()])).map(at => at - began);
	}).observe(row, {subtree: true, childList: true, characterData: true, attributeFilter: ["data-unsaved"]});
})(document.querySelector('article[aria-label="Orc-4"]'))`

// BenchmarkEnterToScreen types a blow for one of twelve foes, in a fight with six characters, into two builds in turn.
func BenchmarkEnterToScreen(b *testing.B) {
	builds := strings.Split(*programs, ",")
	if len(builds) != 2 {
		b.Skip("it needs -programs OLD,NEW")
	}
	for game, lines := range map[string][]string{
		"rolemaster": {"new rmss-book", "add Hero hits=40/60 pp=5/20 co_bonus=4 co_stat=70 realm_bonus=3 --count 6"},
		"fifth":      {"new 5e@2024", "add Hero hits=40/60 level=5 slot1=4 slot2=3 --count 6"},
	} {
		b.Run(game, func(b *testing.B) {
			var pages [2]*browser.Page
			for i, build := range builds {
				fight := []string{"add Orc hits=90000 --monster --count 12", "initiative everyone 2d10"}
				pages[i] = browser.ServeProgram(b, build, slices.Concat(lines, fight)...).GM()
				pages[i].Eval(watchEnter)
			}
			var onScreen, asSaved [2][]float64
			for b.Loop() {
				for i, page := range pages {
					shown, saved := timeOneBlow(page)
					onScreen[i], asSaved[i] = append(onScreen[i], shown), append(asSaved[i], saved)
				}
			}
			median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
			b.ReportMetric(0, "ns/op")
			for i, build := range []string{"old", "new"} {
				b.ReportMetric(median(asSaved[i]), fmt.Sprint(build, "-saved-ms"))
				b.ReportMetric(median(onScreen[i]), fmt.Sprint(build, "-screen-ms"))
			}
			b.ReportMetric(median(onScreen[1])/median(onScreen[0]), "screen-ratio")
			b.ReportMetric(median(asSaved[1])/median(asSaved[0]), "saved-ratio")
		})
	}
}

func timeOneBlow(page *browser.Page) (onScreen, asSaved float64) {
	// A person takes a moment between keys, and between blows. Asking the page meanwhile would slow it.
	const aMoment = 150 * time.Millisecond
	page.Eval(`document.querySelector('article[aria-label="Orc-4"] input[required]').focus()`)
	page.Press("7")
	// At a steady pace, Enter would keep falling at one point between two frames, which favours one build or the other.
	time.Sleep(aMoment + rand.N(time.Second/60))
	page.Press("\r")
	time.Sleep(aMoment)
	page.Wait("window.timed")
	shown, saved, _ := strings.Cut(page.Eval("window.timed"), ",")
	return must(strconv.ParseFloat(shown, 64)), must(strconv.ParseFloat(saved, 64))
}
