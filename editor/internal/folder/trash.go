package folder

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
)

const trash = notesDir + "/trash"

// A Deleted board can be restored by its ticket.
type Deleted struct {
	Ticket int    `json:"ticket"`
	Path   string `json:"path"`
}

// Trash lists the deleted boards, the latest first.
func (f *Folder) Trash() []Deleted {
	all := []Deleted{}
	_ = f.inside(func(root *os.Root) error { // without the folder there is no trash
		return fs.WalkDir(root.FS(), trash, func(name string, entry fs.DirEntry, err error) error {
			number, rest, _ := strings.Cut(strings.TrimPrefix(name, trash+"/"), "/")
			if ticket, _ := strconv.Atoi(number); err == nil && !entry.IsDir() && ticket > 0 && rest != "" {
				all = append(all, Deleted{ticket, rest})
			}
			return nil
		})
	})
	slices.SortFunc(all, func(a, b Deleted) int { return b.Ticket - a.Ticket })
	return all
}

func (d Deleted) place() string { return path.Join(trash, strconv.Itoa(d.Ticket), d.Path) }

// Delete moves a board's file to the trash.
func (f *Folder) Delete(file string) (d Deleted, err error) {
	err = f.change(func(root *os.Root) error {
		entry, _ := f.At(file, 0)
		if !entry.Editable() {
			return ErrNotFound
		}
		d = Deleted{append(f.Trash(), Deleted{})[0].Ticket + 1, entry.Path}
		if err := makeNotesDir(root, path.Dir(d.place())); err != nil {
			return err
		}
		return files.Cause(files.Rename(root, entry.Path, d.place()))
	})
	return d, err
}

// SetAside puts a text among the deleted boards, as if it had been a file.
func (f *Folder) SetAside(name string, data []byte) (d Deleted, err error) {
	err = f.change(func(root *os.Root) error {
		if !canHold(name) {
			return ErrNotFound
		}
		d = Deleted{append(f.Trash(), Deleted{})[0].Ticket + 1, name}
		if err := makeNotesDir(root, path.Dir(d.place())); err != nil {
			return err
		}
		_, err := files.Write{In: root, Durable: true}.Bytes(d.place(), data)
		return err
	})
	return d, err
}

// Restore brings a deleted board back, beside its old path if that is taken, and returns both paths.
func (f *Folder) Restore(ticket int) (was, now string, err error) {
	err = f.change(func(root *os.Root) error {
		all := f.Trash()
		i := slices.IndexFunc(all, func(d Deleted) bool { return d.Ticket == ticket })
		if i < 0 {
			return ErrNotFound
		}
		was = all[i].Path
		now = was
		if _, err := root.Lstat(was); err == nil {
			now = f.freePaths(root, "")(path.Dir(was), files.Stem(was))
		}
		if err := root.MkdirAll(path.Dir(now), 0o777); err != nil {
			return files.Cause(err)
		}
		return files.Cause(files.Rename(root, all[i].place(), now))
	})
	return was, now, err
}
