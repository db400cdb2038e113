package art

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/render/scene"
)

// A Font is a studio's own, for what the built-in lettering lacks. A nil one has no characters.
type Font struct{ fonts [2]*font.Font } // theirs, and then ours for digits and the like

// ReadFont reads a font file, or the first font of a collection.
func ReadFont(path string) (*Font, error) {
	const largest = 128 << 20
	if info, err := os.Stat(path); err == nil && info.Size() > largest {
		return nil, errors.New("the file is larger than the limit of 128 MiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, files.Cause(err)
	}
	if bytes.HasPrefix(data, []byte("wOF2")) {
		return nil, errors.New("this is a WOFF2 font, which is packed for the web; give the font as TTF, OTF or WOFF")
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, errors.New("this is not a TrueType or OpenType font, or it is damaged")
	}
	theirs, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	ours, _ := font.ParseTTF(bytes.NewReader(gobold.TTF)) // the font is compiled in
	return &Font{[2]*font.Font{theirs, ours.Font}}, nil
}

func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector)
}

// isBuiltIn reports whether our own lettering has a text's characters, accents and all.
func isBuiltIn(text string) bool {
	return !strings.ContainsFunc(norm.NFC.String(text), func(r rune) bool {
		index, _ := captionFont().GlyphIndex(nil, r)
		return index == 0 && tileGlyphs()[r] == nil && !isInvisible(r)
	})
}

// Sets reports whether a text needs this font, and can be set with it.
func (f *Font) Sets(text string) bool {
	if f == nil || isBuiltIn(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.Is(unicode.Han, r)
	}) {
		return false
	}
	return !strings.ContainsFunc(norm.NFC.String(text), func(r rune) bool {
		return !isInvisible(r) && !hasOutline(font.NewFace(f.fonts[0]), r) && !hasOutline(font.NewFace(f.fonts[1]), r)
	})
}

// hasOutline is false for a character that a font lacks, or has only as a picture in colour.
func hasOutline(face *font.Face, r rune) bool {
	glyph, has := face.NominalGlyph(r)
	if !has {
		return false
	}
	outline, _ := face.GlyphDataOutline(glyph)
	_, isColour := face.GlyphDataColor(glyph)
	return len(outline.Segments) > 0 && !isColour
}

// HasOnlyInColour reports whether the font has some character of a text as a picture, which can't be drawn.
func (f *Font) HasOnlyInColour(text string) bool {
	return f != nil && strings.ContainsFunc(text, func(r rune) bool {
		_, has := f.fonts[0].NominalGlyph(r)
		return has && r > unicode.MaxASCII && !isInvisible(r) && !hasOutline(font.NewFace(f.fonts[0]), r)
	})
}

// CanSet reports whether a text can be read when drawn, if perhaps without its accents.
func CanSet(f *Font, text string) bool {
	return f.Sets(text) || SpelledOut(text) == text
}

// fontFaces hands each character to the first font that has it.
type fontFaces [2]*font.Face

func (f fontFaces) ResolveFace(r rune) *font.Face {
	if _, has := f[0].NominalGlyph(r); has && (isInvisible(r) && r != ' ' || hasOutline(f[0], r)) {
		return f[0]
	}
	return f[1]
}

// Line shapes a text, as Thai and Arabic need, and returns it at the size Em with its width.
func (f *Font) Line(text string) (p scene.Path, width float64) {
	letters := []rune(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
	for _, run := range f.runsFromLeft(letters) {
		scale := Em / float64(run.Face.Upem())
		for _, glyph := range new(shaping.HarfbuzzShaper).Shape(run).Glyphs {
			outline, _ := run.Face.GlyphDataOutline(glyph.GlyphID)
			p = append(
				p,
				pathOf(outline).Scaled(scale, -scale).At(
					width+float64(glyph.XOffset)/64, -float64(glyph.YOffset)/64,
				)...,
			)
			width += float64(glyph.Advance) / 64
		}
	}
	return p, width
}

var leadingNumber = regexp.MustCompile(`^[-+#\p{Sc}]*\pN+([-+.,:/]\pN+)*[%°\p{Sc}]*`)

// levelsOf cuts a line where its level changes. The library cuts only where the direction does, so it leaves a
// number that belongs to a right-to-left word joined to the left-to-right words after it.
func levelsOf(letters []rune) (parts []bidi.Run) {
	found := new(bidi.Paragraph).Segment(letters, bidi.Neutral)
	for i := range found.NumRuns() {
		part := found.Run(i)
		end := part.Start + utf8.RuneCountInString(leadingNumber.FindString(string(letters[part.Start:part.End])))
		if found.Run(0).Level == 0 && part.Level == 2 && part.Start < end && end < part.End {
			parts = append(parts, bidi.Run{Start: part.Start, End: end, Level: part.Level})
			part = bidi.Run{Start: end, End: part.End}
		}
		parts = append(parts, part)
	}
	return parts
}

// runsFromLeft cuts a line into runs of one font, script and direction, in the order in which they are seen.
func (f *Font) runsFromLeft(letters []rune) (runs []shaping.Input) {
	var levels []bidi.Level
	faces := fontFaces{font.NewFace(f.fonts[0]), font.NewFace(f.fonts[1])}
	for _, part := range levelsOf(letters) {
		input := shaping.Input{Text: letters, RunStart: part.Start, RunEnd: part.End, Size: fixed.I(Em)}
		if !part.IsLeftToRight() {
			input.Direction = di.DirectionRTL
		}
		for _, run := range new(shaping.Segmenter).Split(input, faces) {
			run.Direction = input.Direction
			runs, levels = append(runs, run), append(levels, part.Level)
		}
	}
	// Unicode's rule L2: from the highest level down, each stretch at that level or above is reversed.
	for level := slices.Max(append(levels, 0)); level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && levels[end] >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			slices.Reverse(levels[start:end])
			start = end
		}
	}
	return runs
}

func pathOf(outline font.GlyphOutline) (p scene.Path) {
	for i, segment := range outline.Segments {
		if segment.Op == opentype.SegmentOpMoveTo && i > 0 {
			p = append(p, scene.Segment{Op: 'Z'})
		}
		converted := scene.Segment{Op: "MLQC"[segment.Op]}
		for j, point := range segment.Args {
			converted.Points[j] = scene.Point{X: float64(point.X), Y: float64(point.Y)}
		}
		p = append(p, converted)
	}
	if p == nil {
		return nil
	}
	return append(p, scene.Segment{Op: 'Z'})
}
