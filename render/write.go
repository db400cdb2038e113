package render

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/pack"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/table"
)

var bothFormats = []string{"svg", "png"}

// A BoardsRequest asks for pictures of each board, in the folder Out.
type BoardsRequest struct {
	Request
	Boards  []*boards.Board
	Dealing *Dealing // nil for blank tiles
	Formats []string // svg and png if nil
	Scales  []int    // a PNG for each, as ID.png and ID@2x.png; 1 if nil
}

// WriteBoards draws each board. One that fails validation goes to the observer, and is drawn with its fault marked.
func WriteBoards(r BoardsRequest) batch.Outcome {
	type drawn struct {
		batch.Outcome
		fault, err error
	}
	draw := func(b *boards.Board) (d drawn) {
		var p Picture
		b = b.Unfolded()
		p, d.fault = PictureOf(b, r.Dealing)
		// A half-typed file, or a deal that failed, must not cost the old picture.
		if d.fault == nil || p.Invalid && b.Err() == nil && len(b.Tiles) > 0 {
			d.Outcome, d.err = r.WritePicture(p)
		}
		return d
	}
	job := batch.Job{Observer: r.Observer}
	done := 0
	for d := range batch.Map(r.Jobs, slices.Values(r.Boards), draw) {
		for _, err := range []error{d.fault, d.err} {
			if err != nil {
				job.Fault(r.Boards[done].Unfolded(), err)
			}
		}
		job.Written = append(job.Written, d.Written...)
		job.Unchanged = append(job.Unchanged, d.Unchanged...)
		done++
		job.Progress(done, len(r.Boards))
	}
	return job.Outcome
}

// WritePicture writes the files of one picture, whatever the request's boards are.
func (r BoardsRequest) WritePicture(p Picture) (done batch.Outcome, err error) {
	s, err := Board(p, r.Options)
	if err != nil {
		return done, err
	}
	if r.Formats == nil {
		r.Formats = bothFormats
	}
	if r.Scales == nil {
		r.Scales = []int{1}
	}
	stem := filepath.Join(r.Out, boards.SafeID(p.ID))
	if slices.Contains(r.Formats, "svg") {
		err = r.savePicture(&done, stem+".svg", s)
	}
	if !slices.Contains(r.Formats, "png") {
		return done, err
	}
	for _, scale := range r.Scales {
		path := fmt.Sprintf("%s@%dx.png", stem, scale)
		if scale == 1 {
			path = stem + ".png"
		}
		err = cmp.Or(err, r.savePicture(&done, path, s.Times(scale)))
	}
	return done, err
}

// WriteDeals draws every deal of a pack after some moves, as ID-N with N from 1. A deal that fails goes to report,
// and the rest go on. An error means that the rest could not be read.
func (r BoardsRequest) WriteDeals(in io.Reader, moves int, report func(error)) (done batch.Outcome, fatal error) {
	type drawn struct {
		batch.Outcome
		err error
	}
	draw := func(entry pack.Entry) drawn {
		p, err := PictureOfEntry(entry, moves)
		if err != nil {
			return drawn{err: err}
		}
		const longestID = 100 // leaves the number room in a file's name
		p.ID = fmt.Sprintf("%s-%d", strings.ToValidUTF8(p.ID[:min(len(p.ID), longestID)], ""), entry.Number)
		outcome, err := r.WritePicture(p)
		if err != nil {
			err = fmt.Errorf("deal %d: %w", entry.Number, err)
		}
		return drawn{outcome, err}
	}
	for d := range batch.Map(r.Jobs, r.Dealing.RuleChoice().Deals(in, &fatal), draw) {
		if d.err != nil {
			done.Faults++
			report(d.err)
		}
		done.Written = append(done.Written, d.Written...)
		done.Unchanged = append(done.Unchanged, d.Unchanged...)
	}
	return done, fatal
}

// A GridRequest asks for the board grid, in the file Out: .svg, .png or .html.
type GridRequest struct {
	Request
	Boards     []*boards.Board // drawn in library order
	Dealing    *Dealing        // nil for blank tiles
	Columns    int             // chosen to suit the number of boards if 0
	NoCaptions bool
	Atlas      bool // a sprite sheet, with its TexturePacker JSON beside it
}

// ErrGridFormat refuses a grid in a file of another kind.
var ErrGridFormat = errors.New("a grid's file must end in .svg or .png, or without an atlas in .html")

// WriteGrid draws the grid. A board that fails goes to the observer and is marked in the picture; but a grid
// that exists is then left as it was, with a *batch.WithheldError. If no board can be read, nothing is written.
func WriteGrid(r GridRequest) (batch.Outcome, error) {
	if format := formatOf(r.Out); !slices.Contains(bothFormats, format) && (format != "html" || r.Atlas) {
		return batch.Outcome{}, ErrGridFormat
	}
	job := batch.Job{Observer: r.Observer}
	pictures := r.pictures(&job)
	switch {
	case !slices.ContainsFunc(r.Boards, func(b *boards.Board) bool { return b.Err() == nil }):
		return job.Outcome, nil
	case job.Faults > 0 && !r.Force && (files.Exists(r.Out) || r.Atlas && files.Exists(atlasBeside(r.Out))):
		return job.Outcome, &batch.WithheldError{Path: r.Out}
	}
	err := r.write(&job.Outcome, pictures)
	return job.Outcome, err
}

