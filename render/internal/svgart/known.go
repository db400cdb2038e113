package svgart

import (
	"regexp"
	"strings"
)

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// The elements that are known.
var (
	shapes     = set("path rect circle ellipse line polyline polygon")
	containers = set("svg g a switch use image")
	resources  = set(`defs symbol linearGradient radialGradient stop clipPath mask filter feBlend feColorMatrix
		feComposite feDropShadow feFlood feGaussianBlur feMerge feMergeNode feMorphology feOffset`)
	unseen = set("title desc metadata style script view cursor font font-face color-profile")
	// These draw nothing until something refers to them.
	unsupportedResources = set("pattern marker")
	texts                = set("text flowRoot")
)

// inherited has the styles that an element takes from its groups, with their defaults.
var inherited = map[string]string{
	"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero", "clip-rule": "nonzero", "color": "black",
	"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-linecap": "butt",
	"stroke-linejoin": "miter", "stroke-miterlimit": "4", "stroke-dasharray": "none", "stroke-dashoffset": "0",
	"visibility": "visible", "paint-order": "normal", "color-interpolation-filters": "linearRGB",
	"image-rendering": "auto",
}

// onlyInStyles mean nothing as attributes.
const onlyInStyles = "mix-blend-mode isolation background-color"

var (
	// otherStyles are not inherited.
	otherStyles = set(`opacity display mask mask-type clip-path filter stop-color stop-opacity flood-color
		flood-opacity overflow vector-effect ` + onlyInStyles)

	attributes = set(`id href transform viewBox preserveAspectRatio d points x y width height rx ry cx cy r fx fy fr
		x1 y1 x2 y2 pathLength offset gradientUnits gradientTransform spreadMethod clipPathUnits maskUnits
		maskContentUnits filterUnits in in2 result mode type values operator k1 k2 k3 k4 stdDeviation radius dx dy`)

	// keywords has the values that are known, for the styles and attributes that have a few.
	keywords = map[string]map[string]bool{
		"fill-rule":                   set("nonzero evenodd"),
		"clip-rule":                   set("nonzero evenodd"),
		"stroke-linecap":              set("butt round square"),
		"stroke-linejoin":             set("miter round bevel"),
		"visibility":                  set("visible hidden collapse"),
		"display":                     set("none inline block inline-block"),
		"overflow":                    set("visible auto hidden scroll"),
		"mask-type":                   set("luminance alpha"),
		"isolation":                   set("auto isolate"),
		"vector-effect":               set("none non-scaling-stroke"),
		"color-interpolation-filters": set("auto sRGB linearRGB"),
		"spreadMethod":                set("pad reflect repeat"),
		"gradientUnits":               units,
		"clipPathUnits":               units,
		"maskUnits":                   units,
		"maskContentUnits":            units,
		"filterUnits":                 units,
	}
	units = set("userSpaceOnUse objectBoundingBox")
	// unsmoothed has the values of image-rendering that keep pixels sharp.
	unsmoothed = set("pixelated crisp-edges")

	// harmless has the only values with which these change nothing.
	harmless = map[string]map[string]bool{
		"marker":              set("none"),
		"marker-start":        set("none"),
		"marker-mid":          set("none"),
		"marker-end":          set("none"),
		"clip":                set("auto"),
		"color-interpolation": set("auto sRGB"),
		"primitiveUnits":      set("userSpaceOnUse"),
		"transform-origin":    set("0_0 0px_0px"),
		"transform-box":       set("view-box"),
		"edgeMode":            set("none"),
	}

	// ignored change nothing in a still picture without text. Illustrator writes input where it means in.
	ignored = regexp.MustCompile(`^(data-.*|aria-.*|on.*|-inkscape-.*|-webkit-.*|--.*|font.*|text-.*|shape-.*|` +
		`color-rendering|(letter|word)-spacing|.*-baseline|baseline-shift|glyph-orientation-.*|kerning|` +
		`line-height|white-space.*|writing-mode|direction|unicode-bidi|block-progression|inline-size|solid-.*|` +
		`color-profile|lighting-color|enable-background|pointer-events|cursor|user-select|xmlns|version|baseProfile|` +
		`class|style|role|name|lang|tabindex|focusable|target|zoomAndPan|content.*Type|externalResourcesRequired|` +
		`requiredFeatures|requiredExtensions|filterRes|input)$`)

	// ignoredOnRoot place a picture on a page.
	ignoredOnRoot = regexp.MustCompile(`^((min-|max-)?(width|height)|margin.*|flex.*|vertical-align|shape-rendering)$`)
)
