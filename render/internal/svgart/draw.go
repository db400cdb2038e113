package svgart

import (
	"fmt"
	"image"
	"maps"
	"math"

	"github.com/beevik/etree"
)

// Draw rasterises the drawing, stretched to a size.
func (d *Drawing) Draw(width, height int) (*image.RGBA, error) { return d.draw(width, height, false) }

func (d *Drawing) draw(width, height int, isCheck bool) (picture *image.RGBA, err error) {
	picture = image.NewRGBA(image.Rect(0, 0, width, height))
	defer func() {
		if cause := recover(); cause != nil { // numbers that overflow
			err = fmt.Errorf("damaged SVG: %v", cause)
		}
	}()
	w := &walk{Drawing: d, isCheck: isCheck}
	c := d.start(d.toPixels(float64(width), float64(height)))
	if background := d.root.SelectAttrValue("background-color", "none"); background != "none" {
		if w.needsLayer(d.root) {
			w.fail(UnsupportedError{"a background together with an effect on the outermost <svg>"})
		}
		with := solid(w.colour("background", background, c).premultiplied(1))
		fill(picture, [][]point{d.view.corners()}, c.matrix, false, with)
	}
	drawn := w.newLayer(picture.Rect)
	w.element(drawn, d.root, c)
	composite(picture, drawn, 1, nil)
	return picture, w.err
}

func (d *Drawing) toPixels(width, height float64) matrix {
	return scaling(width, height).after(d.view.fromUnit().inverse())
}

// A walk is one drawing under way.
type walk struct {
	*Drawing
	isCheck bool // what lies outside the picture is gone through too
	visits  int
	layers  int
	err     error
}

// A context is what an element gets from those around it.
type context struct {
	matrix   matrix
	styles   map[string]string
	viewport point
	depth    int
	isClip   bool    // only outlines count
	scale    float64 // at least as fine as this are curves flattened, for boxes that are measured in other units
}

func (d *Drawing) start(m matrix) context {
	return context{matrix: m, styles: inherited, viewport: d.viewport, scale: 100 / diagonal(d.viewport)}
}

// inside takes on an element's styles and transform. Drawing it refuses a transform that makes no sense.
func (c context) inside(e *etree.Element) context {
	c.depth++
	isShared := true
	for _, a := range e.Attr {
		if a.Key == "transform" {
			m, _ := parseTransform(a.Value)
			c.matrix = c.matrix.after(m)
		}
		if old, isInherited := c.styles[a.Key]; !isInherited || old == a.Value ||
			a.Key == "color" && a.Value == "currentColor" {
			continue
		}
		if isShared {
			c.styles, isShared = maps.Clone(c.styles), false
		}
		c.styles[a.Key] = a.Value
	}
	return c
}

// fineness is the pixels to a unit for which curves are flattened.
func (c context) fineness() float64 { return max(c.matrix.scales().x, c.matrix.scales().y, c.scale) }

// target returns the element that the value of an attribute refers to, or nil.
func (w *walk) target(key, value string) *etree.Element {
	id := idIn(key, value)
	if id == "" && value != "" && value != "none" {
		w.fail(unsupportedValue(key, value))
	}
	e := w.byID[id]
	if e != nil {
		w.checkSupported(e)
	}
	return e
}

func (w *walk) checkSupported(e *etree.Element) {
	if what := e.SelectAttrValue(unsupported, ""); what != "" {
		w.fail(UnsupportedError{what})
	}
}

// visit reports whether an element is to be drawn.
func (w *walk) visit(e *etree.Element, c context) bool {
	const mostVisits, mostLayers = 1_000_000, 20_000
	w.visits++
	if w.visits > mostVisits || c.depth > deepest || w.layers > mostLayers {
		w.fail(UnsupportedError{"too many shapes, groups or effects"})
	}
	if resources[e.Tag] || e.SelectAttrValue("display", "") == "none" {
		return false
	}
	w.checkSupported(e)
	w.transform(e, "transform")
	return w.err == nil && (!c.isClip || shapes[e.Tag] || e.Tag == "use")
}

