package svgart

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/beevik/etree"
)

// descendants goes through an element and all that is in it, in the order of the file.
func descendants(e *etree.Element) iter.Seq[*etree.Element] {
	return func(yield func(*etree.Element) bool) {
		for waiting := []*etree.Element{e}; len(waiting) > 0; {
			next := waiting[len(waiting)-1]
			children := next.ChildElements()
			slices.Reverse(children)
			waiting = append(waiting[:len(waiting)-1], children...)
			if !yield(next) {
				return
			}
		}
	}
}

// IDs lists those of the elements, sorted.
func (d *Drawing) IDs() []string { return slices.Sorted(maps.Keys(d.byID)) }

// Part returns one element as a picture. That shows its viewBox if it has one, and else the box around its shapes,
// including those without paint, which is how such files frame a face.
func (d *Drawing) Part(id string) (*Drawing, error) {
	e := d.byID[id]
	if e == nil {
		return nil, fmt.Errorf("no element has the id %q", id)
	}
	view, hasView := viewBoxOf(e)
	if hasView {
		part := d.alone(e, set("opacity"))
		part.viewport = view.size()
		return part.showing(view)
	}
	for outer := e.Parent(); outer != nil; outer = outer.Parent() {
		path := d.byID[idIn("clip-path", outer.SelectAttrValue("clip-path", ""))]
		if path != nil && path.SelectAttrValue("clipPathUnits", "") == "objectBoundingBox" {
			return nil, UnsupportedError{"a clip path that depends on the size of a group around it"}
		}
	}
	// What a group around the face does to it is drawn, but has no say in its size.
	plain := d.alone(e, set("transform"))
	w := &walk{Drawing: plain}
	view = w.extent(plain.root.ChildElements()[1], plain.start(identity).inside(plain.root), asShown)
	return d.alone(e, set("transform opacity clip-path mask filter")).showing(view)
}

// alone returns a drawing of one element, which follows the definitions in its root. The groups around the element
// keep their inherited styles, and the attributes in kept.
func (d *Drawing) alone(e *etree.Element, kept map[string]bool) *Drawing {
	content := e.Copy()
	if e.Tag == "svg" || e.Tag == "symbol" {
		content.Tag = "g"
	}
	content.RemoveAttr("display")
	for outer := e.Parent(); outer != nil && outer != d.root; outer = outer.Parent() {
		group := etree.NewElement("g")
		for _, a := range outer.Attr {
			if _, isInherited := inherited[a.Key]; isInherited || kept[a.Key] {
				group.CreateAttr(a.Key, a.Value)
			}
		}
		group.AddChild(content)
		content = group
	}
	part := d.with(content)
	part.root.RemoveAttr("background-color")
	return part
}

// Crop returns a rectangle of the picture, which is measured as its Width and Height are.
func (d *Drawing) Crop(x, y, width, height float64) (*Drawing, error) {
	view := box{point{x, y}, point{x + width, y + height}}.transformed(d.toPixels(d.Width, d.Height).inverse())
	w := &walk{Drawing: d}
	content := w.visibleIn(view, d.root, d.start(identity))
	if w.err != nil {
		return nil, w.err
	}
	return d.with(content.ChildElements()...).showing(view)
}

// visibleIn copies a group without what lies outside a view, so that a sheet's faces don't each hold all of it.
func (w *walk) visibleIn(view box, e *etree.Element, outer context) *etree.Element {
	if e != w.root && (e.Tag != "g" || e.SelectAttr("filter") != nil || e.SelectAttr("mask") != nil ||
		e.SelectAttr("clip-path") != nil) {
		return e.Copy()
	}
	group := shallowCopy(e)
	c := outer.inside(e)
	for _, child := range e.ChildElements() {
		w.visits = 0
		if w.extent(child, c, withFilters).meets(view) {
			group.AddChild(w.visibleIn(view, child, c))
		}
	}
	return group
}

func shallowCopy(e *etree.Element) *etree.Element {
	copied := etree.NewElement(e.Tag)
	for _, a := range e.Attr {
		copied.CreateAttr(a.Key, a.Value)
	}
	return copied
}

// with returns a drawing of some content, and of the definitions that it refers to.
func (d *Drawing) with(content ...*etree.Element) *Drawing {
	part := &Drawing{root: shallowCopy(d.root), viewport: d.viewport}
	definitions := part.root.CreateElement("defs")
	for _, e := range content {
		part.root.AddChild(e)
	}
	isTaken := map[string]bool{}
	for waiting := []*etree.Element{part.root}; len(waiting) > 0; waiting = waiting[1:] {
		for _, e := range slices.Collect(descendants(waiting[0])) {
			for _, a := range e.Attr {
				if id := idIn(a.Key, a.Value); d.byID[id] != nil && !isTaken[id] {
					isTaken[id] = true
					waiting = append(waiting, d.byID[id].Copy())
					definitions.AddChild(waiting[len(waiting)-1])
				}
			}
		}
	}
	part.index()
	return part
}

func (d *Drawing) showing(view box) (*Drawing, error) {
	d.view = view
	d.Width, d.Height = view.size().x, view.size().y
	if view.isEmpty() {
		d.view = box{high: point{1, 1}}
		return nil, errors.Join(d.check(), errors.New("nothing is drawn there"))
	}
	return d, d.check()
}
