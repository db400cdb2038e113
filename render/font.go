package render

import (
	"cmp"
	"fmt"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/render/internal/art"
)

// A Font has characters that our own lettering lacks. It is safe for concurrent use.
type Font struct{ font *art.Font }

// ReadFont reads a TrueType or OpenType file. Of a collection it takes the first font.
func ReadFont(path string) (*Font, error) {
	font, err := art.ReadFont(path)
	if err != nil {
		return nil, fmt.Errorf("font %s: %w", path, err)
	}
	return &Font{font}, nil
}

func (f *Font) lettering() *art.Font {
	if f == nil {
		return nil
	}
	return f.font
}

// captionOf returns what stands under a board, and a warning if that could not be its name.
func (f *Font) captionOf(b *boards.Board) (caption, warning string) {
	name := cmp.Or(b.Name, b.ID)
	if art.CanSet(f.lettering(), name) {
		return name, ""
	}
	warning = fmt.Sprintf(
		"the font lacks characters of the name %q, so the id is drawn; give --font a font that has them", name,
	)
	if f.lettering().HasOnlyInColour(name) {
		warning = fmt.Sprintf("the font has characters of the name %q only in colour, which can't be drawn, so the "+
			"id is drawn; give --font a font that has them as outlines", name)
	}
	return art.SpelledOut(b.ID), warning
}
