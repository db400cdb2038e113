package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Request asks for a pack.
type Request struct {
	Boards  []*boards.Board
	Options gen.Options
	// DeckOf finds each board's deck where Options has none. The default is load.Deck.
	DeckOf func(*boards.Board) (*faces.Deck, error)
	Seed   random.Seed // deal k of each board has this seed plus k
	Count  int         // deals of each board; 1 if 0
	Blitz  bool

	Extras
	Solutions string                              // inline (the default), separate or none
	Thumbnail func(*boards.Board) ([]byte, error) // a PNG; needed for thumbnails
	Names     Translator                          // may be nil

	Path  string    // the file to write
	To    io.Writer // or else where the pack goes
	Lines bool      // JSON Lines in place of one object
	Flat  bool      // no list holds a list
	Force bool      // replace what is at Path even if it is a board, or if some boards fail

	Jobs int
	batch.Observer
}

// A Result is what Bake did.
type Result struct {
	batch.Outcome
	Deals int
}

// ErrNeedsFile refuses a pack that has files beside it and goes to a stream.
var ErrNeedsFile = errors.New("separate solutions and thumbnails go beside the pack, so it must be written to a file")

// Bake writes a pack, in constant memory for any number of deals, and unfolds only a few folded boards at a time. A
// board that fails is reported to the observer, and the rest go on; but an existing pack is then left as it was, and
// the error is a *batch.WithheldError. Without any deal nothing is written.
func Bake(r Request) (*Result, error) {
	r.Count = max(r.Count, 1)
	b := &baking{Request: r, job: batch.Job{Observer: r.Observer}, header: NewHeader(), byID: map[string]*member{}}
	b.header.Flat = r.Flat
	if err := b.check(); err != nil {
		return nil, err
	}
	for m := range batch.Map(r.Jobs, b.newMembers, b.try) {
		if err := b.admit(m); err != nil {
			b.job.Fault(m.board.Unfolded(), err)
		}
	}
	var kinds []*Deal
	for _, m := range b.members {
		kinds = append(kinds, m.kind)
	}
	b.header.describe(kinds)
	err := b.withheld()
	if err == nil && b.members != nil {
		err = b.write()
	}
	if errors.Is(err, errNoDeals) {
		err = nil
	}
	return &Result{b.job.Outcome, b.deals}, err
}

// A baking holds the state of one call of Bake.
type baking struct {
	Request
	job     batch.Job
	header  *Header // with a stand-in for the boards of each deck
	byID    map[string]*member
	members []*member
	deals   int
}

// paths lists the pack's file, and then that of separate solutions.
func (r Request) paths() []string {
	switch {
	case r.Path == "":
		return nil
	case r.Solutions != "separate":
		return []string{r.Path}
	}
	extension := filepath.Ext(r.Path)
	return []string{r.Path, strings.TrimSuffix(r.Path, extension) + ".solutions" + extension}
}

func (r Request) check() error {
	switch {
	case !slices.Contains([]string{"", "inline", "separate", "none"}, r.Solutions):
		return fmt.Errorf("solutions are inline, separate or none, not %q", r.Solutions)
	case (r.Path == "") == (r.To == nil):
		return errors.New("a pack goes either to a path or to a writer")
	case (r.Solutions == "separate" || r.Thumbnails) && (r.Path == "" || files.IsStream(r.Path)):
		return ErrNeedsFile
	case r.Thumbnails && r.Thumbnail == nil:
		return errors.New("the request asks for thumbnails, and has no way to draw them")
	}
	for _, path := range r.paths() {
		if err := load.CheckReplaceable(path); err != nil && !r.Force {
			return err
		}
	}
	return r.Options.Check()
}

func (b *baking) withheld() error {
	if b.job.Faults > 0 && !b.Force && slices.ContainsFunc(b.paths(), files.Exists) {
		return &batch.WithheldError{Path: b.Path}
	}
	return nil
}

func (b *baking) write() error {
	if b.Path == "" {
		return b.stream(b.To, nil)
	}
	paths := b.paths()
	err := files.Write{}.Stream(b.Path, func(public io.Writer) error {
		// The thumbnails and the solutions are in place before the pack that needs them.
		fill := func(private io.Writer) error {
			if err := cmp.Or(b.stream(public, private), b.withheld()); err != nil {
				return err
			}
			return b.drawThumbnails()
		}
		if len(paths) == 1 {
			return fill(nil)
		}
		return files.Write{}.Stream(paths[1], fill)
	})
	if err == nil {
		b.job.Written = append(b.job.Written, paths...)
	}
	return err
}

func (b *baking) drawThumbnails() error {
	if !b.Thumbnails {
		return nil
	}
	for _, m := range b.members {
		picture, err := b.Thumbnail(m.board.Unfolded())
		if err != nil {
			return err
		}
		path := filepath.Join(filepath.Dir(b.Path), b.entryOf(m).Thumbnail)
		changed, err := files.Write{}.Bytes(path, picture)
		if err != nil {
			return err
		}
		b.job.Saved(path, changed)
	}
	return nil
}
