package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render"
)

type dealing struct {
	gen.Options
	daily.Layout
	seed         random.Seed
	count, jobs  int
	format, out  string
	blitz, force bool

	header *pack.Header
	tables []*dealingTable
}

// A dealingTable is one board being dealt.
type dealingTable struct {
	*boards.Board
	entry   *pack.Board
	dealer  *gen.Dealer
	givenUp atomic.Bool
	misses  int
}

// layoutFlags say what goes into a pack besides its deals.
func layoutFlags(l *daily.Layout) []cli.Flag {
	return []cli.Flag{
		parsedFlag("solutions", &l.Solutions, oneOf("inline", "separate", "none"), "put solutions `WHERE`: inline (the default), separate or none"),
		switchFlag("blockers", &l.Blockers, "list what blocks each tile, so that a game needs no geometry"),
		switchFlag("thumbnails", &l.Thumbnails, "draw each board into a folder beside the pack"),
	}
}

func dealCommand(c *console) *cli.Command {
	d := &dealing{count: 1}
	return &cli.Command{
		Name: "deal", Usage: "bake seeded, solvable deals into a pack", ArgsUsage: "BOARD...",
		Description: examples("Deal k of each board, from 0, has seed S+k. Every deal is replayed before it is written.",
			"deal turtle --seed 42", "deal turtle blitz --count 3 --difficulty hard --out pack.json"),
		Flags: slices.Concat([]cli.Flag{
			seedFlag(&d.seed, "start from seed `S`, a number or any text (default: 0)"), countFlag("count", &d.count, "make `N` deals of each board (default: 1)"),
			outFlag(&d.out, "write `FILE` (default: standard output)"),
			parsedFlag("format", &d.format, oneOf("json", "jsonl"), "write `FORMAT`: json, or jsonl (the default for a FILE with that ending)"),
		}, dealerFlags(&d.Options), layoutFlags(&d.Layout), []cli.Flag{
			switchFlag("blitz", &d.blitz, "deal for Blitz: with its refills, and its deck unless another is named"), categoryFlag(), forceFlag(&d.force), jobsFlag(&d.jobs),
		}),
		Action: func(ctx *cli.Context) error {
			if err := clash(ctx, "difficulty", "win-rate"); err != nil {
				return err
			} else if (d.Solutions == "separate" || d.Thumbnails) && cmp.Or(d.out, "-") == "-" {
				return usagef("separate solutions and thumbnails need --out")
			}
			if err := d.seat(c, ctx); err != nil || d.tables == nil {
				return err
			}
			if err := d.run(c); !errors.Is(err, errNoDeals) {
				return err
			}
			return nil
		},
	}
}

// seat enters every board that can be dealt, and names the others.
func (d *dealing) seat(c *console, ctx *cli.Context) error {
	deckOf, err := decks(ctx)
	if err != nil {
		return err
	}
	list, err := c.boards(ctx)
	d.header = pack.NewHeader()
	for _, b := range list {
		t, options := &dealingTable{Board: b}, d.Options
		if d.blitz {
			b = play.ForBlitz(b)
		}
		var err error
		if options.Deck, err = deckOf(b); err == nil {
			t.dealer, err = gen.NewDealer(b, options)
		}
		if err == nil {
			t.entry, err = d.header.Add(b, options.Deck)
		}
		if err != nil {
			c.failBoard(b, err)
			continue
		}
		if d.tables = append(d.tables, t); d.Blockers {
			t.entry.AddBlockers()
		}
		if d.Thumbnails {
			t.entry.Thumbnail = t.entry.ThumbnailPath()
		}
	}
	return err
}

var errNoDeals = errors.New("no deal was made")

func (d *dealing) run(c *console) error {
	err := c.stream(d.out, d.force, func(public io.Writer) error {
		if d.Solutions != "separate" {
			return d.write(c, public, io.Discard)
		}
		return c.stream(beside(d.out, ".solutions"+filepath.Ext(d.out)), d.force, func(private io.Writer) error { return d.write(c, public, private) })
	})
	for i := 0; d.Thumbnails && i < len(d.tables) && err == nil; i++ {
		var picture []byte
		if picture, err = render.Thumbnail(d.tables[i].Board); err == nil {
			_, err = save(filepath.Join(filepath.Dir(d.out), d.tables[i].entry.Thumbnail), picture, d.force)
		}
	}
	return err
}

// A chunk is some deals of one board, small enough that many can be in hand.
type chunk struct {
	*dealingTable
	first, count    int
	public, private []byte
	errs            []error
	scratch         gen.Deal
}

var spareChunks = sync.Pool{New: func() any { return new(chunk) }}

func (d *dealing) chunks(yield func(*chunk) bool) {
	const tilesInAChunk = 10_000
	for _, t := range d.tables {
		size := tilesInAChunk / len(t.Tiles)
		if d.Aim() != "" || d.Apart {
			size = 1
		}
		for span := range batch.Spans(d.count, size) {
			if t.givenUp.Load() {
				break
			}
			k := spareChunks.Get().(*chunk)
			if *k = (chunk{t, span[0], span[1], k.public[:0], k.private[:0], nil, k.scratch}); !yield(k) {
				return
			}
		}
	}
}

func (d *dealing) bake(k *chunk) *chunk {
	baked := &k.scratch
	for i := range k.count {
		seed := d.seed + random.Seed(k.first+i)
		if err := k.dealer.DealInto(baked, seed); err != nil {
			k.errs = append(k.errs, fmt.Errorf("seed %v: %w", seed, err))
			continue
		}
		deal := pack.From(k.entry.ID, baked, d.Options)
		if d.blitz {
			deal.Refills = gen.Refills(seed)
		}
		if d.Solutions == "separate" {
			k.private = append(deal.AppendJSON(k.private), '\n')
		}
		if cmp.Or(d.Solutions, "inline") != "inline" {
			deal.Solution = nil
		}
		k.public = append(deal.AppendJSON(k.public), '\n')
	}
	return k
}

func (d *dealing) write(c *console, public, private io.Writer) error {
	const mostMisses = 3
	var writers [2]*pack.Writer
	lines, progress, done := cmp.Or(d.format, extension(d.out)) == "jsonl", c.progress("dealing"), 0
	for k := range batch.Map(d.jobs, d.chunks, d.bake) {
		if k.givenUp.Load() {
			continue
		}
		for _, err := range k.errs {
			c.fail(label(k.Board), err)
		}
		if len(k.public) > 0 {
			if k.misses = 0; writers[0] == nil { // a run that makes no deal writes nothing
				writers = [2]*pack.Writer{pack.NewWriter(public, d.header, lines), pack.NewWriter(private, d.header, lines)}
			}
			if err := cmp.Or(writers[0].WriteLines(k.public), writers[1].WriteLines(k.private)); err != nil {
				return err
			}
		} else if k.misses++; k.misses == mostMisses && k.first+k.count < d.count {
			c.notef("%s: giving up on its other deals", label(k.Board))
			k.givenUp.Store(true)
		}
		done += k.count
		progress(done, d.count*len(d.tables))
		spareChunks.Put(k)
	}
	if writers[0] == nil {
		return errNoDeals
	}
	return cmp.Or(writers[0].Close(), writers[1].Close())
}
