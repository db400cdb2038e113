package invent

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/random"
)

const letterHeight = 5

// alphabet has each letter's rows, from the top.
var alphabet = map[rune]string{
	'A': ".##. #..# #### #..# #..#",
	'B': "###. #..# ###. #..# ###.",
	'C': ".### #... #... #... .###",
	'D': "###. #..# #..# #..# ###.",
	'E': "#### #... ###. #... ####",
	'F': "#### #... ###. #... #...",
	'G': ".### #... #.## #..# .###",
	'H': "#..# #..# #### #..# #..#",
	'I': "### .#. .#. .#. ###",
	'J': ".### ...# ...# #..# .##.",
	'K': "#..# #.#. ##.. #.#. #..#",
	'L': "#... #... #... #... ####",
	'M': "#...# ##.## #.#.# #...# #...#",
	'N': "#...# ##..# #.#.# #..## #...#",
	'O': ".##. #..# #..# #..# .##.",
	'P': "###. #..# ###. #... #...",
	'Q': ".###. #...# #...# #..#. .##.#",
	'R': "###. #..# ###. #.#. #..#",
	'S': ".### #... .##. ...# ###.",
	'T': "##### ..#.. ..#.. ..#.. ..#..",
	'U': "#..# #..# #..# #..# .##.",
	'V': "#...# #...# #...# .#.#. ..#..",
	'W': "#...# #...# #.#.# ##.## #...#",
	'X': "#...# .#.#. ..#.. .#.#. #...#",
	'Y': "#...# .#.#. ..#.. ..#.. ..#..", 'Z': "##### ...#. ..#.. .#... #####", ' ': ". . . . .",
	'0': "### #.# #.# #.# ###",
	'1': ".#. ##. .#. .#. ###",
	'2': "###. ...# .##. #... ####",
	'3': "###. ...# .##. ...# ###.",
	'4': "#..# #..# #### ...# ...#",
	'5': "#### #... ###. ...# ###.",
	'6': ".##. #... ###. #..# .##.",
	'7': "#### ...# ..#. .#.. .#..",
	'8': ".##. #..# .##. #..# .##.", '9': ".##. #..# .### ...# .##.",
}

func checkLetters(letters string, tiles int) error {
	needed := 0
	for _, r := range strings.ReplaceAll(strings.ToUpper(letters), "/", "") {
		needed += strings.Count(alphabet[r], "#")
		if alphabet[r] == "" {
			return fmt.Errorf("%q can't be spelt in tiles; use A to Z, 0 to 9 and spaces", string(r))
		}
	}
	if needed > tiles {
		return fmt.Errorf("spelling %.40q takes at least %d tiles", letters, needed)
	}
	return nil
}

// typeset returns the rows of a text, all of one length. Its lines are centred, with an empty row between them.
func typeset(letters string) (rows []string) {
	width := 0
	for line := range strings.FieldsFuncSeq(letters, func(r rune) bool { return r == '/' }) {
		var set [letterHeight]string
		for _, r := range strings.TrimSpace(line) {
			for y, row := range strings.Fields(alphabet[r]) {
				set[y] += "." + row
			}
		}
		for _, row := range set {
			rows = append(rows, strings.TrimPrefix(row, "."))
		}
		width = max(width, len(set[0])-1)
		rows = append(rows, "")
	}
	for y, row := range rows {
		margin := width - len(row)
		rows[y] = strings.Repeat(".", margin/2) + row + strings.Repeat(".", margin-margin/2)
	}
	return rows[:len(rows)-1]
}

