package usererror

import (
	"errors"
	"strings"
)

// Advice is a refusal whose mend is put one way to someone who types commands, and another to someone who fills in a form.
type Advice struct {
	Code  Code
	Cause string
	// Typed follows the cause for the first, and Plain, if it is not "", for the second.
	Typed, Plain string
	// Fields are the flags and settings concerned, as they are typed: "--on", "hits=".
	Fields []string
	Fixes  []Fix
}

// Fix is a mend that a button can make, before the command is tried again.
type Fix struct {
	Label string `json:"label"`
	// First is a line to play beforehand, and Flag one to add. One of them is "".
	First string `json:"first,omitempty"`
	Flag  string `json:"flag,omitempty"`
}

func (a *Advice) Error() string { return a.Cause + ": " + a.Typed }
func (a *Advice) Unwrap() error { return &Error{a.Code, a.Error()} }

// Plain is an error's whole message for someone who types no commands.
func Plain(err error) string {
	advice, is := errors.AsType[*Advice](err)
	if !is {
		return err.Error()
	}
	return strings.Replace(err.Error(), advice.Error(), strings.TrimSuffix(advice.Cause+": "+advice.Plain, ": "), 1)
}
