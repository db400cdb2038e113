package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
)

// ErrConflict says that the file is not the version that an edit began from.
var ErrConflict = errors.New("the file has changed on the disk")

// ErrNotFound says that the folder has no such board of ours.
var ErrNotFound = errors.New("the folder has no such board")

func (f *Folder) change(do func(*os.Root) error) error {
	f.changing.Lock()
	defer f.changing.Unlock()
	defer f.noteOwnChange()
	err := f.inside(do)
	if errors.Is(err, fs.ErrPermission) || err != nil && strings.Contains(err.Error(), "read-only") {
		return fmt.Errorf("the folder is read-only (%w); export the board to keep your work", err)
	}
	return err
}

// CheckWritable says why boards could not be saved here, or returns nil.
func (f *Folder) CheckWritable() error {
	return f.inside(func(root *os.Root) error {
		const probe = ".mahsmith-probe.tmp"
		defer root.Remove(probe) //nolint:errcheck // only the writing counts
		return files.Cause(root.WriteFile(probe, nil, 0o600))
	})
}

func write(root *os.Root, name string, data []byte) error {
	if len(data) > boards.MaxFileSize {
		return files.ErrTooLarge
	}
	if !boardfile.Parse(name, data).MeantAsBoard() {
		return errors.New("this text is not a board; it needs a [[layer]]")
	}
	_, err := files.Write{In: root, Durable: true}.Bytes(name, data)
	return err
}

// Save replaces a board's file, in the encoding that it has, if it is still the version base. With no base it
// makes the file, if there is still none. It returns the new version.
func (f *Folder) Save(name, text, base string) (version string, err error) {
	err = f.change(func(root *os.Root) error {
		style, err := f.checkVersion(root, name, base)
		if err != nil {
			return err
		}
		version = VersionOf(style.Encode(text))
		return write(root, name, style.Encode(text))
	})
	return version, err
}

func (f *Folder) checkVersion(root *os.Root, name, base string) (style files.Style, err error) {
	if entry, _ := f.At(name, 0); entry.Editable() {
		old, err := files.ReadIn(root, name)
		if errors.Is(err, fs.ErrNotExist) || err == nil && VersionOf(old) != base {
			err = ErrConflict
		}
		_, style = files.Decode(old)
		return style, err
	}
	switch _, err := root.Lstat(name); {
	case !canHold(name):
		return style, fmt.Errorf("%q can't be the file of a board", name)
	case base != "":
		return style, ErrConflict
	case err == nil:
		return style, fmt.Errorf(
			"%s is there already and is not a board of this folder; export your work, or move that file", name,
		)
	case !strings.EqualFold(path.Ext(name), ".toml"):
		return style, fmt.Errorf("%q can't be made, since a new board's file ends in .toml", name)
	}
	return style, nil
}

// freePaths returns a function that finds an unused path for a wanted id, adding -2, -3 and so on as needed. Succeeded
// is an imported file that the new boards replace, if any, so its ids count as unused.
func (f *Folder) freePaths(root *os.Root, succeeded string) func(dir, wanted string) string {
	taken := map[string]bool{}
	for _, e := range f.Boards() {
		taken[strings.ToLower(e.ID)] = e.Path != succeeded
	}
	return func(dir, wanted string) string {
		wanted = boards.SafeID(wanted)
		for n, id := 2, wanted; ; n, id = n+1, wanted+"-"+strconv.Itoa(n) {
			name := path.Join(dir, id+".toml")
			if _, err := root.Lstat(name); err != nil && !taken[strings.ToLower(id)] {
				taken[strings.ToLower(id)] = true
				return name
			}
		}
	}
}

// A Newcomer is the text of a board that is to be made, with the id that it would like.
type Newcomer struct {
	ID   string
	Dir  string // below the folder
	Data []byte
}

// Create makes boards without replacing any, and returns the paths of those it made. Succeeded is the imported file
// that they come from, if any, and they may reuse its ids.
func (f *Folder) Create(succeeded string, newcomers ...Newcomer) (paths []string, err error) {
	err = f.change(func(root *os.Root) error {
		free := f.freePaths(root, succeeded)
		for _, n := range newcomers {
			name := free(n.Dir, n.ID)
			if !canHold(name) {
				return fmt.Errorf("%q can't be the file of a board", name)
			}
			if err := write(root, name, n.Data); err != nil {
				return err
			}
			paths = append(paths, name)
		}
		return nil
	})
	return paths, err
}

// A Renaming is what Rename did to a file.
type Renaming struct {
	Name          string
	From, To      string // paths
	Before, After string // versions
}

// Rename gives a board a new name, and its file an id to match unless that must stay.
func (f *Folder) Rename(file, name string, keepsID bool) (r Renaming, err error) {
	err = f.change(func(root *os.Root) error {
		if entry, _ := f.At(file, 0); !entry.Editable() {
			return ErrNotFound
		}
		data, err := files.ReadIn(root, file)
		if err != nil {
			return err
		}
		renamed, err := boardfile.Parse(file, data).WithField("name", name)
		if err != nil {
			return err
		}
		r = Renaming{name, file, file, VersionOf(data), VersionOf(renamed.Bytes())}
		if err := write(root, file, renamed.Bytes()); err != nil || keepsID ||
			strings.EqualFold(boards.Slug(name), files.Stem(file)) {
			return err
		}
		r.To = f.freePaths(root, file)(path.Dir(file), boards.Slug(name))
		return files.Cause(files.Rename(root, file, r.To))
	})
	return r, err
}
