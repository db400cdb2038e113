package record

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
)

const (
	journalName    = ".mahsmith-change.json"
	journalVersion = 1
)

// A journal is one commit under way. Each new file is first written beside its place under a hidden name, which
// meets a full disk, a read-only folder or a file in the way while nothing has changed. Then the journal is marked
// ready, and the files are renamed. The next run discards a journal that is not ready, and completes one that is.
type journal struct {
	Version int     `json:"version"`
	Token   string  `json:"token"` // in the hidden names
	Ready   bool    `json:"ready"`
	Files   []entry `json:"files"`

	dir     string
	updates []Update
	folders []string // that it has made
}

type entry struct {
	Path   string `json:"path"` // from the journal's folder, so that the two can move together
	Before string `json:"before"`
	After  string `json:"after"`
}

func newJournal(dir string, updates []Update) *journal {
	j := &journal{Version: journalVersion, Token: rand.Text()[:12], dir: RealPath(dir), updates: updates}
	for _, u := range updates {
		target := RealPath(u.Path) // a link is written through, but removed itself
		if u.After == "" {
			target = filepath.Join(RealPath(filepath.Dir(u.Path)), filepath.Base(u.Path))
		}
		j.Files = append(j.Files, entry{files.Relative(j.dir, target), u.Before, u.After})
	}
	return j
}

func (j *journal) target(i int) string { return files.Beside(j.dir, j.Files[i].Path) }

func (j *journal) hidden(i int, ending string) string {
	return filepath.Join(filepath.Dir(j.target(i)), fmt.Sprintf(".mahsmith-%s-%d.%s", j.Token, i, ending))
}

var (
	committing sync.RWMutex // Abandon takes it for good
	abandoned  atomic.Bool
)

// Abandon waits for commits under way to end or to undo themselves, and lets no more begin. It is for a process
// that is about to exit.
func Abandon() {
	abandoned.Store(true)
	committing.Lock()
}

func (j *journal) run(compare func() error) (err error) {
	committing.RLock()
	defer committing.RUnlock()
	defer func() { j.discard(err != nil) }()
	if err := errors.Join(j.makeFolder(j.dir), j.save()); err != nil {
		return err
	}
	for i, u := range j.updates {
		if err := j.stage(i, u); err != nil {
			return fmt.Errorf("can't write %s: %w", u.Path, files.Cause(err))
		}
	}
	j.syncFolders()
	j.Ready = true
	if err := compare(); err != nil {
		return err
	}
	if err := j.save(); err != nil {
		return err
	}
	for i, u := range j.updates {
		if err := j.install(i); err != nil {
			j.undo(i)
			return fmt.Errorf("can't write %s: %w", u.Path, files.Cause(err))
		}
	}
	j.syncFolders()
	return nil
}

func (j *journal) save() error {
	data, _ := json.Marshal(j) // every field can be encoded
	isDurable := j.Ready && slices.ContainsFunc(j.updates, func(u Update) bool { return u.durable })
	_, err := files.Write{Durable: isDurable}.Bytes(filepath.Join(j.dir, journalName), data)
	return err
}

func (j *journal) makeFolder(dir string) error {
	info, err := os.Stat(dir)
	switch {
	case err == nil && info.IsDir():
		return nil
	case err == nil:
		return fmt.Errorf("%s is a file, and a folder must go there", filepath.Base(dir))
	case filepath.Dir(dir) == dir:
		return err
	}
	if err := j.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	j.folders = append(j.folders, dir)
	return os.MkdirAll(dir, 0o777)
}