// enter returns what a container holds, and the context for that. A viewport that cuts it off is returned too.
func (w *walk) enter(e *etree.Element, c context) (content []*etree.Element, inner context, clip *box) {
	if e.Tag == "svg" && e != w.root {
		return w.enterViewport(e, w.rectangle(e, "0", "100%", c.viewport), c)
	}
	if e.Tag != "use" {
		return e.ChildElements(), c, nil
	}
	used := w.target("href", e.SelectAttrValue("href", ""))
	if used == nil {
		return nil, c, nil
	}
	if used.Tag != "symbol" && used.Tag != "svg" || c.isClip {
		return []*etree.Element{used}, c, nil
	}
	// What is used becomes a viewport of the size that the use gives.
	viewport := used.Copy()
	viewport.Tag = "svg"
	for _, key := range []string{"width", "height"} {
		if size := e.SelectAttr(key); size != nil {
			viewport.CreateAttr(key, size.Value)
		}
	}
	if used.Tag == "symbol" {
		viewport.RemoveAttr("x")
		viewport.RemoveAttr("y")
	}
	return []*etree.Element{viewport}, c, nil
}

func (w *walk) enterViewport(e *etree.Element, frame box, c context) ([]*etree.Element, context, *box) {
	view, hasView := viewBoxOf(e)
	if !hasView {
		view = box{high: frame.size()}
	}
	if view.isEmpty() || frame.isEmpty() {
		return nil, c, nil
	}
	c.matrix = c.matrix.after(fitted(view, frame, e))
	c.viewport = view.size()
	if overflow := e.SelectAttrValue("overflow", ""); overflow == "visible" || overflow == "auto" {
		return e.ChildElements(), c, nil
	}
	return e.ChildElements(), c, &frame
}

// own returns the context in which an element and its effects are measured.
func (w *walk) own(e *etree.Element, outer context) context {
	c := outer.inside(e)
	if e.Tag == "use" {
		at := point{w.length(e, "x", "0", c.viewport), w.length(e, "y", "0", c.viewport)}
		c.matrix = c.matrix.after(translation(at))
	}
	return c
}

func (w *walk) needsLayer(e *etree.Element) bool {
	for _, key := range []string{"filter", "clip-path", "mask"} {
		if e.SelectAttrValue(key, "none") != "none" {
			return true
		}
	}
	return e.SelectAttrValue("mix-blend-mode", "normal") != "normal" || e.SelectAttrValue("opacity", "1") != "1" ||
		e.SelectAttrValue("isolation", "") == "isolate"
}

func (w *walk) element(onto *image.RGBA, e *etree.Element, outer context) {
	if !w.visit(e, outer) {
		return
	}
	c := w.own(e, outer)
	if !(math.Abs(c.matrix.determinant()) > 0) {
		return
	}
	if !w.needsLayer(e) {
		w.content(onto, e, c)
		return
	}
	layer := w.newLayer(w.extent(e, outer, withFilters).pixels().Intersect(onto.Rect))
	if layer.Rect.Empty() && !w.isCheck {
		return
	}
	if filter := w.effect(e, "filter", "filter"); filter != nil && !c.isClip {
		w.filter(layer, filter, e, c)
	} else {
		w.content(layer, e, c)
	}
	w.clip(layer, e, e, c)
	if c.isClip {
		composite(onto, layer, 1, nil)
		return
	}
	w.mask(layer, e, c)
	opacity := w.share("opacity", e.SelectAttrValue("opacity", "1"))
	composite(onto, layer, opacity, w.blendMode("mix-blend-mode", e))
}

// effect returns the clip path, mask or filter that an element names. One that is missing does nothing.
func (w *walk) effect(e *etree.Element, key, tag string) *etree.Element {
	if effect := w.target(key, e.SelectAttrValue(key, "")); effect != nil && effect.Tag == tag {
		return effect
	}
	return nil
}

func (w *walk) content(onto *image.RGBA, e *etree.Element, c context) {
	switch {
	case shapes[e.Tag]:
		w.shape(onto, e, c)
	case e.Tag == "image":
		w.image(onto, e, c)
	default:
		children, inner, clip := w.enter(e, c)
		layer := onto
		if clip != nil {
			layer = w.newLayer(clip.transformed(c.matrix).pixels().Intersect(onto.Rect))
		}
		for _, child := range children {
			w.element(layer, child, inner)
		}
		if clip != nil {
			w.cutTo(layer, *clip, c.matrix)
			composite(onto, layer, 1, nil)
		}
	}
}

// A reach says what an extent includes besides outlines.
type reach int

const (
	outlinesOnly reach = iota
	asShown            // with strokes, and without what is clipped away
	withFilters
)

