// Package invent makes new boards from a seed.
//
// Noise looks like noise, so a board starts from a family's design with a few varied measures. Most families are
// built in relief (families.go) and then fitted to the exact count. The others and letters are flat plans (plan.go),
// on which shrunken copies are stacked. Dull shapes, and those near one of the batch, are dropped.
package invent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/validate"
)

// The choices for a Request.
var (
	Families = []string{
		"rings", "towers", "columns", "blocks", "letters",
		"bricks", "domes", "terraces", "bridges", "weaves", "mandalas", "islands", "mazes",
		"emblems", "creatures", "vessels", "ribbons", heapFamily,
	}
	Symmetries = []string{"mirror", "both", "turn", "none"}
)

// A Request describes a board. Only Tiles is needed.
type Request struct {
	Tiles      int
	Layers     int         // the exact number; up to six if 0
	Family     string      // one of Families
	Letters    string      // to spell, from A to Z and 0 to 9; a slash starts a new line
	Silhouette image.Image // to fill, in place of a family
	Symmetry   string      // one of Symmetries
	Frame      Frame
	WinRate    *gen.Band // of a random player on the board's deals
	Name       string    // in place of the family and the seed; boards after the first are numbered

	Rules boards.Rules // that the boards name; for triples, the family is heaps unless another is asked for

	// FirstDesigns invents as the first campaigns were invented, so that one whose folder is lost can be made again.
	FirstDesigns bool
}

// A Frame bounds a board.
type Frame struct {
	Width, Height       int // in whole tiles; 0 for no bound
	Portrait, Landscape bool
}

// ParseFrame reads portrait, landscape, or a size in tiles such as 12x8.
func ParseFrame(text string) (f Frame, err error) {
	text = strings.ToLower(text)
	f.Portrait = text == "portrait"
	f.Landscape = text == "landscape"
	if f.Portrait || f.Landscape || text == "" {
		return f, nil
	}
	if _, err := fmt.Sscanf(text+"\n", "%dx%d\n", &f.Width, &f.Height); err != nil || min(f.Width, f.Height) < 1 ||
		max(f.Width, f.Height) > boards.MaxSpan/2 {
		return f, fmt.Errorf("a frame is portrait, landscape, or a size in tiles such as 12x8, not %q", text)
	}
	return f, nil
}

func (f Frame) String() string {
	switch {
	case f.Portrait:
		return "portrait"
	case f.Landscape:
		return "landscape"
	}
	return fmt.Sprintf("%dx%d", f.Width, f.Height)
}

// Holds reports whether a shape fits the frame.
func (f Frame) Holds(tiles []boards.Tile) bool {
	first, last := boards.Bounds(tiles)
	return f.holds((last.X-first.X+3)/2, (last.Y-first.Y+3)/2)
}

func (f Frame) holds(width, height int) bool {
	return (f.Width == 0 || width <= f.Width && height <= f.Height) && max(width, height) <= boards.MaxSpan/2 &&
		(!f.Portrait || height > width) && (!f.Landscape || 3*width > 4*height) // a tile is 3 wide to 4 high
}

// BandFor returns the win rates that make a board, as against a deal, easy, medium or hard.
func BandFor(d gen.Difficulty) *gen.Band {
	return map[gen.Difficulty]*gen.Band{
		gen.Easy:   {Low: 7000, High: player.Scale},
		gen.Medium: {Low: 4000, High: 7000},
		gen.Hard:   {High: 4000},
	}[d]
}

const usualMostLayers = 6

func (r Request) mostLayers() int {
	if r.makesHeaps() {
		return cmp.Or(r.Layers, heapLayers)
	}
	return cmp.Or(r.Layers, usualMostLayers)
}

func (r Request) makesHeaps() bool {
	isFree := r.Family+r.Letters == "" && r.Silhouette == nil && r.Tiles >= fewestInRelief && r.Layers != 1
	return r.Family == heapFamily || isFree && !r.Rules.SidesBlock()
}

