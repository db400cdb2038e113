package campaign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A record has one small file for each level, so that git merges it without a conflict unless two branches really
// disagree. Each is an ordinary pack, whose deal also says which line of the level list it was made from.

// RecordName is the file that identifies a folder as a campaign's record.
const RecordName = "levels.json"

const recordFormat, fitName = "mahsmith-campaign-record", "fit.json"

// settings are what a record says of the whole campaign. They seldom change.
type settings struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Recipe  string `json:"recipe"` // a hash
}

// A note is what a level's file says besides its board and its deal.
type note struct {
	shipped
	File string `json:"file,omitempty"` // a hash of the board's file as we wrote it
	// Former are hashes of the level's last few lines. After a merge, they tell an old line from a designer's edit.
	Former []string `json:"former,omitempty"`
}

var levelName = regexp.MustCompile(`^(\d{4})\.jsonl$`)

func (f *Folder) recordPath(level int) string {
	return filepath.Join(f.request.RecordDir, fmt.Sprintf("%04d.jsonl", level))
}

func (f *Folder) readRecord() error {
	path := filepath.Join(f.request.RecordDir, RecordName)
	if err := f.readSettings(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := f.readFit(); err != nil {
		return err
	}
	children, _ := os.ReadDir(f.request.RecordDir) // a new campaign has none
	for _, child := range children {
		found := levelName.FindStringSubmatch(child.Name())
		if found == nil {
			continue
		}
		number, _ := strconv.Atoi(found[1]) // the pattern has made sure
		if number != len(f.versions)+1 {
			return fmt.Errorf("%s is missing; it records a shipped level, so restore it",
				f.recordPath(len(f.versions)+1))
		}
		if err := f.readLevel(number); err != nil {
			return fmt.Errorf("%s: %w; it records a shipped level, so restore it", f.recordPath(number), err)
		}
	}
	return nil
}

func (f *Folder) readSettings(path string) error {
	data, err := f.change.Read(path)
	if err != nil {
		return err
	}
	sides := record.Sides(asUTF8(data))
	f.wasMerged = len(sides) > 1
	for _, side := range sides {
		var s settings
		err := files.ExplainJSON(json.Unmarshal(side, &s))
		if err := cmp.Or(boards.CheckVersion("campaign version", s.Version, newestVersion), err); err != nil {
			return err
		}
		f.lastMaking = cmp.Or(f.lastMaking, s.Recipe)
	}
	return nil
}

// readFit reads the stored fit, taking our side of a git conflict. If the results differ from those in the fit, it is
// made again later.
func (f *Folder) readFit() error {
	path := filepath.Join(f.request.RecordDir, fitName)
	data, err := f.change.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = files.ExplainJSON(json.Unmarshal(record.Sides(asUTF8(data))[0], &f.fit))
	}
	if err != nil {
		return fmt.Errorf("%s: %w; restore it, or delete it to fit the results again", path, err)
	}
	return nil
}

func (f *Folder) readLevel(number int) error {
	data, err := f.change.Read(f.recordPath(number))
	if err != nil {
		return err
	}
	sides := record.Sides(asUTF8(data))
	f.wasMerged = f.wasMerged || len(sides) > 1
	for _, side := range sides {
		single, err := pack.Read(bytes.NewReader(side))
		if err != nil {
			return err
		}
		var deal struct{ Shipped note }
		_, line, _ := bytes.Cut(side, []byte("\n"))
		_ = json.Unmarshal(line, &deal) // one that lacks the note is refused next
		n := deal.Shipped
		if len(single.Deals) != 1 || len(single.Boards) != 1 || !n.is(single.Header, single.Deals[0]) {
			return errors.New("it was altered")
		}
		if err := cmp.Or(n.check(), single.Verify()); err != nil {
			return err
		}
		n.single = single
		n.isProved = true
		f.addVersion(number, n.shipped)
		f.written[n.ID] = append(f.written[n.ID], n.File)
		f.former[number] = append(f.former[number], n.Former...)
		if len(sides) == 1 {
			f.notes[number] = n.encode()
		}
	}
	return nil
}

func (n note) encode() string {
	data, _ := json.Marshal(n) // every field can be encoded
	return string(data)
}