// extent returns the box around an element, in the coordinates that the outer matrix leads to.
func (w *walk) extent(e *etree.Element, outer context, r reach) box {
	if !w.visit(e, outer) {
		return noBox
	}
	c := w.own(e, outer)
	if filter := w.effect(e, "filter", "filter"); filter != nil && r == withFilters && !c.isClip {
		return w.region(filter, "filterUnits", e, c).transformed(c.matrix)
	}
	if path := w.effect(e, "clip-path", "clipPath"); path != nil && r == asShown {
		inner := c.inside(path)
		if path.SelectAttrValue("clipPathUnits", "") == "objectBoundingBox" {
			inner.matrix = inner.matrix.after(w.bounds(e, c).fromUnit())
		}
		clip := noBox
		for _, child := range path.ChildElements() {
			clip = clip.with(w.extent(child, inner, outlinesOnly))
		}
		return w.contentExtent(e, c, r).within(clip)
	}
	return w.contentExtent(e, c, r)
}

func (w *walk) contentExtent(e *etree.Element, c context, r reach) box {
	if shapes[e.Tag] {
		contours := w.outline(e, c)
		polygons := polygonsOf(contours)
		if r != outlinesOnly && c.styles["stroke"] != "none" {
			polygons = append(polygons, w.stroke(e, contours, c)...)
		}
		return boxAround(polygons, c.matrix)
	}
	b := noBox
	if e.Tag == "image" {
		if pixels := w.embeddedPicture(e); pixels != nil {
			b = w.frameOf(e, pixels, c).transformed(c.matrix)
		}
		return b
	}
	children, inner, _ := w.enter(e, c)
	for _, child := range children {
		if r != outlinesOnly {
			b = b.with(w.extent(child, inner, r))
		} else if w.visit(child, inner) { // a browser turns each child's box, not its outline
			own := w.own(child, inner)
			b = b.with(w.bounds(child, own).transformed(own.matrix))
		}
	}
	return b
}

// bounds returns an element's bounding box, in its own coordinates.
func (w *walk) bounds(e *etree.Element, c context) box {
	c.scale, c.matrix, c.isClip = c.fineness(), identity, false
	return w.contentExtent(e, c, outlinesOnly)
}

// region returns the box to which a mask or a filter is confined, in the coordinates of the element that has it.
func (w *walk) region(effect *etree.Element, unitsKey string, e *etree.Element, c context) box {
	if effect.SelectAttrValue(unitsKey, "") == "userSpaceOnUse" {
		return w.rectangle(effect, "-10%", "120%", c.viewport)
	}
	bounds := w.bounds(e, c)
	if bounds.isEmpty() {
		return noBox
	}
	return w.rectangle(effect, "-10%", "120%", point{1, 1}).transformed(bounds.fromUnit())
}

// clip leaves of a layer what lies within the clip path of owner, which is the element or one of its clip paths.
func (w *walk) clip(layer *image.RGBA, owner, e *etree.Element, c context) {
	path := w.effect(owner, "clip-path", "clipPath")
	if path == nil {
		return
	}
	inner := c
	inner.styles, inner.isClip = inherited, true
	inner = inner.inside(path)
	w.transform(path, "transform")
	w.cutBy(layer, path, path.SelectAttrValue("clipPathUnits", ""), w.bounds(e, c), inner, byAlpha)
	c.depth++
	if w.visit(e, c) {
		w.clip(layer, path, e, c)
	}
}

func (w *walk) mask(layer *image.RGBA, e *etree.Element, c context) {
	mask := w.effect(e, "mask", "mask")
	if mask == nil {
		return
	}
	inner := c
	inner.styles = inherited
	inner = inner.inside(mask)
	inner.matrix = c.matrix
	share := byBrightness
	if mask.SelectAttrValue("mask-type", "") == "alpha" {
		share = byAlpha
	}
	w.cutBy(layer, mask, mask.SelectAttrValue("maskContentUnits", ""), w.bounds(e, c), inner, share)
	w.cutTo(layer, w.region(mask, "maskUnits", e, c), c.matrix)
}

// cutBy draws the children of a clip path or a mask, and leaves of a layer the share that each pixel gives.
func (w *walk) cutBy(layer *image.RGBA, stencil *etree.Element, units string, bounds box, c context, share shareOf) {
	if units == "objectBoundingBox" {
		c.matrix = c.matrix.after(bounds.fromUnit())
	}
	drawn := w.newLayer(layer.Rect)
	for _, child := range stencil.ChildElements() {
		w.element(drawn, child, c)
	}
	cut(layer, drawn, share)
}
