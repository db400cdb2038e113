package daily

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// An update is a file of the calendar with its new contents.
type update struct {
	File
	data, private []byte
}

func (f *Folder) stageFiles() error {
	if f.request.RecordDir != "" {
		if err := f.rebuildPages(); err != nil {
			return err
		}
	}
	if err := f.drawThumbnails(f.request); err != nil {
		return err
	}
	var updates []update
	for _, path := range slices.Sorted(maps.Keys(f.drawn)) {
		file := File{Path: path, Kind: thumbnailKind, SHA256: record.Hash(f.drawn[path])}
		updates = append(updates, update{File: file, data: f.drawn[path]})
	}
	for _, p := range f.sortedPages() {
		if f.request.Names != nil {
			p.translate(f.request.Names)
		}
		if !p.changed {
			continue
		}
		u, err := f.updateOf(p)
		if err != nil {
			return err
		}
		updates = append(updates, u)
	}
	if err := f.checkMissing(updates); err != nil {
		return err
	}
	before := *f.index
	clear(f.missing)
	f.survey()
	if f.index.First == 0 && f.request.Key.secret == nil { // there is no calendar yet, and none can be begun
		return nil
	}
	if f.request.RecordDir != "" {
		f.stageRecord()
	}
	f.markSolutions()
	f.stageUpdates(before, updates)
	return nil
}

// updateOf encodes a page, and refuses to replace anything that is not ours.
func (f *Folder) updateOf(p *page) (u update, err error) {
	p.tidy()
	u.data = p.encode(f.index.Solutions == "inline")
	u.File = File{p.path, p.kind, record.Hash(u.data), p.items[0].date, p.items[len(p.items)-1].date}
	there := f.change.HashOf(filepath.Join(f.dir, p.path))
	_, isOurs := f.listed[p.path]
	if !isOurs && there != "" && there != u.SHA256 && f.request.RecordDir == "" {
		return u, fmt.Errorf("%s is there already and not in the index; move it away, or bake into another folder",
			p.path)
	}
	isNew := there != u.SHA256
	if f.index.Solutions == "separate" {
		private, err := f.privateCopy(p)
		if err != nil {
			return u, err
		}
		if private != nil {
			p.adoptSolutions(private)
		}
		u.private = p.encode(true)
		isNew = isNew || f.change.HashOf(filepath.Join(f.solutionsDir, p.path)) != record.Hash(u.private)
	}
	for _, it := range p.items {
		if !isNew || !it.isUnproved {
			continue
		}
		if err := it.prove(); err != nil {
			return u, fmt.Errorf("the record of %v was altered; restore %s: %w", it.slot, f.recordPath(it.slot), err)
		}
	}
	return u, nil
}

// checkMissing refuses to go on without a published page, unless it is back as it was or is rebaked whole.
func (f *Folder) checkMissing(updates []update) error {
	rebakeFrom := f.request.RebakeFrom
	for _, path := range slices.Sorted(maps.Keys(f.missing)) {
		lost := f.missing[path]
		isRestored := slices.ContainsFunc(updates, func(u update) bool {
			rebaked := rebakeFrom != 0 && rebakeFrom <= lost.First && u.First <= lost.First && lost.Last <= u.Last
			return u.Path == path && (u.SHA256 == lost.SHA256 || rebaked)
		})
		if lost.Kind != thumbnailKind && !isRestored {
			return fmt.Errorf("%s is missing or altered, and this run would not bring it back; restore it, "+
				"or rebake all its days, from %v to %v", path, lost.First, lost.Last)
		}
	}
	return nil
}

// stageUpdates lists the updates as pending in the index before it writes them. So at every moment of the commit each
// file matches one of the index's hashes, and a site or a check that reads the folder finds it consistent.
func (f *Folder) stageUpdates(announcement Index, updates []update) {
	put := f.change.Keep
	if f.request.RecordDir != "" {
		put = f.change.Write
	}
	indexPath := filepath.Join(f.dir, IndexName)
	announcement.Files = slices.AppendSeq([]File{}, maps.Values(f.listed))
	announcement.Pending = nil
	for _, u := range updates {
		if f.change.HashOf(filepath.Join(f.dir, u.Path)) != u.SHA256 {
			announcement.Pending = append(announcement.Pending, u.File)
		}
	}
	if announcement.Pending != nil {
		put(indexPath, announcement.encode())
	}
	for _, u := range updates {
		if u.private != nil {
			put(filepath.Join(f.solutionsDir, u.Path), u.private)
		}
		put(filepath.Join(f.dir, u.Path), u.data)
		f.listed[u.Path] = u.File
	}
	dropped := f.dropUnrecorded()
	f.index.Files = slices.AppendSeq([]File{}, maps.Values(f.listed))
	f.index.Pending = nil
	put(indexPath, f.index.encode())
	for _, path := range dropped {
		f.change.Remove(path)
	}
}

// PageHashes returns the hashes that the pages would have with only the days from first to last, and without
// translations. They tell a calendar from any other, however far either has been extended.
func (f *Folder) PageHashes(first, last Date) (hashes []string) {
	for _, p := range f.sortedPages() {
		part := &page{kind: p.kind, items: slices.Clone(p.items)}
		part.items = slices.DeleteFunc(part.items, func(it item) bool { return it.date < first || it.date > last })
		part.changed = len(part.items) < len(p.items)
		if p.header != nil {
			part.header = copyOf(p.header)
			part.translate(func(string, int) pack.Names { return nil })
		}
		hash := f.listed[p.path].SHA256
		if part.changed || hash == "" {
			part.tidy()
			hash = record.Hash(part.encode(f.index.Solutions == "inline"))
		}
		if len(part.items) > 0 {
			hashes = append(hashes, hash)
		}
	}
	return hashes
}
