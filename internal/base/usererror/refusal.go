// Package usererror is the error that a user can mend: one line with a cause and a code.
package usererror

import (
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
}

func (e *Error) Error() string { return e.Message }

func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// From gives any error a code, keeping the whole of its wrapped message.
func From(err error) *Error {
	code := Failed
	if known, ok := errors.AsType[*Error](err); ok {
		code = known.Code
	}
	return &Error{Code: code, Message: err.Error()}
}
