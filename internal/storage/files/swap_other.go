//go:build !linux && !darwin

package files

import "errors"

func swap(_, _ string) error { return errors.ErrUnsupported }
