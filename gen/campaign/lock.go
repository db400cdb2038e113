package campaign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A lock is the lock file, which records the shipped levels. The deals themselves are in the pack beside it.
type lock struct {
	Format  string            `json:"format"`
	Version int               `json:"version"`
	Recipe  Recipe            `json:"recipe"`
	Levels  []shipped         `json:"levels"`
	Boards  map[string]string `json:"boards"` // a hash of each board file as we wrote it, by id
	Fit     *Fit              `json:"fit,omitempty"`
}

func asUTF8(data []byte) []byte {
	data, _ = io.ReadAll(files.DecodeStream(bytes.NewReader(data))) // memory can always be read
	return data
}

// readLocks returns the lock, or each side of one that git could not merge.
func readLocks(dir string, change *record.Change) (sides []*lock, err error) {
	data, err := change.Read(filepath.Join(dir, LockName))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, ErrNoCampaign
	}
	for _, side := range record.Sides(asUTF8(data)) {
		l := &lock{}
		if err == nil {
			err = files.ExplainJSON(json.Unmarshal(side, l))
		}
		if tooNew := boards.CheckVersion("campaign version", l.Version, newestVersion); tooNew != nil {
			return nil, tooNew
		}
		if err = cmp.Or(err, l.check()); err != nil {
			return nil, fmt.Errorf("%s: %w; it records what is shipped, so restore it", LockName, err)
		}
		sides = append(sides, l)
	}
	return sides, nil
}

func (l *lock) check() error {
	if l.Format != Format {
		return errors.New("it is not a campaign's")
	}
	for _, level := range l.Levels {
		if err := level.check(); err != nil {
			return err
		}
	}
	return nil
}

func (l *lock) encode() []byte {
	data, _ := json.MarshalIndent(l, "", " ") // every field can be encoded
	return append(data, '\n')
}

// readFolder reads the lock file and the pack, and adds each level that they hold to f.versions.
func (f *Folder) readFolder() error {
	sides, err := readLocks(f.request.Dir, f.change)
	if err != nil {
		return err
	}
	data, _ := f.change.Read(filepath.Join(f.request.Dir, PackName)) // any deal that it has lost is dealt again
	isMerged := len(sides) > 1 || len(record.Sides(data)) > 1
	f.wasMerged = f.wasMerged || isMerged
	f.singles = singlesOf(data)
	f.lastMaking = cmp.Or(f.lastMaking, sides[0].Recipe.making())
	if isMerged && f.isJumbled(sides) {
		f.takeLevelsFromPack(sides)
	} else {
		f.takeLevelsFromLocks(sides, isMerged)
	}
	for _, l := range sides {
		f.fit = cmp.Or(f.fit, l.Fit)
		for id, hash := range l.Boards {
			f.written[id] = append(f.written[id], hash)
		}
	}
	return nil
}

// isJumbled reports whether git has put a level of a lock in another's place. A lock's levels have no numbers, so that
// happens where one branch has moved a level and the other has changed it.
func (f *Folder) isJumbled(sides []*lock) bool {
	numbersOf := map[string][]int{} // by the deal's hash
	for _, p := range f.singles {
		hash := p.Deals[0].Hash()
		numbersOf[hash] = append(numbersOf[hash], p.Deals[0].Level)
	}
	for _, l := range sides {
		for i, level := range l.Levels {
			if numbers := numbersOf[level.Deal]; numbers != nil && !slices.Contains(numbers, i+1) {
				return true
			}
		}
	}
	return false
}

func (f *Folder) takeLevelsFromLocks(sides []*lock, isMerged bool) {
	for _, l := range sides {
		for i, level := range l.Levels {
			f.addVersion(i+1, f.withDeal(level, isMerged))
		}
	}
}

