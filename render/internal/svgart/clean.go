package svgart

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// unsupported marks an element that can't be drawn. That matters only if something would draw it: editors leave
// many unused definitions behind.
const unsupported = "data-unsupported"

const deepest = 128

// clean copies what is known to be only drawing, with all styles as attributes.
func clean(root *etree.Element) (*etree.Element, error) {
	styles, err := stylesOf(root)
	if err != nil {
		return nil, err
	}
	return cleaner{root, styles}.copy(root, nil), nil
}

type cleaner struct {
	root   *etree.Element
	styles map[*etree.Element][]declaration
}

func (c cleaner) copy(from *etree.Element, around []*etree.Element) *etree.Element {
	e := etree.NewElement(from.Tag)
	if !shapes[e.Tag] && !containers[e.Tag] && !resources[e.Tag] || len(around) > deepest {
		return c.placeholder(from)
	}
	for _, a := range from.Attr {
		isLink := a.Key == "href" && e.Tag != "a" && (a.Space == "" || e.SelectAttr("href") == nil)
		if isLink || a.Space == "" && a.Key != "href" && !slices.Contains(strings.Fields(onlyInStyles), a.Key) {
			keep(e, a.Key, strings.TrimSpace(a.Value))
		}
	}
	for _, style := range c.styles[from] {
		c.keepStyle(e, style, from == c.root)
	}
	if from == c.root && e.SelectAttr("transform") != nil {
		e.CreateAttr(unsupported, "a transform on the outermost <svg>")
	}
	if from != c.root {
		e.RemoveAttr("background-color")
	}
	if slices.Contains([]string{"clipPath", "mask", "filter", "linearGradient", "radialGradient"}, e.Tag) {
		takeInherited(e, around)
	}
	for _, child := range drawnChildren(from) {
		e.AddChild(c.copy(child, append(around, e)))
	}
	if e.Tag == "a" || e.Tag == "switch" {
		e.Tag = "g"
	}
	return e
}

// placeholder stands for an element that is not known.
func (c cleaner) placeholder(from *etree.Element) *etree.Element {
	e := etree.NewElement("g")
	if unsupportedResources[from.Tag] {
		e.Tag = "defs"
	}
	if id := from.SelectAttr("id"); id != nil {
		e.CreateAttr("id", id.Value)
	}
	isHidden := from.SelectAttrValue("display", "") == "none"
	for _, style := range c.styles[from] {
		if style.key == "display" {
			isHidden = style.value == "none"
		}
	}
	isEmpty := texts[from.Tag]
	for inner := range descendants(from) {
		isEmpty = isEmpty && inner.Tag != "tref" && strings.TrimSpace(inner.Text()) == "" &&
			(inner == from || strings.TrimSpace(inner.Tail()) == "")
	}
	if !isHidden && !isEmpty {
		e.CreateAttr(unsupported, "<"+from.Tag+">")
	}
	return e
}

// drawnChildren leaves out editors' own elements, and those that need an extension, as Illustrator's private data does.
func drawnChildren(e *etree.Element) []*etree.Element {
	children := slices.DeleteFunc(e.ChildElements(), func(child *etree.Element) bool {
		uri := child.NamespaceURI()
		isForeign := uri != "http://www.w3.org/2000/svg" && (uri != "" || child.Space != "")
		return isForeign || unseen[child.Tag] || child.SelectAttr("requiredExtensions") != nil
	})
	if e.Tag == "switch" {
		return children[:min(len(children), 1)]
	}
	return children
}

// takeInherited writes out the styles that a definition has from where it stands, not from where it is used.
func takeInherited(e *etree.Element, around []*etree.Element) {
	for _, outer := range slices.Backward(around) {
		for _, a := range outer.Attr {
			if _, isInherited := inherited[a.Key]; isInherited && e.SelectAttr(a.Key) == nil {
				e.CreateAttr(a.Key, a.Value)
			}
		}
	}
}

func (c cleaner) keepStyle(e *etree.Element, style declaration, isRoot bool) {
	switch {
	case isRoot && ignoredOnRoot.MatchString(style.key), style.key == "transform-origin" && isRoot:
	case style.key == "background":
		keep(e, "background-color", style.value)
	case style.key == "transform" && style.value == "none":
		e.RemoveAttr("transform")
	case attributes[style.key]:
		e.CreateAttr(unsupported, style.key+" in CSS")
	default:
		keep(e, style.key, style.value)
	}
}

var (
	reference = regexp.MustCompile(`^url\(\s*['"]?#([^'")\\]+?)['"]?\s*\)\s*([\w#]*)$`)
	embedded  = regexp.MustCompile(`^data:(?:image|img)/(?:png|jpe?g|gif|webp);base64,([\w+/=\s]*)$`)
	// plain can't refer to anything.
	plain = regexp.MustCompile(
		`^([-+\pL\w\s#.,%]|\b(rgba?|hsla?|color|matrix|translate|scale|rotate|skew[XY])\s*\([-+\w\s.,%/]*\))*$`,
	)
)

// idIn returns the id that the value of an attribute refers to, or "".
func idIn(key, value string) string {
	if id, isLocal := strings.CutPrefix(value, "#"); isLocal && key == "href" {
		return unescaped(id)
	}
	if !strings.HasPrefix(value, "url(") {
		return ""
	}
	if found := reference.FindStringSubmatch(value); found != nil {
		return unescaped(found[1])
	}
	return ""
}

func unescaped(id string) string {
	plainID, _ := url.PathUnescape(id) // a percent sign that escapes nothing stands for itself
	return cmp.Or(plainID, id)
}

// keep sets a known attribute or style, and marks the element for any other.
func keep(e *etree.Element, key, value string) {
	_, isInherited := inherited[key]
	refuse := func(what string) { e.CreateAttr(unsupported, what) }
	switch {
	case harmless[key][strings.ReplaceAll(value, " ", "_")]:
	case harmless[key] != nil && strings.HasPrefix(key, "marker"):
		refuse("markers")
	case !isInherited && !otherStyles[key] && !attributes[key]:
		if harmless[key] != nil || !ignored.MatchString(key) {
			refuse(key)
		}
	case value == "" && key != "d", value == "inherit" && isInherited:
		e.RemoveAttr(key)
	case key == "id" || key == "result" || key == "in" || key == "in2" || idIn(key, value) != "":
		e.CreateAttr(key, value)
	case key == "href" && e.Tag == "image" && embedded.MatchString(value):
		e.CreateAttr(key, "data:image/png;base64,"+embedded.FindStringSubmatch(value)[1]) // browsers go by content
	case key == "href" || strings.Contains(value, "url("):
		refuse("a reference to another file")
	case keywords[key] != nil && !keywords[key][value], key != "d" && !plain.MatchString(value):
		refuse(unsupportedValue(key, value).What)
	default:
		e.CreateAttr(key, value)
	}
}
