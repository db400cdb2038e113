package pack

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
)

// A Check says how to verify. The zero value is the default.
type Check struct {
	Budget int64 // steps for solving a deal that has no solution
	Redeal bool  // also deal each seed again
	Jobs   int
	RuleChoice
}

// Deal verifies one deal of a pack.
func (k Check) Deal(c *Contents, d *Deal) error {
	if err := c.Verify(d, k.Budget); err != nil || !k.Redeal {
		return err
	}
	return c.Redeal(d)
}

// An Audit is what verifying a file found.
type Audit struct {
	Deals    int
	Faults   int
	Warnings []string
}

// File verifies every board and deal of a stream, and gives each fault to report, in order. An error means that
// the rest could not be read. Thumbnails are looked for from dir, unless that is empty.
func (k Check) File(in io.Reader, dir string, report func(error)) (audit Audit, fatal error) {
	checks := func(yield func(func() error) bool) {
		var contents *Contents
		for entry, err := range k.Entries(in) {
			if err != nil {
				fatal = err
				return
			}
			if entry.Contents != contents {
				contents = entry.Contents
				audit.Warnings = append(audit.Warnings, contents.Warnings(dir)...)
				yield(func() error { return errors.Join(entry.CheckBoards()...) })
			}
			if entry.Number == 0 {
				fatal = entry.ErrNoDeals()
				return
			}
			audit.Deals = entry.Number
			yield(func() error { return k.entry(entry) })
		}
	}
	runAll := func(chunk []func() error) (errs []error) {
		for _, check := range chunk {
			errs = append(errs, check())
		}
		return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	}
	size := 16 // a replay alone is less work than handing it to another core
	if k.Redeal {
		size = 1
	}
	for errs := range batch.Map(k.Jobs, inChunks(checks, size), runAll) {
		for _, err := range errs {
			audit.Faults++
			report(err)
		}
	}
	return audit, fatal
}

func inChunks[T any](items iter.Seq[T], size int) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var chunk []T
		for item := range items {
			chunk = append(chunk, item)
			if len(chunk) < size {
				continue
			}
			if !yield(chunk) {
				return
			}
			chunk = make([]T, 0, size)
		}
		yield(chunk)
	}
}

var spareLists = sync.Pool{New: func() any { return new(lists) }}

func (k Check) entry(entry Entry) error {
	memory := spareLists.Get().(*lists)
	defer spareLists.Put(memory)
	deal, err := entry.decodeWith(memory)
	if err == nil {
		err = k.Deal(entry.Contents, deal)
	}
	if err == nil || errors.Is(err, ErrBadBoard) { // the board has been named once
		return nil
	}
	return fmt.Errorf("%s: %w", deal.Describe(entry.Number), err)
}

// ErrNoDeals is the error for a pack in which no deal was found. It names any key that seems to hold them.
func (c *Contents) ErrNoDeals() error {
	if c.strayKey != "" {
		return fmt.Errorf(`the pack has no deals: they belong under "deals", not %.40q`, c.strayKey)
	}
	return errors.New("the pack has no deals")
}

// Warnings names what is amiss with a pack whose deals may still be sound. Thumbnails are looked for from dir,
// unless that is empty.
func (c *Contents) Warnings(dir string) (warnings []string) {
	if err := gen.CheckDealer(c.Dealer); err != nil {
		warnings = append(warnings, fmt.Sprintf("%v, so these deals can be replayed but not dealt again", err))
	}
	for _, b := range c.Boards {
		if c.Format != Format || b.Thumbnail == "" || dir == "" {
			continue
		}
		if _, err := os.Stat(filepath.Join(dir, b.Thumbnail)); err != nil {
			warnings = append(warnings, fmt.Sprintf("the thumbnail of %q, %s, is missing", b.ID, b.Thumbnail))
		}
	}
	return warnings
}
