package usererror

import (
	"cmp"
	"errors"
)

// Advice is a refusal whose remedy is put one way to someone who types commands, and another to someone who fills in a form.
type Advice struct {
	Code  Code
	Cause string
	// PlainCause, if it is not "", takes the place of a cause that names something by its id.
	PlainCause string
	// Typed follows the cause for the first, and Plain for the second. Either may be "".
	Typed, Plain string
	// Fields are the flags and settings concerned, as they are typed: "--on", "hits=".
	Fields []string
	Fixes  []Fix
	Detail
}

// Fix is a correction that a button can make, before the command is tried again.
type Fix struct {
	Label string `json:"label"`
	// First is a line to play beforehand, and Flag one to add. One of them is "".
	First string `json:"first,omitempty"`
	Flag  string `json:"flag,omitempty"`
}

func (a *Advice) Error() string { return followedBy(a.Cause, a.Typed) }
func (a *Advice) Unwrap() error { return &Error{a.Code, a.Error(), a.Detail} }

func (a *Advice) plain() string { return followedBy(cmp.Or(a.PlainCause, a.Cause), a.Plain) }

func followedBy(cause, advice string) string {
	if advice == "" {
		return cause
	}
	return cause + ": " + advice
}

// OfSetting refuses the value of a setting. It starts with the id for someone who typed that, and with the label for a form.
func OfSetting(id, label string, refusal func(name string) error) error {
	typed := From(refusal(id))
	return &Advice{
		Code: typed.Code, Cause: typed.Message, PlainCause: refusal(label).Error(), Fields: []string{id + "="}, Detail: typed.Detail,
	}
}

// Wrap puts words around an error, in both of its wordings. It keeps the error's code and fields.
func Wrap(before string, err error, after string) error { return wrapped{before, err, after} }

type wrapped struct {
	before string
	err    error
	after  string
}

func (w wrapped) Error() string { return w.before + w.err.Error() + w.after }
func (w wrapped) Unwrap() error { return w.err }
func (w wrapped) plain() string { return w.before + Plain(w.err) + w.after }

type plainError interface {
	error
	plain() string
}

// Plain is an error's message for someone who types no commands.
func Plain(err error) string {
	if worded, is := errors.AsType[plainError](err); is {
		return worded.plain()
	}
	return err.Error()
}
