package daily

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A folder of separate solutions has the same file names as a calendar. This file keeps the two kinds of folder, and
// the folders of different calendars, from being mixed up.

const (
	ownerName    = ".mahsmith-owner.json"
	ownerFormat  = "mahsmith-solutions"
	ownerVersion = 1
)

// An owner is the mark that a calendar leaves in its folder of solutions.
type owner struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	KeyCheck string `json:"key_check"`
	Calendar string `json:"calendar"` // counted from the marked folder, so that the two can move together
}

// readOwner returns nil for a folder without a mark.
func readOwner(dir string) (*owner, error) {
	path := filepath.Join(dir, ownerName)
	if !files.Exists(path) {
		return nil, nil
	}
	data, err := files.Read(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text, _ := files.Decode(data)
	mark := &owner{}
	if err := json.Unmarshal([]byte(text), mark); err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.ExplainJSON(err))
	}
	if err := boards.CheckVersion("version", mark.Version, ownerVersion); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return mark, nil
}

// solutionsBeside returns the default folder for separate solutions. It lies outside the calendar, so that publishing
// the calendar can't publish them.
func solutionsBeside(dir string) string {
	if name := filepath.Base(filepath.Clean(dir)); name == "." || name == ".." {
		dir = record.RealPath(dir)
	}
	return filepath.Clean(dir) + "-solutions"
}

func isSameFolder(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil && secondErr == nil {
		return os.SameFile(first, second)
	}
	return record.RealPath(a) == record.RealPath(b)
}

func holdsCalendar(dir string) bool {
	if !files.Exists(filepath.Join(dir, IndexName)) {
		return false
	}
	_, err := ReadIndex(dir)
	return !errors.Is(err, ErrNoCalendar)
}

// checkOwners refuses a run that would mix one calendar's files with another's, or with its own solutions.
func (f *Folder) checkOwners() error {
	if len(f.listed)+len(f.pages) == 0 && files.Exists(filepath.Join(f.dir, ownerName)) {
		return errors.New("this folder holds the solutions of another calendar; bake into another folder")
	}
	if f.index.Solutions != "separate" {
		return nil
	}
	solutions := record.RealPath(f.solutionsDir)
	switch {
	case isSameFolder(solutions, f.dir),
		isSameFolder(solutions, filepath.Join(f.dir, wallsFolder)),
		isSameFolder(filepath.Join(solutions, wallsFolder), f.dir):
		return fmt.Errorf("separate solutions need a folder of their own, and %s is the calendar's", f.solutionsDir)
	case holdsCalendar(solutions), filepath.Base(solutions) == wallsFolder && holdsCalendar(filepath.Dir(solutions)):
		return fmt.Errorf("%s holds a published calendar; put the solutions into another folder", f.solutionsDir)
	}
	mark, err := readOwner(f.solutionsDir)
	if err != nil {
		return err
	}
	if mark == nil {
		f.ownsSolutions = isSameFolder(solutions, solutionsBeside(f.dir))
		return nil
	}
	calendar := files.Beside(solutions, mark.Calendar)
	f.ownsSolutions = isSameFolder(calendar, f.dir)
	// If the calendar was moved, or copied with its solutions, the mark's path is wrong. Its deals identify it then.
	couldBeOurs := len(f.listed)+len(f.pages) > 0 &&
		(f.request.RecordDir != "" || !holdsCalendar(calendar) || isSameFolder(solutions, solutionsBeside(f.dir)))
	switch {
	case mark.KeyCheck != f.index.KeyCheck && (f.request.Key.secret != nil || f.index.First != 0):
		return fmt.Errorf("%s holds the solutions of a calendar with another key; move it away, or put these elsewhere",
			f.solutionsDir)
	case !f.ownsSolutions && !couldBeOurs:
		return fmt.Errorf("%s holds the solutions of the calendar in %s; put these into another folder",
			f.solutionsDir, calendar)
	}
	return nil
}

