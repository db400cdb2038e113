package render

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render/scene"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/replay"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// A Request is what every job that writes pictures needs.
type Request struct {
	Options
	Out        string // a file or a folder, as the job says
	Force      bool   // replace a board, or a grid though some of its boards fail
	Jobs       int
	MaxTexture int // the most pixels on a side of a sprite sheet, past which it is split; 0 for no limit
	batch.Observer
}

// A Dealing says which faces to draw on a board.
type Dealing struct {
	Seed    random.Seed
	Options gen.Options
	// DeckOf finds each board's deck where Options has none. The default is load.Deck.
	DeckOf func(*boards.Board) (*faces.Deck, error)
	Move   int // so many moves of the solution have been played
}

// RuleChoice returns the rules that a pack's deals are drawn under. The dealing may be nil.
func (d *Dealing) RuleChoice() pack.RuleChoice {
	o := cmp.Or(d, &Dealing{}).Options
	return pack.RuleChoice{Rules: o.Rules, Slots: o.Slots}
}

// PictureOf marks what is wrong with a board, or else deals it unless d is nil. The picture is good even after an
// error.
func PictureOf(b *boards.Board, d *Dealing) (p Picture, err error) {
	options := cmp.Or(d, &Dealing{}).Options
	report := validate.Options{Rules: options.Rules, Slots: options.Slots, Deck: options.Deck}.Board(b)
	p = Judged(b, report)
	if p.Invalid || d == nil {
		return p, report.Err()
	}
	switch {
	case options.Deck != nil:
	case d.DeckOf != nil:
		options.Deck, err = d.DeckOf(b)
	default:
		options.Deck, err = load.Deck(b)
	}
	if err != nil {
		return p, err
	}
	dealer, err := gen.NewDealer(b, options)
	if err != nil {
		return p, err
	}
	deal, err := dealer.Deal(d.Seed)
	if err != nil {
		return p, err
	}
	p.Board = new(*b)
	p.Rules = deal.Rules
	if deal.Marks != nil {
		p.Marks = deal.Marks
	}
	position := gen.Position{Tiles: b.Tiles, Rules: p.Rules, Marks: p.Marks, Match: options.Deck.Match,
		Faces: deal.Faces}
	err = p.play(position, deal.Solution, deal.Picks, d.Move)
	return p, err
}

// PictureOfEntry shows a deal of a pack after some moves of its solution, which is found if the pack has none.
func PictureOfEntry(entry pack.Entry, moves int) (Picture, error) {
	deal, err := entry.Decode()
	if err == nil {
		err = ensureSolution(entry, deal, moves > 0)
	}
	if err != nil {
		return Picture{}, fmt.Errorf("%s: %w", deal.Describe(entry.Number), err)
	}
	position, err := entry.Position(deal)
	if err != nil {
		return Picture{}, fmt.Errorf("%s: %w", deal.Describe(entry.Number), err)
	}
	p := Picture{Board: entry.Board(deal.Board).Dealt(deal)}
	err = p.play(position, deal.Solution, deal.Picks, moves)
	return p, err
}

func ensureSolution(entry pack.Entry, deal *pack.Deal, needed bool) error {
	hasOwn := deal.Picks != nil || deal.Solution != nil && !deal.Rules.HasTray()
	if hasOwn || entry.Board(deal.Board) == nil {
		return entry.Verify(deal, 0)
	}
	if !needed {
		return nil
	}
	result, err := entry.Solve(deal, solve.Options{})
	if err == nil && result.Solvable != boards.Yes {
		return errors.New("it has no solution to follow: " + result.Reason(deal.Faces))
	}
	deal.Solution, deal.Picks = result.Solution, result.Picks
	return err
}

// play shows a position after some moves of a solution that has been replayed. With a tray, a move is a pick.
func (p *Picture) play(from gen.Position, solution []boards.Move, picks []int, moves int) (err error) {
	if !from.Rules.HasTray() {
		p.Faces, err = afterMoves(from.Faces, solution, moves)
		return err
	}
	if moves > len(picks) {
		return fmt.Errorf("there is no move %d; the solution has %d picks", moves, len(picks))
	}
	matcher, _ := faces.NewMatcher(from.Match) // the deck or the pack has been checked
	game, err := replay.New(from.Tiles).StartTray(from.Rules, matcher.Groups(from.Faces), from.Held)
	if err != nil {
		return err
	}
	p.Faces = slices.Clone(from.Faces)
	for _, tile := range picks[:moves] {
		p.Faces[tile] = faces.Gone
		err = cmp.Or(err, game.Pick(tile))
	}
	for _, tile := range slices.Concat(from.Held, game.Held) {
		p.Faces[tile] = faces.Gone
	}
	for _, tile := range game.Held {
		p.Tray = append(p.Tray, from.Faces[tile])
	}
	return err
}

func afterMoves(dealt []string, solution []boards.Move, moves int) ([]string, error) {
	if moves > len(solution) {
		return nil, fmt.Errorf("there is no move %d; the solution has %d", moves, len(solution))
	}
	dealt = slices.Clone(dealt)
	for _, move := range solution[:moves] {
		dealt[move[0]] = faces.Gone
		dealt[move[1]] = faces.Gone
	}
	return dealt, nil
}

// Encode returns a scene as a file of the format "png", or else as SVG.
func Encode(s *scene.Scene, format string) ([]byte, error) {
	if format == "png" {
		return s.PNG()
	}
	return s.SVG(), nil
}

func formatOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// save leaves a file alone that holds data already.
func (r Request) save(done *batch.Outcome, path string, data []byte) error {
	if err := load.CheckReplaceable(path); err != nil && !r.Force {
		return err
	}
	changed, err := files.Write{}.Bytes(path, data)
	if err == nil {
		done.Saved(path, changed)
	}
	return err
}

func (r Request) savePicture(done *batch.Outcome, path string, s *scene.Scene) error {
	data, err := Encode(s, formatOf(path))
	if err != nil {
		return err
	}
	return r.save(done, path, data)
}
