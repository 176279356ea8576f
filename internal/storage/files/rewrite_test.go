//go:build unix

package files

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func (f Folder) wantText(t *testing.T, name, want string) {
	t.Helper()
	if got, err := f.Read(name); string(got) != want || err != nil {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	for _, mode := range []os.FileMode{0o600, 0o664, 0o666, 0o755} {
		f := Folder(t.TempDir())
		must(t, f.Create("a", []byte("old")), os.Chmod(f.Path("a"), mode), f.Rewrite("a", "old", "new"))
		if info, err := os.Stat(f.Path("a")); err != nil || info.Mode() != mode {
			t.Errorf("%v became %v, %v", mode, info.Mode(), err)
		}
	}
}

func TestAReplacedFileKeepsItsLinks(t *testing.T) {
	for _, link := range []func(file, name string) error{os.Symlink, os.Link} {
		f := Folder(t.TempDir())
		must(t, f.Create("a", []byte("the old text")), link(f.Path("a"), f.Path("b")), f.Replace("b", []byte("new")))
		f.wantText(t, "a", "new")
		must(t, f.Replace("a", []byte("newer")))
		f.wantText(t, "b", "newer")
		if entries, _ := os.ReadDir(string(f)); len(entries) != 2 {
			t.Errorf("the folder holds %v", entries)
		}
	}
}

func TestALinkToNothingIsNotReplaced(t *testing.T) {
	f := Folder(t.TempDir())
	must(t, os.Symlink("unplugged/a", f.Path("b")))
	if err := f.Replace("b", nil); err == nil {
		t.Error("it was replaced")
	}
}

func TestASaveSinceTheFileWasReadIsKept(t *testing.T) {
	f := Folder(t.TempDir())
	must(t, f.Create("a", []byte("the editor's")))
	if err := f.Rewrite("a", "old", "new"); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	f.wantText(t, "a", "the editor's")
}

func TestASaveWhileTheDraftIsWrittenIsKept(t *testing.T) {
	f := Folder(t.TempDir())
	must(t, f.Create("a", []byte("the editor's")))
	if err := f.replace("a", []byte("new"), []byte("old")); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	f.wantText(t, "a", "the editor's")
}
