package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A chunk is some encoded deals of one board. It is small, so that many can be in memory at once.
type chunk struct {
	*member
	maker           func() *Maker
	first, count    int
	public, private []byte
	errs            []error
	misnomer        string
	memory          gen.Deal
}

var spareChunks = sync.Pool{New: func() any { return new(chunk) }}

func (b *baking) chunks(yield func(*chunk) bool) {
	const tilesInAChunk = 10_000
	for _, m := range b.members {
		maker := b.makerOf(m)
		size := tilesInAChunk / m.tiles
		if b.Options.Aim() != "" || b.Options.Apart {
			size = 1
		} else if b.Options.Fair || b.Options.Scatters() {
			size = 1 + size/16 // so that a board with no such deal is given up soon
		}
		for span := range batch.Spans(b.Count, size) {
			if m.givenUp.Load() {
				break
			}
			k := spareChunks.Get().(*chunk)
			*k = chunk{
				member:  m,
				maker:   maker,
				first:   span[0],
				count:   span[1],
				public:  k.public[:0],
				private: k.private[:0],
				memory:  k.memory,
			}
			if !yield(k) {
				return
			}
		}
	}
}

func (b *baking) fill(k *chunk) *chunk {
	for i := range k.count {
		seed := b.Seed + random.Seed(k.first+i)
		deal, err := k.maker().dealInto(&k.memory, seed)
		if err != nil {
			k.errs = append(k.errs, fmt.Errorf("seed %v: %w", seed, err))
			continue
		}
		deal.Board = k.id
		k.misnomer = cmp.Or(k.misnomer, deal.Misnomer())
		if b.Solutions == "separate" {
			k.private = append(deal.appendJSON(k.private, b.header), '\n')
		}
		if cmp.Or(b.Solutions, "inline") != "inline" {
			deal.DropSolution()
		}
		k.public = append(deal.appendJSON(k.public, b.header), '\n')
	}
	return k
}

var errNoDeals = errors.New("no deal was made")

// stream writes the pack to public, and a copy with solutions to private, unless that is nil.
func (b *baking) stream(public, private io.Writer) error {
	var publicPack, privatePack *Writer // nil until there is a deal, so that a run without any writes nothing
	done := 0
	for k := range batch.Map(b.Jobs, b.chunks, b.fill) {
		if k.givenUp.Load() {
			continue
		}
		b.report(k)
		if len(k.public) > 0 {
			if publicPack == nil {
				publicPack = newWriter(public, b.header, b.entries, b.Lines)
				privatePack = NewWriter(io.Discard, NewHeader(), b.Lines)
				if private != nil {
					privatePack = newWriter(private, b.header, b.entries, b.Lines)
				}
			}
			if err := cmp.Or(publicPack.WriteLines(k.public), privatePack.WriteLines(k.private)); err != nil {
				return err
			}
		}
		done += k.count
		b.job.Progress(done, b.Count*len(b.members))
		k.maker = nil
		spareChunks.Put(k)
	}
	if publicPack == nil {
		return errNoDeals
	}
	return cmp.Or(publicPack.Close(), privatePack.Close())
}

func (b *baking) report(k *chunk) {
	const mostMisses = 3
	b.deals += k.count - len(k.errs)
	for _, err := range k.errs {
		b.job.Fault(k.board.Unfolded(), err)
	}
	if k.misnomer != "" && !k.warned {
		k.warned = true
		b.job.Warn(k.board.Unfolded(), k.misnomer)
	}
	k.misses++
	if len(k.public) > 0 {
		k.misses = 0
	}
	if k.misses == mostMisses && k.first+k.count < b.Count {
		b.job.Warn(k.board.Unfolded(), "giving up on its other deals")
		k.givenUp.Store(true)
	}
}