// stageRecord writes the record. It skips the file of an unchanged level, so that git sees a conflict only between real
// changes.
func (f *Folder) stageRecord(next *lock) {
	s := settings{recordFormat, newestVersion, next.Recipe.making()}
	data, _ := json.MarshalIndent(s, "", " ") // every field can be encoded
	f.change.KeepText(filepath.Join(f.request.RecordDir, RecordName), append(data, '\n'))
	if path := filepath.Join(f.request.RecordDir, fitName); next.Fit == nil {
		f.change.Remove(path)
	} else {
		data, _ = json.MarshalIndent(next.Fit, "", " ")
		f.change.KeepText(path, append(data, '\n'))
	}
	for i, level := range next.Levels {
		n := note{level, next.Boards[level.ID], f.formerLines(i+1, level.line)}.encode()
		if n != f.notes[i+1] {
			lines := bytes.TrimSuffix(level.single.Lines(), []byte("}\n"))
			f.change.Keep(f.recordPath(i+1), fmt.Appendf(lines, `,"shipped":%s}`+"\n", n))
		}
	}
	for number := len(f.versions); number > len(next.Levels); number-- {
		f.change.Remove(f.recordPath(number))
	}
}

// formerLines returns the hashes of the lines that a level had before this one, the latest last.
func (f *Folder) formerLines(number int, now line) []string {
	const most = 8
	former := slices.Clone(f.former[number])
	if number <= len(f.levels) && !f.levels[number-1].gives(now) {
		former = append(former, f.levels[number-1].hash())
	}
	return former[max(len(former)-most, 0):]
}

// adoptFolder migrates a campaign that was kept entirely in its served folder. The levels move to the record, and the
// list and the boards to Home.
func (f *Folder) adoptFolder() error {
	r := f.request
	recorded := make([]int, len(f.versions))
	for i, versions := range f.versions {
		recorded[i] = len(versions)
	}
	if err := f.readFolder(); err != nil {
		return err
	}
	recorded = append(recorded, make([]int, len(f.versions)-len(recorded))...)
	for i, versions := range f.versions {
		for k := recorded[i]; k < len(versions); k++ {
			versions[k].Board = f.fromHome(versions[k].Board)
		}
	}
	f.adopted = []string{filepath.Join(r.Dir, LockName)}
	paths := []string{filepath.Join(r.Dir, ListName)}
	files.Walk(filepath.Join(r.Dir, boardsFolder), func(path string, _ error) { paths = append(paths, path) })
	files.Walk(filepath.Join(r.Dir, spareFolder), func(path string, _ error) { paths = append(paths, path) })
	for _, path := range paths {
		data, err := f.change.Read(path)
		to := filepath.Join(r.Home, files.Relative(r.Dir, path))
		if err == nil && f.change.HashOf(to) == "" {
			f.moved[to] = data
			f.adopted = append(f.adopted, path)
		}
	}
	return nil
}

// fromHome rewrites a board's path that is relative to the served folder, so that it is relative to Home.
func (f *Folder) fromHome(name string) string {
	path := files.Beside(f.request.Dir, name)
	isOwn := filepath.Dir(path) == filepath.Join(f.request.Dir, boardsFolder)
	if isOwn || !files.Exists(path) && !files.Exists(path+".toml") {
		return name
	}
	return load.NameFrom(f.request.Home, f.request.Dir, name)
}

// checkServed refuses to replace a pack that has levels of which nothing else knows.
func (f *Folder) checkServed() error {
	r := f.request
	data, err := f.change.Read(filepath.Join(r.Dir, PackName))
	switch {
	case err != nil || r.RecordDir != "" && r.Force:
		return nil //nolint:nilerr // there is nothing to replace
	case r.RecordDir == "":
		return fmt.Errorf("%s is there without %s, which records what is shipped; restore that, or bake into "+
			"another folder", PackName, LockName)
	case len(f.versions) == 0 || record.Hash(data) != r.ServedHash && len(singlesOf(data)) > len(f.versions):
		return fmt.Errorf("%s has levels that the record in %s lacks; restore the record, or give --force to "+
			"replace them", PackName, r.RecordDir)
	}
	return nil
}
