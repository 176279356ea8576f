// Package usererror is the error that a user can fix: one line with a cause and a code.
package usererror

import (
	"cmp"
	"errors"
	"fmt"
)

// Code sorts refusals for programs. Codes are promised; messages are not.
type Code string

const (
	Usage          Code = "usage"
	UnknownCommand Code = "unknown_command"
	Invalid        Code = "invalid"
	NotFound       Code = "not_found"
	Refused        Code = "refused"
	NeedsAnyway    Code = "needs_anyway"
	TooLarge       Code = "too_large"
	Unauthorized   Code = "unauthorized"
	Busy           Code = "busy"
	Forbidden      Code = "forbidden"
	Conflict       Code = "conflict"
	BadRules       Code = "bad_rules"
	Storage        Code = "storage"
	Failed         Code = "failed"
)

type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Detail
}

// Detail is what a page needs to point at a mistake and offer a correction.
type Detail struct {
	// Word is what was refused, as it was typed, and Meant is what may have been meant.
	Word  string   `json:"word,omitempty"`
	Meant []string `json:"meant,omitempty"`
}

// DetailOf finds the first Quoted and the Suggestion among a message's arguments. An error among them knows better, if it has a word.
func DetailOf(args ...any) (detail Detail) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case Quoted:
			detail.Word = cmp.Or(detail.Word, arg.word)
		case Suggestion:
			detail.Meant = arg.words
		case error:
			if inner := From(arg).Detail; inner.Word != "" {
				return inner
			}
		}
	}
	return detail
}

func (e *Error) Error() string { return e.Message }

func New(code Code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...), DetailOf(args...)}
}

// From gives any error a code, keeping the whole of its wrapped message.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return &Error{known.Code, err.Error(), known.Detail}
	}
	return &Error{Code: Failed, Message: err.Error()}
}

// FileError says what is wrong with a campaign's file, in parts, so that a caller that works on a copy can name the original.
type FileError struct {
	Path string
	// Fault follows the path, as in "is damaged".
	Fault, Advice string
	// Damaged marks a file that no Recoup could use as it is, unlike one that is locked or too new.
	Damaged bool
}

func (e FileError) Error() string { return fmt.Sprintf("%q %s: %s", e.Path, e.Fault, e.Advice) }
func (e FileError) Unwrap() error { return &Error{Code: Storage, Message: e.Error()} }

// IsDamage reports whether an error says that a file is damaged, empty or no campaign at all.
func IsDamage(err error) bool {
	fault, _ := errors.AsType[FileError](err)
	return fault.Damaged
}
