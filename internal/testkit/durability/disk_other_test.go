//go:build !linux && !darwin

package durability_test

// limitFileSize has no means here, so package store's test of a full database stands alone.
func limitFileSize(string) {}
