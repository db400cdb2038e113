package svgart_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var firstSeed = flag.Int("seed", 0, "the first seed of the combinations")

// A grammar's #name# is one of the choices of that name, and #3:9# is a number in that range.
var grammar = map[string][]string{
	"picture": {`<defs>#linear##radial##clip##mask##filter#<symbol id="y" #view#>#plain#</symbol>` +
		`<clipPath id="k2"><circle cx="#40:60#" cy="50" r="#30:45#"/></clipPath>` +
		`<g id="u">#plain#</g></defs>#item##item#`},
	"item": {
		`<#shape# #style# #effect#/>`, `<#shape# #style# #effect# #transform#/>`,
		`<g #effect# #transform# stroke="#colour#"><#shape# #style#/><#shape# #fill#/></g>`,
		`<g #effect# #fill#><use href="&u" x="#-9:9#" #transform#/></g>`,
		`<use href="&y" x="#0:30#" y="9" width="#30:70#" height="#30:70#" #fill#/>`,
		`<svg x="#0:30#" width="#40:70#" height="70%" #view#><#shape# #style#/></svg>`,
	},
	"view": {
		``, `viewBox="10 0 #60:140# 100"`, `viewBox="0 9 90 120" preserveAspectRatio="#fit#"`, `overflow="visible"`,
	},
	"fit":   {"none", "xMinYMax", "xMaxYMid slice"},
	"plain": {`<#shape#/>`, `<#shape# #transform#/>`},
	"shape": {
		`rect x="#5:30#" y="#5:30#%" width="#30:60#" height="#8:15#mm"`,
		`rect x="#5:30#" y="#5:30#" width="#30:60#" height="#30:60#" rx="#12:40#"`,
		`circle cx="#p#" cy="#p#" r="#15:35#"`, `ellipse cx="#p#" cy="#p#" rx="#20:40#" ry="#15:30#"`,
		`polygon points="10,#p# #p#,10 90,#p# 15,15 #p#,90"`, `polyline points="10,#p# #p#,10 90,#p#"`,
		`path d="M10 #p#C20 5 70 5 85 #p#S60 95 30 85z"`, `path d="M15 #p#Q40 5 60 40t25 30h-40v9"`,
		`path d="M25 #p#a#20:40# #20:40# #0:90# #flag##flag#45 #-9:9#zm5-5 1e1-20 9 20"`,
	},
	"p":     {"#25:75#"},
	"flag":  {"0", "1"},
	"style": {`#fill#`, `#fill# #stroke#`, `fill="none" #stroke#`},
	"fill":  {`fill="#paint#"`, `fill="#paint#" fill-rule="evenodd"`, `fill="#paint#" fill-opacity=".#3:9#"`},
	"stroke": {
		`stroke="#paint#" stroke-width="#2:9#" stroke-linejoin="#join#" stroke-linecap="#cap#" #dash#`,
		`stroke="#paint#" stroke-width="#2:7#pt" stroke-opacity=".7" paint-order="stroke" stroke-miterlimit="#1:9#"`,
	},
	"join": {"miter", "round", "bevel"},
	"cap":  {"butt", "round", "square"},
	"dash": {
		``, `stroke-dasharray="#9:20# #9:20#" stroke-dashoffset="#-9:9#"`,
		`stroke-dasharray="#1:3#,1,2" pathLength="23.4"`,
	},
	"paint": {"#colour#", "url(&l)", "url(&r)"},
	"colour": {
		"teal", "&c#1:9#0", "&#10:99#80ffc0", "rgba(#0:255#,#0:255#,0,.#3:9#)", "hsl(#0:359# 80% 40%)",
		"color(display-p3 .#1:9# .#1:9# .#1:9#)",
	},
	"transform": {
		`transform="rotate(#-90:90# 50 50)"`, `transform="translate(#-9:9#) scale(1.#0:3# .#6:9#)"`,
		`transform="skewX(#-20:20#)"`, `transform="matrix(-1 .#0:3# 0 1 100 -5)"`,
	},
	"effect": {
		``, `opacity=".#3:9#"`, `clip-path="url(&k)"`, `mask="url(&m)"`, `filter="url(&f)"`, `filter="url(&f)"`,
		`style="mix-blend-mode:#blend#"`, `clip-path="url(&k)" mask="url(&m)" opacity=".8"`,
	},
	"blend": {
		"multiply", "screen", "overlay", "darken", "lighten", "soft-light", "hard-light", "difference", "exclusion",
	},
	"stops": {
		`<stop stop-color="#colour#"/><stop offset="#30:70#%" stop-color="#colour#" stop-opacity=".#0:9#"/>` +
			`<stop offset="1" stop-color="#colour#"/>`,
	},
	"spread": {``, `spreadMethod="reflect"`, `spreadMethod="repeat"`},
	"linear": {
		`<linearGradient id="l" x2=".#4:9#" y2="#0:90#%" #spread#>#stops#</linearGradient>`,
		`<linearGradient id="l" gradientUnits="userSpaceOnUse" x1="20" x2="#60:90#" y2="#p#" #spread# ` +
			`gradientTransform="skewY(#-30:30#) scale(1 .#5:9#)">#stops#</linearGradient>`,
	},
	"radial": {
		`<radialGradient id="r" fx=".#3:7#" fr=".#0:1#" #spread#>#stops#</radialGradient>`,
		`<radialGradient id="r" href="&l" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1" ` +
			`gradientTransform="translate(#p# #p#) rotate(#0:180#) scale(#25:60# #25:60#)"/>`,
	},
	"clip": {
		`<clipPath id="k" clip-rule="evenodd">#plain#</clipPath>`,
		`<clipPath id="k" clip-path="url(&k2)">#plain##plain#</clipPath>`,
		`<clipPath id="k" #transform#><#shape# fill="none" clip-path="url(&k2)"/></clipPath>`,
		`<clipPath id="k" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".#3:7#" r=".45"/></clipPath>`,
	},
	"mask": {
		`<mask id="m"><#shape# #style#/></mask>`,
		`<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" x="#5:30#" y="9" width="60" height="70">` +
			`<#shape# #fill#/></mask>`,
		`<mask id="m" maskContentUnits="objectBoundingBox" fill="white"><circle cx=".5" cy=".5" r=".#3:6#"/></mask>`,
	},
	"filter": {
		`<filter id="f" #space#>#steps#</filter>`,
		`<filter id="f" #space# filterUnits="userSpaceOnUse" x="#0:20#" y="0" width="85" height="100">#steps#</filter>`,
	},
	"space": {``, `color-interpolation-filters="sRGB"`},
	"steps": {
		`<feGaussianBlur stdDeviation="#1:5#"/>`, `<feGaussianBlur in="SourceAlpha" stdDeviation="#1:4# #1:4#"/>`,
		`<feDropShadow dx="#-4:4#" stdDeviation="#1:3#" flood-color="#colour#"/>`,
		`<feColorMatrix type="hueRotate" values="#0:300#"/>`, `<feColorMatrix type="saturate" values=".#0:9#"/>`,
		// Figma's shadows, outer and inner.
		`<feFlood flood-opacity="0" result="b"/>#hard#<feMorphology radius="#1:3#" operator="dilate"/>` +
			`<feOffset dy="#1:5#"/><feGaussianBlur stdDeviation="#1:3#"/><feComposite in2="a" operator="out"/>#tint#` +
			`<feBlend in2="b" result="s"/><feBlend in="SourceGraphic" in2="s"/>`,
		`#hard#<feOffset dy="#1:5#"/><feGaussianBlur stdDeviation="#1:3#"/>` +
			`<feComposite in2="a" operator="arithmetic" k2="-1" k3="1"/>#tint#` +
			`<feBlend mode="#blend#" in2="SourceGraphic"/>`,
		// Inkscape's and Illustrator's.
		`<feFlood flood-color="#colour#"/><feComposite in2="SourceGraphic" operator="in"/><feOffset dx="#-5:5#" ` +
			`result="o"/><feMerge><feMergeNode in="o"/><feMergeNode in="SourceGraphic"/></feMerge>`,
	},
	"hard": {`<feColorMatrix in="SourceAlpha" values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0" result="a"/>`},
	"tint": {`<feColorMatrix values="0 0 0 0 .#0:9# 0 0 0 0 0 0 0 0 0 .#0:9# 0 0 0 .#2:6# 0"/>`},
}

var blank = regexp.MustCompile(`#[-\w:]+#`)

func expand(chance *rand.Rand, text string) string {
	return blank.ReplaceAllStringFunc(text, func(name string) string {
		name = strings.Trim(name, "#")
		if choices := grammar[name]; choices != nil {
			return expand(chance, choices[chance.IntN(len(choices))])
		}
		from, to, _ := strings.Cut(name, ":")
		low, _ := strconv.Atoi(from)
		high, _ := strconv.Atoi(to)
		return fmt.Sprint(low + chance.IntN(high-low+1))
	})
}

func TestSeededCombinationsAreDrawnAsChromiumDoes(t *testing.T) {
	t.Parallel()
	var samples []sample
	for seed := *firstSeed; seed < *firstSeed+200; seed++ {
		body := expand(rand.New(rand.NewPCG(uint64(seed), 0)), "#picture#")
		file := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">` + body + `</svg>`
		samples = append(samples, sample{fmt.Sprint("seed-", seed), []byte(strings.ReplaceAll(file, "&", "#"))})
	}
	mustDrawAsChromium(t, samples)
}
