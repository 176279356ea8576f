// Package examples carries the example house rules into the program, whose pages offer them ready-made.
package examples

import "embed"

// HouseRules holds the numbered files of the folder house-rules.
//
//go:embed house-rules/[0-9]*.toml
var HouseRules embed.FS
