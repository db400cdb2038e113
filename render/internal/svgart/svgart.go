// Package svgart draws a studio's SVG pictures as a browser does.
//
// It draws only what it knows, ignores only what it knows not to matter, and refuses the rest by name. The Go
// libraries for SVG skip what they don't know, and misdraw some gradients, arcs and strokes, so the drawing is done
// here and tested against Chromium.
package svgart

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"github.com/mahsmith/mahsmith/boards/files"
)

// A Drawing is an SVG file, cut down to what can be drawn. It is safe for concurrent use.
type Drawing struct {
	Width, Height float64

	root     *etree.Element
	view     box   // what the picture shows
	viewport point // what percentages refer to
	byID     map[string]*etree.Element
	images   sync.Map // decoded, by element
}

// An UnsupportedError names a part of SVG that can't be drawn.
type UnsupportedError struct{ What string }

func (e UnsupportedError) Error() string {
	return fmt.Sprintf("it uses %s, which mahsmith can't draw; give this picture as PNG", e.What)
}

func unsupportedValue(key, value string) UnsupportedError {
	return UnsupportedError{fmt.Sprintf("%s: %.40s", key, value)}
}

// Parse refuses a file that would not come out as a browser draws it.
func Parse(data []byte) (*Drawing, error) {
	d, err := Open(data)
	if err != nil {
		return nil, err
	}
	return d, d.check()
}

// Illustrator names its namespaces, and may name its styles, by entities.
var entity = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+"([^"<&]*)"\s*>`)

// Open is Parse for a file of which only parts are wanted. Part and Crop refuse what they can't draw.
func Open(data []byte) (*Drawing, error) {
	text, _ := files.Decode(data)
	doc := etree.NewDocument()
	doc.ReadSettings.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // it is decoded
	doc.ReadSettings.Permissive = true
	doc.ReadSettings.Entity = map[string]string{}
	for _, found := range entity.FindAllStringSubmatch(text, -1) {
		if len(found[2]) <= 1000 { // longer ones could make a small file huge
			doc.ReadSettings.Entity[found[1]] = found[2]
		}
	}
	if err := doc.ReadFromString(text); err != nil {
		return nil, fmt.Errorf("damaged SVG: %w", err)
	}
	if doc.Root() == nil || doc.Root().Tag != "svg" {
		return nil, errors.New("this is not an SVG file")
	}
	root, err := clean(doc.Root())
	if err != nil {
		return nil, err
	}
	d := &Drawing{root: root}
	d.index()
	return d, d.measure()
}

func (d *Drawing) index() {
	d.byID = map[string]*etree.Element{}
	for e := range descendants(d.root) {
		if id := e.SelectAttrValue("id", ""); id != "" && d.byID[id] == nil {
			d.byID[id] = e
		}
	}
}

// check draws everything once, very small, which finds whatever can't be drawn.
func (d *Drawing) check() error {
	_, err := d.draw(8, 8, true)
	return err
}

// measure finds the picture's size, in the units of its viewBox.
func (d *Drawing) measure() error {
	size := point{absoluteLength(d.root, "width"), absoluteLength(d.root, "height")}
	view, hasView := viewBoxOf(d.root)
	if !hasView {
		view = box{high: size}
	}
	d.view, d.viewport = view, view.size()
	if min(d.viewport.x, d.viewport.y) <= 0 || max(d.viewport.x, d.viewport.y) > 1e6 {
		return errors.New("the SVG needs a viewBox, or a width and a height")
	}
	d.Width, d.Height = d.viewport.x, d.viewport.y
	if min(size.x, size.y) <= 0 || math.Abs(size.x/size.y*d.Height/d.Width-1) < 0.01 {
		return nil
	}
	// The page has another shape than the viewBox, so it shows more of the drawing, or less.
	fit := fitted(view, box{high: size}, d.root)
	d.view = box{high: size}.transformed(fit.inverse())
	d.Width = d.view.size().x
	d.Height = d.Width * size.y / size.x
	return nil
}

func absoluteLength(e *etree.Element, key string) float64 {
	value, _ := parseLength(e.SelectAttrValue(key, ""), 0) // anything else leaves the size to the viewBox
	return value
}

// SVG returns the drawing as a file with no script and no reference to anything outside it.
func (d *Drawing) SVG() []byte {
	root := d.root.Copy()
	root.CreateAttr("xmlns", "http://www.w3.org/2000/svg")
	if d.view.size() != d.viewport {
		// An inner viewport keeps the meaning of percentages.
		inner := etree.NewElement("svg")
		for key, value := range map[string]any{"width": d.viewport.x, "height": d.viewport.y, "overflow": "visible"} {
			inner.CreateAttr(key, fmt.Sprint(value))
		}
		inner.SortAttrs()
		for _, child := range root.ChildElements() {
			inner.AddChild(child)
		}
		root.AddChild(inner)
	}
	root.CreateAttr("viewBox", fmt.Sprint(d.view.low.x, d.view.low.y, d.view.size().x, d.view.size().y))
	root.CreateAttr("preserveAspectRatio", "none")
	root.CreateAttr("width", fmt.Sprint(d.Width))
	root.CreateAttr("height", fmt.Sprint(d.Height))
	for e := range descendants(root) {
		var styles []string
		for _, key := range strings.Fields(onlyInStyles) {
			if attribute := e.RemoveAttr(key); attribute != nil {
				styles = append(styles, key+":"+attribute.Value)
			}
		}
		if styles != nil {
			e.CreateAttr("style", strings.Join(styles, ";"))
		}
	}
	data, _ := etree.NewDocumentWithRoot(root).WriteToBytes() // writing to memory can't fail
	return data
}
