package recoup

import "github.com/recoup-rpg/recoup/internal/base/usererror"

// Error is the type of every error from this package.
type Error struct {
	// Code is one of those in the manual's docs/promises.md, such as "not_found" or "refused".
	Code string
	// Message is one line with the cause and what to do about it. Its wording may change.
	Message string

	cause error
}

func (e *Error) Error() string { return e.Message }

// Unwrap lets [errors.Is] find a cause such as [context.Canceled].
func (e *Error) Unwrap() error { return e.cause }

func public(err error) error {
	if err == nil {
		return nil
	}
	refused := usererror.From(err)
	return &Error{string(refused.Code), refused.Message, err}
}
