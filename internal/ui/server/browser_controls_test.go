package server_test

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// These find and work the parts of the GM's screen. A selector that ends in a space can have another added to it.

// hasTheTurn is the row of whoever's turn it is.
const hasTheTurn = "#roster > [aria-current]"

// cardOf is a row in a fight, and a card between fights.
func cardOf(name string) string { return `#roster > [aria-label="` + name + `"] ` }

func boxOf(name string) string { return cardOf(name) + "[name=blow]" }

// tagOf is the condition whose full text holds these words.
func tagOf(name, words string) string { return cardOf(name) + `.tag[title*="` + words + `"]` }

func promptOf(name string) string { return `#pending [aria-label^="` + name + `: "] ` }

func rollOf(name string) string { return `.roll input[aria-label="` + name + `"]` }

// showDetails brings someone into the side pane.
func showDetails(gm *browser.Page, name string) {
	gm.Click(cardOf(name)+".name", "")
	gm.See("#details:not([inert]) #character h2", name)
}

// showAdding opens one of the forms under Add: "Character", "Foes", "Healing" or "Import".
func showAdding(gm *browser.Page, what string) {
	gm.Click("#add, #add-someone", "")
	gm.Wait(`document.getElementById("details").contains(document.activeElement)`)
	if gm.Eval(`document.querySelector(".segments [aria-pressed=true]").textContent`) != what {
		gm.Click(".segments button", what)
	}
	gm.See(`#details:not([inert]) .segments [aria-pressed="true"]`, what)
}

// passTime leaves everyone doing what they are doing.
func passTime(gm *browser.Page, length string) {
	gm.Click("#pass-time", "")
	gm.Click("#passing-keep", "")
	gm.Type("#passing-for", length+"\r")
}

func openNight(gm *browser.Page)   { gm.Click(`#situation [data-open="/table/night"]`, "") }
func openJourney(gm *browser.Page) { gm.Click(`#situation [data-open="/table/journey"]`, "") }

func openInitiative(gm *browser.Page) {
	gm.Click(`#situation [data-open="/table/initiative"]`, "")
	gm.See("#rolls", "")
}

// openTotals sets the dialog for initiative to take totals, and to roll for nobody.
func openTotals(gm *browser.Page) {
	openInitiative(gm)
	gm.Click("#as-totals", "")
	for gm.Eval(`document.querySelector("#rolls [type=checkbox]:checked")`) != "null" {
		gm.Click("#rolls [type=checkbox]:checked", "")
	}
}

// turnOrder is an expression for the rows that have an initiative, as in "Aria 45, Brann 37".
const turnOrder = `[...document.querySelectorAll("#roster .init")].filter(init => /\d/.test(init.textContent))
	.map(init => init.parentElement.ariaLabel + " " + init.lastChild.data).join(", ")`

func orderIs(gm *browser.Page, order string) { gm.Wait(fmt.Sprintf("%s === %q", turnOrder, order)) }