// takeLevelsFromPack goes by the numbers of the pack's deals, and looks up in the locks only what a deal does not say.
func (f *Folder) takeLevelsFromPack(sides []*lock) {
	var locked []shipped
	for _, l := range sides {
		locked = append(locked, l.Levels...)
	}
	singles := slices.DeleteFunc(slices.Clone(f.singles), func(p *pack.Pack) bool { return p.Verify() != nil })
	slices.SortStableFunc(singles, func(a, b *pack.Pack) int { return a.Deals[0].Level - b.Deals[0].Level })
	for _, p := range singles {
		number, hash := p.Deals[0].Level, p.Deals[0].Hash()
		if number < 1 || number > len(f.versions)+1 {
			continue
		}
		level := locked[min(number, len(locked))-1]
		aim := level.Aim
		if i := slices.IndexFunc(locked, func(s shipped) bool { return s.Deal == hash }); i >= 0 {
			level = locked[i]
		}
		level.Aim = aim
		f.addVersion(number, level.as(p))
	}
}

// as returns the level with the board and the deal of a pack.
func (s shipped) as(single *pack.Pack) shipped {
	b, d := single.Boards[0], single.Deals[0]
	if s.Shape != b.Design() || s.ID != b.ID {
		s.Board, s.ID = b.ID, boards.SafeID(b.ID)
	}
	s.single, s.Seed, s.Shape, s.Deal = single, d.Seed, b.Design(), d.Hash()
	return s
}

func singlesOf(data []byte) (singles []*pack.Pack) {
	whole, err := pack.Read(bytes.NewReader(data))
	if err != nil {
		return pack.Salvage(data)
	}
	for _, deal := range whole.Deals {
		if single := whole.Single(deal); single != nil {
			singles = append(singles, single)
		}
	}
	return singles
}

// withDeal finds a level's board and deal in the pack. A deal that fails its replay is left out, to be dealt again.
func (f *Folder) withDeal(level shipped, isMerged bool) shipped {
	isIt := func(p *pack.Pack) bool { return p.Deals[0].Seed == level.Seed && level.is(p.Header, p.Deals[0]) }
	if i := slices.IndexFunc(f.singles, isIt); i >= 0 {
		level.single = f.singles[i]
		return level
	}
	for _, p := range f.singles {
		// Git may have put one branch's board and the other's deal together. The deal says which is meant.
		if isMerged && p.Deals[0].Hash() == level.Deal && p.Verify() == nil {
			return level.as(p)
		}
	}
	return level
}

// ReadRecipe returns the recipe that a campaign was last baked by.
func ReadRecipe(dir string) (Recipe, error) {
	sides, err := readLocks(dir, record.NewChange(dir))
	if err != nil {
		return Recipe{}, err
	}
	longest := slices.MaxFunc(sides, func(a, b *lock) int { return a.Recipe.Levels - b.Recipe.Levels })
	return longest.Recipe, nil
}

// Read returns a baked campaign. It refuses one whose pack is not as it was shipped.
func Read(dir string) (*Campaign, error) {
	change := record.NewChange(dir)
	sides, err := readLocks(dir, change)
	if err != nil {
		return nil, err
	}
	if len(sides) > 1 {
		return nil, fmt.Errorf("%s has git's conflict markers; mahsmith build, or the next bake, mends it", LockName)
	}
	data, err := change.Read(filepath.Join(dir, PackName))
	var p *pack.Pack
	if err == nil {
		p, err = pack.Read(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", PackName, err)
	}
	l := sides[0]
	if faults := l.compare(p); faults != nil {
		return nil, errors.Join(faults...)
	}
	return campaignOf(p, l), nil
}

func (l *lock) compare(p *pack.Pack) (faults []error) {
	if len(p.Deals) != len(l.Levels) {
		return []error{fmt.Errorf("%s has %d levels, and %d were shipped", PackName, len(p.Deals), len(l.Levels))}
	}
	for i, level := range l.Levels {
		if !level.is(p.Header, p.Deals[i]) || p.Deals[i].Level != i+1 {
			faults = append(faults, fmt.Errorf("level %d in %s is not the one that was shipped", i+1, PackName))
		}
	}
	return faults
}
