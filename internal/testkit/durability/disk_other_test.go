//go:build !linux && !darwin

package durability_test

// limitFileSize has no means here, so package store's test of a full database stands alone.
func limitFileSize(string) {}

// giveUpRoot has nothing to give up here.
func giveUpRoot(string) {}
