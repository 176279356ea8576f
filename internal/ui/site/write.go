package site

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// The manifest has a checksum for each file that was written, so that a later run replaces those and no others.
const (
	manifestName = ".recoup-published"
	manifestHead = "# Written by recoup rules publish, which replaces only the files below, and only if nobody has changed them.\n"
)

// manifest is a list of stamps.
type manifest []string

func (f File) stamp() string { return fmt.Sprintf("%x  %s", sha256.Sum256(f.Content), f.Name) }

func (m manifest) content() []byte { return []byte(manifestHead + strings.Join(m, "\n") + "\n") }

// Names lists the site's files.
func (s Site) Names() []string { return lists.Map(s, func(file File) string { return file.Name }) }

// Zip holds what Write would put into an empty folder.
func (s Site) Zip() ([]byte, error) {
	stamps := manifest(lists.Map(s, File.stamp))
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, file := range append(slices.Clone(s), File{manifestName, stamps.content()}) {
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 12, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		w, err := writer.CreateHeader(header)
		if err == nil {
			_, err = w.Write(file.Content)
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// Publish writes a book's site into a folder. A house file with no id first gets one, so that its feed outlasts later edits.
func Publish(ctx context.Context, book *ruleset.Book, folder string) (Site, error) {
	made, err := New(ctx, book)
	if err != nil {
		return nil, err
	}
	if own := book.Text[0]; own.Path != "" && book.Lineage[0].ID == "" {
		// A file that cannot be written can still be published, and has the same id for as long as it stays the same.
		_ = files.Folder("").Rewrite(own.Path, own.Text, identified(own))
	}
	return made, made.Write(folder)
}

// Write brings a folder up to date, and makes it if need be. If another's file is in the way, it writes nothing.
func (s Site) Write(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return usererror.New(usererror.Conflict, "%q is a file: name a folder for the site first, as in rules publish site house.toml",
			path)
	}
	earlier, err := readManifest(path)
	if err != nil {
		return err
	}
	due, stamps, err := s.plan(path, earlier)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return files.Refuse("make", path, err)
	}
	// With both lists on the disk, a run that is cut short leaves no file that the next takes for another's.
	folder := files.Folder(path)
	for _, file := range append(Site{{manifestName, slices.Concat(earlier, stamps).content()}}, due...) {
		if err := folder.Replace(file.Name, file.Content); err != nil {
			return err
		}
	}
	if err := s.removeStale(path, earlier); err != nil {
		return err
	}
	return folder.Replace(manifestName, stamps.content())
}

// plan gives the files to write, and the manifest for afterwards.
func (s Site) plan(folder string, earlier manifest) (due Site, stamps manifest, err error) {
	for _, file := range s {
		found, exists, err := read(folder, file.Name)
		ours, same := slices.Contains(earlier, found.stamp()), exists && bytes.Equal(found.Content, file.Content)
		switch {
		case err != nil:
			return nil, nil, err
		case same && !ours:
			// It may be the designer's own file, which must never come to count as written here.
			continue
		case exists && !ours:
			return nil, nil, inTheWay(folder, file.Name)
		case !same:
			due = append(due, file)
		}
		stamps = append(stamps, file.stamp())
	}
	return due, stamps, nil
}

// removeStale takes away the pages of versions that are no more. A ruleset's file stays, since a campaign may have adopted it.
func (s Site) removeStale(folder string, earlier manifest) error {
	for _, stamp := range earlier {
		_, name, _ := strings.Cut(stamp, "  ")
		if name != filepath.Base(name) || filepath.Ext(name) != ".html" || slices.Contains(s.Names(), name) {
			continue
		}
		if found, exists, _ := read(folder, name); exists && found.stamp() == stamp {
			if err := os.Remove(filepath.Join(folder, name)); err != nil {
				return files.Refuse("remove", filepath.Join(folder, name), err)
			}
		}
	}
	return nil
}

func readManifest(folder string) (manifest, error) {
	found, exists, err := read(folder, manifestName)
	if err != nil || !exists {
		return nil, err
	}
	stamps, ours := strings.CutPrefix(string(found.Content), manifestHead)
	if !ours {
		return nil, inTheWay(folder, manifestName)
	}
	return strings.Split(strings.TrimSpace(stamps), "\n"), nil
}

// read refuses a link, through which a write would reach some other file.
func read(folder, name string) (file File, exists bool, err error) {
	path := filepath.Join(folder, name)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return File{}, false, nil
	case err != nil:
		return File{}, false, files.Refuse("read", path, err)
	case !info.Mode().IsRegular():
		return File{}, false, inTheWay(folder, name)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return File{}, false, files.Refuse("read", path, err)
	}
	return File{name, content}, true, nil
}

func inTheWay(folder, name string) error {
	return usererror.New(usererror.Conflict,
		"%q was not written by rules publish, or has been changed since, so nothing was written: move it away, or choose another folder",
		filepath.Join(folder, name))
}