// privateCopy returns the page's copy with solutions, or nil. It refuses a copy that may be another calendar's.
func (f *Folder) privateCopy(p *page) (*page, error) {
	path := filepath.Join(f.solutionsDir, p.path)
	data, err := f.change.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // the kept days then lack only their solutions
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	private, err := decodePage(File{Path: p.path, Kind: p.kind}, data)
	if len(record.Sides(data)) > 1 {
		private = &page{}
		private.items, err = provedDays(salvage(data))
	}
	if err != nil && f.ownsSolutions {
		return nil, nil
	}
	isForeign := func(it item) bool {
		if f.ownsSolutions {
			key := f.request.Key
			return key.secret != nil && it.seed() != key.seed(it.slot).String()
		}
		return !slices.ContainsFunc(p.items, it.is) && !slices.ContainsFunc(p.replaced, it.is)
	}
	if err != nil || slices.ContainsFunc(private.items, isForeign) {
		return nil, fmt.Errorf("%s is there already and is not this calendar's; put the solutions into another folder",
			path)
	}
	return private, nil
}

// markSolutions claims the folder of solutions, unless it has pages that this calendar lacks.
func (f *Folder) markSolutions() {
	if f.index.Solutions != "separate" {
		return
	}
	isStray := func(path string) bool { return f.pages[path] == nil }
	if !f.ownsSolutions && slices.ContainsFunc(pagesIn(f.solutionsDir), isStray) {
		return
	}
	calendar, err := filepath.Rel(record.RealPath(f.solutionsDir), record.RealPath(f.dir))
	if err != nil {
		calendar = record.RealPath(f.dir) // on another drive
	}
	mark := owner{ownerFormat, ownerVersion, f.index.KeyCheck, filepath.ToSlash(calendar)}
	data, _ := json.Marshal(mark) // every field can be encoded
	f.change.KeepText(filepath.Join(f.solutionsDir, ownerName), append(data, '\n'))
}

// FolderOf returns the folder of the calendar that a file would be a page of.
func FolderOf(page string) string {
	dir := filepath.Dir(page)
	if filepath.Base(dir) == wallsFolder {
		return filepath.Dir(dir)
	}
	return dir
}

// CheckLostIndex refuses a folder that has a calendar's pages and no index, unless it holds separate solutions.
// Those are refused only for days that are missing between others.
func CheckLostIndex(dir string) error {
	if holdsCalendar(dir) {
		return nil
	}
	pages := datedPagesIn(dir)
	if pages == nil {
		return nil
	}
	if !holdsSolutions(dir, pages[0]) {
		return fmt.Errorf("%s is missing, so there is no telling what else is; restore it. If these are a "+
			"calendar's separate solutions, its next run of daily will mark them so", IndexName)
	}
	tracks := spans{}
	var filled []slot
	for _, p := range pages {
		for _, it := range p.items {
			tracks.add(it.track, it.date)
			filled = append(filled, it.slot)
		}
	}
	return errors.Join(gaps(tracks.byName(), filled)...)
}

func datedPagesIn(dir string) (pages []*page) {
	for _, path := range pagesIn(dir) {
		file := File{Path: path, Kind: kindOf(path)}
		data, _ := os.ReadFile(filepath.Join(dir, path)) // a file that can't be read fails by itself
		if p, err := decodePage(file, data); err == nil && len(p.items) > 0 {
			pages = append(pages, p)
		}
	}
	return pages
}

// holdsSolutions reports whether dir is a folder of separate solutions. Older ones have no owner mark, and are
// recognised by their name, or by a calendar beside them that has the same page without solutions.
func holdsSolutions(dir string, sample *page) bool {
	dir = record.RealPath(dir)
	if files.Exists(filepath.Join(dir, ownerName)) || strings.HasSuffix(dir, "-solutions") {
		return true
	}
	parent := filepath.Dir(dir)
	neighbours, _ := os.ReadDir(parent)
	candidates := []string{parent}
	for _, neighbour := range neighbours {
		candidates = append(candidates, filepath.Join(parent, neighbour.Name()))
	}
	public := sample.encode(false)
	return slices.ContainsFunc(candidates, func(calendar string) bool {
		published, _ := os.ReadFile(filepath.Join(calendar, sample.path))
		return bytes.Equal(published, public) && holdsCalendar(calendar)
	})
}