// Check refuses a request that is plainly impossible, with the reason.
func (r Request) Check() error {
	if err := cmp.Or(r.Rules.Check(), r.Rules.CheckCount(r.Tiles)); err != nil {
		return err
	}
	room := r.Frame.Width * r.Frame.Height * r.mostLayers()
	switch {
	case min(r.Frame.Width, r.Frame.Height) < 0 || (r.Frame.Width == 0) != (r.Frame.Height == 0):
		return errors.New("a frame needs both a width and a height")
	case r.Letters != "" && strings.Trim(r.Letters, " /\t\n") == "":
		return errors.New("there are no letters to spell")
	case r.Layers < 0 || r.Layers > boards.MaxLayers:
		return boards.ErrTooManyLayers
	case r.Tiles < 2*r.Layers && !r.Rules.HasTray():
		return fmt.Errorf("%d layers need at least %d tiles, since a stack needs a partner for each of its own",
			r.Layers, 2*r.Layers)
	case room > 0 && r.Tiles > room:
		return fmt.Errorf("%d tiles don't fit a frame of %d by %d, which holds %d on %s",
			r.Tiles, r.Frame.Width, r.Frame.Height, room, spell.Count(r.mostLayers(), "layer"))
	case r.Family != "" && !slices.Contains(Families, r.Family):
		return fmt.Errorf("there is no family %q: give %s", r.Family, spell.List(Families, "or"))
	case r.Symmetry != "" && !slices.Contains(Symmetries, r.Symmetry):
		return fmt.Errorf("there is no symmetry %q: give %s", r.Symmetry, spell.List(Symmetries, "or"))
	case r.Letters != "" && cmp.Or(r.Family, "letters") != "letters" || r.Silhouette != nil && r.Letters+r.Family != "":
		return errors.New("give one of a family, letters or a silhouette")
	}
	return checkLetters(r.Letters, r.Tiles)
}

// An Inventor makes boards for one request, no two of which look alike, even mirrored.
type Inventor struct {
	Request
	outline *outline
	made    *batch
	subject string // of the last design
}

// New refuses what Check does.
func New(r Request) (*Inventor, error) {
	r.Letters = strings.ToUpper(r.Letters)
	if err := r.Check(); err != nil {
		return nil, err
	}
	v := &Inventor{Request: r, made: &batch{shapes: map[string]bool{}, bottoms: map[string]bool{}}}
	v.made.spacing = widestSpacing
	if r.Silhouette != nil {
		v.outline = newOutline(r.Silhouette)
		if v.outline == nil {
			return nil, errors.New("the silhouette is all one colour")
		}
	}
	return v, nil
}

// Likeness is the same for two shapes exactly when one is the other or its mirror image.
func Likeness(tiles []boards.Tile) (least string) {
	for _, flip := range [...][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
		flipped := slices.Clone(tiles)
		for i := range flipped {
			flipped[i].X = flipped[i].X * flip[0]
			flipped[i].Y = flipped[i].Y * flip[1]
		}
		shape := boards.Shape(boards.Canonical(flipped))
		least = min(cmp.Or(least, shape), shape)
	}
	return least
}

var salt = random.Hash("invent")

// Board invents the board for a seed.
func (v *Inventor) Board(ctx context.Context, seed random.Seed) (*boards.Board, error) {
	const mostRated, patience, lastSlack = 300, 400, 7
	if err := v.checkRoomForLetters(); err != nil {
		return nil, err
	}
	source := random.New(seed, salt)
	rated := 0
	repeats := 0
	tries := max(2000, min(60_000, 9_000_000/v.Tiles))
	nearest := -1
	family := v.pickFamily(source, 0)
	// Letters and a silhouette fix the outline, so their boards can differ only above it.
	mayVary := v.outline == nil && v.Letters == ""
	for try := 0; try < tries && rated < mostRated && ctx.Err() == nil; try++ {
		// The standards drop as tries fail: at first only whole layers are accepted, and at last any trim and any plan.
		slack := (lastSlack+1)*try/tries + min(try/(patience/4), 1)
		if v.outline != nil {
			slack = min(try/(patience/4), lastSlack) // a picture has few designs, which are soon all tried
		}
		if try%patience == patience-1 {
			family = v.pickFamily(source, slack)
		}
		tiles := v.design(source, family, slack)
		if tiles == nil || mayVary && v.isDull(tiles, family, try) {
			continue
		}
		if mayVary && slack < 2 && !v.FirstDesigns && !v.made.standsOut(tiles) {
			if source.Below(4) == 0 { // a family may have run out of designs
				family = v.pickFamily(source, slack)
			}
			continue
		}
		// Fitting proves its result, which costs the most, so it is spared for designs that could be kept.
		if mayVary && slack < lastSlack && !v.made.isFresh(tiles) {
			repeats++
			continue
		}
		tiles = v.finish(tiles, slack)
		if tiles == nil {
			continue
		}
		isCrowded := mayVary && !v.made.isFresh(tiles)
		if isCrowded && slack < lastSlack || !v.made.allows(tiles) {
			repeats++
			continue
		}
		b := v.named(tiles, family, seed)
		if (validate.Options{Strict: true, NoMend: true}).Board(b).Err() != nil {
			continue
		}
		if v.WinRate != nil {
			rated++
			wins, miss, err := v.miss(ctx, b)
			if err != nil {
				return nil, err
			}
			if miss > 0 {
				if nearest < 0 || miss < v.distance(nearest) {
					nearest = wins
				}
				family = v.pickFamily(source, slack)
				continue
			}
		}
		if isCrowded {
			v.made.crowded++
		}
		v.made.add(tiles)
		return b, nil
	}
	return nil, cmp.Or(ctx.Err(), v.whyNone(nearest, repeats))
}