func (r GridRequest) pictures(job *batch.Job) (pictures []Picture) {
	type result struct {
		Picture
		err error
	}
	sorted := slices.Clone(r.Boards)
	library.Sort(sorted)
	for drawn := range batch.Map(r.Jobs, slices.Values(sorted), func(b *boards.Board) result {
		p, err := PictureOf(b, r.Dealing)
		return result{p, err}
	}) {
		if err := r.checkFaces(drawn.Faces); err != nil {
			drawn.Faces = nil
			drawn.err = err
		}
		if drawn.err != nil {
			job.Fault(drawn.Board, drawn.err)
		}
		_, warning := r.Font.captionOf(drawn.Board)
		if warning != "" && !r.NoCaptions && !r.Atlas && formatOf(r.Out) != "html" {
			job.Warn(drawn.Board, warning)
		}
		pictures = append(pictures, drawn.Picture)
		job.Progress(len(pictures), len(sorted))
	}
	return pictures
}

func (o Options) checkFaces(list []string) error {
	return cmp.Or(o.Tileset, DefaultTileset()).Check(list)
}

func (r GridRequest) write(done *batch.Outcome, pictures []Picture) error {
	layout := GridOptions{Options: r.Options, Columns: r.Columns, NoCaptions: r.NoCaptions}
	if r.Atlas {
		frames, err := BoardFrames(pictures, layout)
		if err != nil {
			return err
		}
		return r.saveSheets(done, frames, r.Columns)
	}
	if formatOf(r.Out) == "html" {
		page, err := GridHTML(pictures, layout)
		if err != nil {
			return err
		}
		return r.save(done, r.Out, page)
	}
	s, err := Grid(pictures, layout)
	if err != nil {
		return err
	}
	return r.savePicture(done, r.Out, s)
}

// A FacesRequest asks for the faces: as a sprite sheet if Out ends in .png or .svg, and else one by one in that folder.
type FacesRequest struct {
	Request
	Faces   []string // the 42 if nil
	Bare    bool     // without tiles under them
	Formats []string // in a folder; svg and png if nil
	Columns int      // of a sheet; 9 if 0
}

// IsSheet reports whether the faces go into one picture.
func (r FacesRequest) IsSheet() bool { return slices.Contains(bothFormats, formatOf(r.Out)) }

// WriteFaces draws the faces, and returns how many tiles that made.
func WriteFaces(r FacesRequest) (tiles int, done batch.Outcome, err error) {
	if r.Faces == nil {
		r.Faces = faces.All()
	}
	frames, err := DeckFrames(r.Options, r.Faces, r.Bare)
	if err != nil {
		return 0, done, err
	}
	tiles = len(slices.DeleteFunc(slices.Clone(frames), func(f Frame) bool { return f.Large }))
	if r.IsSheet() {
		marks, err := MarkFrames(r.Options, r.Faces, r.Bare)
		if err == nil {
			err = r.saveSheets(&done, slices.Insert(frames, tiles, marks...), cmp.Or(r.Columns, 9))
		}
		return tiles, done, err
	}
	if r.Formats == nil {
		r.Formats = bothFormats
	}
	names := make([]*boards.Board, len(frames)) // faces become file names as ids do
	for i, frame := range frames {
		names[i] = &boards.Board{ID: frame.Name}
	}
	boards.Distinguish(names)
	for _, format := range r.Formats {
		for i, frame := range frames {
			if err := r.savePicture(&done, filepath.Join(r.Out, names[i].ID+"."+format), frame.Scene); err != nil {
				return 0, done, err
			}
		}
	}
	return tiles, done, nil
}

// WriteWall draws a deal of the four-player game in the file r.Out.
func WriteWall(r Request, w *table.Wall) (done batch.Outcome, err error) {
	s, err := Wall(w, r.Options)
	if err == nil {
		err = r.savePicture(&done, r.Out, s)
	}
	return done, err
}

// WriteRatings writes RatingHTML to the file r.Out. If some boards could not be rated, a page that exists is left
// as it was, with a *batch.WithheldError.
func WriteRatings(r Request, ratings []Rating, someFailed bool) (done batch.Outcome, err error) {
	if someFailed && !r.Force && files.Exists(r.Out) {
		return done, &batch.WithheldError{Path: r.Out}
	}
	page, err := RatingHTML(ratings)
	if err == nil {
		err = r.save(&done, r.Out, page)
	}
	return done, err
}