func (j *journal) stage(i int, u Update) error {
	if abandoned.Load() {
		return errors.New("the run was interrupted")
	}
	if u.After == "" {
		return nil
	}
	if err := j.makeFolder(filepath.Dir(j.target(i))); err != nil {
		return err
	}
	old, err := os.Stat(j.target(i))
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case err == nil && old.IsDir():
		return syscall.EISDIR
	case err == nil && !files.IsPlain(old.Mode()):
		return errors.New("it is not a plain file")
	}
	file, err := os.OpenFile(j.hidden(i, "new"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	err = u.writeTo(file)
	if err == nil && u.durable {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func (u Update) writeTo(out io.Writer) error {
	var in io.Reader = bytes.NewReader(u.data)
	if u.from != "" {
		file, err := os.Open(u.from)
		if err != nil {
			return err
		}
		defer file.Close()
		in = file
	}
	_, err := io.Copy(out, in)
	return err
}

// install leaves the old file under a hidden name, for undo.
func (j *journal) install(i int) error {
	target, old := j.target(i), j.hidden(i, "old")
	if j.Files[i].After == "" {
		return files.Rename(files.Anywhere, target, old)
	}
	if files.Exists(target) && os.Link(target, old) != nil { // some file systems have no links
		if err := (files.Write{}).Stream(old, Update{from: target}.writeTo); err != nil {
			return err
		}
	}
	return files.Rename(files.Anywhere, j.hidden(i, "new"), target)
}

// undo restores the first count files. It ignores errors, since it runs when the disk has just failed.
func (j *journal) undo(count int) {
	j.Ready = false
	_ = j.save()
	for i := count - 1; i >= 0; i-- {
		if files.Rename(files.Anywhere, j.hidden(i, "old"), j.target(i)) != nil && j.Files[i].Before == "" {
			_ = os.Remove(j.target(i))
		}
	}
}

// syncFolders makes the names of the durable files last. Windows and some network shares can't, and need not.
func (j *journal) syncFolders() {
	var dirs []string
	for i, u := range j.updates {
		if u.durable {
			dirs = append(dirs, filepath.Dir(j.target(i)))
		}
	}
	for _, made := range j.folders {
		if dirs != nil {
			dirs = append(dirs, filepath.Dir(made))
		}
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(dirs))) {
		if folder, err := os.Open(dir); err == nil {
			_ = folder.Sync()
			_ = folder.Close()
		}
	}
}

// discard ignores errors, since what it would remove does no harm. A folder goes only if it is empty.
func (j *journal) discard(failed bool) {
	for i := range j.Files {
		_ = os.Remove(j.hidden(i, "new"))
		_ = os.Remove(j.hidden(i, "old"))
	}
	_ = os.Remove(filepath.Join(j.dir, journalName))
	if failed {
		for _, dir := range slices.Backward(j.folders) {
			_ = os.Remove(dir)
		}
	}
}

// complete finishes the commit of a run that was killed. If any file that it had yet to replace was changed since,
// the rest is dropped: the records are staged first, and the next run makes from them whatever is behind.
func complete(dir string) error {
	path := filepath.Join(dir, journalName)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil //nolint:nilerr // nearly always, there is none
	}
	j := &journal{dir: RealPath(dir)}
	_ = json.Unmarshal(data, j) // one that is damaged was never ready
	if err := boards.CheckVersion("version", j.Version, journalVersion); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	j.Token = boards.SafeID(j.Token)
	for _, i := range j.remaining() {
		if err := j.install(i); err != nil {
			return fmt.Errorf("can't write %s: %w", j.target(i), files.Cause(err))
		}
	}
	j.updates = slices.Repeat([]Update{{durable: true}}, len(j.Files))
	j.syncFolders()
	j.discard(false)
	return nil
}

func (j *journal) remaining() (places []int) {
	if !j.Ready {
		return nil
	}
	hashes := map[string]string{} // as each file will be by then
	for i, e := range j.Files {
		if _, isKnown := hashes[e.Path]; !isKnown {
			hashes[e.Path] = hashOfFile(j.target(i))
		}
		staged := hashOfFile(j.hidden(i, "new"))
		switch isDone := staged == "" && (e.After != "" || hashes[e.Path] == ""); {
		case isDone:
		case staged != e.After || hashes[e.Path] != e.Before:
			return nil
		default:
			hashes[e.Path] = e.After
			places = append(places, i)
		}
	}
	return places
}