func (v *Inventor) design(source *random.Source, family string, slack int) []boards.Tile {
	if family == heapFamily {
		return v.heap(source, slack)
	}
	_, isBuilt := builders[family]
	if isBuilt || family == "silhouette" && slack < 3 {
		return v.build(source, family, slack)
	}
	return v.sketch(source, family, slack)
}

// isDull reports whether a design scores too low to keep. The threshold falls with the number of tries.
func (v *Inventor) isDull(tiles []boards.Tile, family string, try int) bool {
	const triesAPoint = 25
	allowance := try/triesAPoint + map[string]int{"emblems": 40, "creatures": 6, heapFamily: 60}[family]
	return v.Tiles >= fewestInRelief && v.score(tiles) < dull-allowance
}

func (v *Inventor) named(tiles []boards.Tile, family string, seed random.Seed) *boards.Board {
	name := cmp.Or(v.Letters, strings.ToUpper(family[:1])+family[1:]) + " " + seed.String()
	if given := strings.TrimSpace(v.Name); given != "" {
		name = given
		if made := len(v.made.shapes); made > 0 {
			name = fmt.Sprintf("%s %d", given, made+1)
		}
	}
	tags := []string{family}
	if family == "emblems" && (v.Symmetry == "" || v.Symmetry == "none") { // another would have changed the drawing
		tags = append(tags, v.subject)
	}
	return &boards.Board{ID: boards.Slug(name), Name: name, Tags: tags, Tiles: tiles, Rules: v.Rules}
}

func (v *Inventor) whyNone(nearest, repeats int) error {
	switch {
	case nearest >= 0:
		return fmt.Errorf("no board with a win rate in %v was found; the nearest reached was %d%%",
			v.WinRate, 100*nearest/player.Scale)
	case repeats == 0 && v.Letters != "" && v.Symmetry == "":
		return v.explainLetterCount()
	case repeats > 0:
		return fmt.Errorf("no new shape was found after %s; loosen the request",
			spell.Count(len(v.made.shapes), "board"))
	}
	return fmt.Errorf("no board was found that has %s; loosen one of them", spell.List(v.demands(), "and"))
}

func (r Request) demands() []string {
	all := []string{spell.Count(r.Tiles, "tile")}
	for _, demand := range []struct {
		made  bool
		words string
	}{
		{r.Letters != "", fmt.Sprintf("the letters %q", r.Letters)},
		{r.Silhouette != nil, "this silhouette"},
		{r.Family != "", "the family " + r.Family},
		{r.Layers > 0, spell.Count(r.Layers, "layer")},
		{r.Symmetry != "", "the symmetry " + r.Symmetry},
		{r.Frame != Frame{}, "a shape that fits the frame"},
	} {
		if demand.made {
			all = append(all, demand.words)
		}
	}
	return all
}

func (v *Inventor) distance(wins int) int { return max(v.WinRate.Low-wins, wins-v.WinRate.High, 0) }

// miss returns a board's win rate and its distance from the band. It plays a small sample first, and a large one only
// if that comes close.
func (v *Inventor) miss(ctx context.Context, b *boards.Board) (wins, miss int, err error) {
	for _, games := range [...]int{100, 2000} {
		share, _, err := rate.Wins(ctx, b, rate.Options{Games: games})
		if err != nil {
			return 0, 0, err
		}
		wins = share.Count * player.Scale / games
		if v.distance(wins) > player.Scale/20 {
			break
		}
	}
	return wins, v.distance(wins), nil
}

// fewestInRelief is the count below which a board is too small to show a design in relief.
const fewestInRelief = 24

// pickFamily turns to the plainer families, which can meet nearly any request, once the others have failed.
func (v *Inventor) pickFamily(source *random.Source, slack int) string {
	switch {
	case v.outline != nil:
		return "silhouette"
	case v.Letters != "":
		return "letters"
	case v.Family != "":
		return v.Family
	case v.makesHeaps() && slack < 5:
		return heapFamily
	case v.Tiles < fewestInRelief || slack > 1 && source.Below(2) == 0:
		return random.Pick(source, v.made.withoutShunned(slices.Sorted(maps.Keys(templates))))
	case v.FirstDesigns:
		return random.Pick(source, v.made.withoutShunned(firstMix))
	}
	return random.Pick(source, v.made.withoutShunned(mix))
}