// checkRoomForLetters says what would fit, where the letters as they are don't.
func (r Request) checkRoomForLetters() error {
	if r.Letters == "" || r.Frame.holds(sizeOf(r.Letters)) || r.Frame.Width == 0 && r.isHeldIfStretched() {
		return nil
	}
	width, height := sizeOf(r.Letters)
	fault := fmt.Sprintf("%q is at least %d tiles wide and %d high, which does not fit", r.Letters, width, height)
	if r.Frame != (Frame{}) {
		fault += " the frame " + r.Frame.String()
	}
	nearest, leastExcess := r.Letters, math.MaxInt
	for _, broken := range lineBreaks(r.Letters) {
		width, height := sizeOf(broken)
		if r.Frame.holds(width, height) {
			return fmt.Errorf("%s; --letters %s would, in %dx%d", fault, quoteIfSpaced(broken), width, height)
		}
		if excess := max(width-r.Frame.Width, 0) + max(height-r.Frame.Height, 0); excess < leastExcess {
			nearest, leastExcess = broken, excess
		}
	}
	width, height = sizeOf(nearest)
	if !(Frame{}).holds(width, height) {
		return fmt.Errorf("%s; give fewer letters", fault)
	}
	return fmt.Errorf("%s; the nearest that does is --letters %s --frame %dx%d", fault, quoteIfSpaced(nearest),
		width, height)
}

// isHeldIfStretched reports whether the letters would fit a landscape frame at double width, as lettersPlan may draw
// them with thicker strokes.
func (r Request) isHeldIfStretched() bool {
	width, height := sizeOf(r.Letters)
	return r.Frame.Landscape && r.Frame.holds(2*width, height)
}

func quoteIfSpaced(text string) string {
	if strings.Contains(text, " ") {
		return strconv.Quote(text)
	}
	return text
}

func sizeOf(letters string) (width, height int) {
	rows := typeset(letters)
	return len(rows[0]), len(rows)
}

// lineBreaks sets a text on one line, word by word, and on ever more lines of equal length.
func lineBreaks(letters string) []string {
	words := strings.Fields(strings.ReplaceAll(letters, "/", " "))
	whole := strings.ReplaceAll(letters, "/", "")
	all := []string{whole, strings.Join(words, "/")}
	joined := []byte(strings.Join(words, ""))
	for lines := 2; lines <= len(joined); lines++ {
		chunks := slices.Collect(slices.Chunk(joined, (len(joined)+lines-1)/lines))
		all = append(all, string(bytes.Join(chunks, []byte("/"))))
	}
	return all
}

// explainLetterCount is for letters that fit the frame, but can't be built of the tiles asked for.
func (r Request) explainLetterCount() error {
	flat := strings.Count(strings.Join(typeset(r.Letters), ""), "#")
	layers := min(max((r.Tiles+flat/2)/flat, 2), r.mostLayers())
	layers = cmp.Or(r.Layers, layers)
	return fmt.Errorf("no board was found that has %s; a layer of these letters takes %d tiles, so try --tiles %d",
		spell.List(r.demands(), "and"), flat, flat*layers/2*2)
}

// lettersPlan spells a word, or one letter at random, as large as suits the area.
func lettersPlan(source *random.Source, letters string, area int, symmetry string) *plan {
	if letters == "" {
		letters = string(rune('A' + source.Below(26)))
	}
	rows := typeset(letters)
	columns := len(rows[0])
	wide := 1
	for (wide+1)*wide*columns*len(rows) <= area*3/2 {
		wide++
	}
	// Stems and bars may differ in weight, as they do in type.
	stretch := func(count, by int) (from []int) {
		thinner := source.Below(2) * (count % 2)
		for i := range count {
			for range max(1, by-i%2*thinner) {
				from = append(from, i)
			}
		}
		return from
	}
	xs := stretch(columns, source.Between(max(1, wide-1), wide))
	ys := stretch(len(rows), source.Between(max(1, wide-2), wide))
	p := newPlan(source, len(xs), len(ys), symmetry)
	for i := range p.cells {
		if rows[ys[i/p.width]][xs[i%p.width]] == '#' {
			p.cells[i] = high
		}
	}
	return p.ifSymmetric()
}

// ifSymmetric returns nil for a given outline that lacks the symmetry asked for.
func (p *plan) ifSymmetric() *plan {
	for i, cell := range p.cells {
		for _, at := range images(p.symmetry, i%p.width, i/p.width, p.width-1, p.height-1) {
			if p.cells[at[1]*p.width+at[0]] != cell {
				return nil
			}
		}
	}
	return p
}
