package svgart

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/beevik/etree"
	"golang.org/x/net/html"
)

// A declaration is one style.
type declaration struct {
	key, value  string
	isImportant bool
}

func declarationsIn(text string) (all []declaration) {
	for style := range strings.SplitSeq(cssComment.ReplaceAllString(text, ""), ";") {
		key, value, isStyle := strings.Cut(style, ":")
		value, isImportant := strings.CutSuffix(strings.TrimSpace(value), "!important")
		if isStyle {
			key = strings.ToLower(strings.TrimSpace(key))
			all = append(all, declaration{key, strings.TrimSpace(value), isImportant})
		}
	}
	return all
}

type rule struct {
	selector     cascadia.Sel
	declarations []declaration
}

var (
	// A picture can't load another file, so an import does nothing.
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/|@(import|charset)[^;]*;`)
	cssRule    = regexp.MustCompile(`([^{}]+)\{([^{}]*)\}`)
	cssAtRule  = regexp.MustCompile(`@[-\w]+`)
)

// rulesIn returns the weakest first.
func rulesIn(root *etree.Element) (rules []rule, err error) {
	for _, sheet := range root.FindElements("//style") {
		text := cssComment.ReplaceAllString(sheet.Text(), "")
		for _, name := range cssAtRule.FindAllString(text, -1) {
			if name != "@font-face" {
				return nil, UnsupportedError{name + " in CSS"}
			}
		}
		for _, found := range cssRule.FindAllStringSubmatch(text, -1) {
			text := strings.TrimSpace(found[1])
			selectors, err := cascadia.ParseGroup(text)
			if err != nil && text != "@font-face" {
				return nil, UnsupportedError{fmt.Sprintf("the CSS selector %.40q", text)}
			}
			for _, selector := range selectors {
				rules = append(rules, rule{selector, declarationsIn(found[2])})
			}
		}
	}
	slices.SortStableFunc(rules, func(a, b rule) int {
		first, second := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(first[:], second[:])
	})
	return rules, nil
}

// stylesOf returns what style sheets and style attributes say of each element, the weakest first.
func stylesOf(root *etree.Element) (map[*etree.Element][]declaration, error) {
	rules, err := rulesIn(root)
	styles := map[*etree.Element][]declaration{}
	nodes := map[*etree.Element]*html.Node{root.Parent(): {Type: html.DocumentNode}} // selectors match these
	for e := range descendants(root) {
		nodes[e] = &html.Node{Type: html.ElementNode, Data: strings.ToLower(e.Tag)}
		for _, a := range e.Attr {
			nodes[e].Attr = append(nodes[e].Attr, html.Attribute{Key: strings.ToLower(a.Key), Val: a.Value})
		}
		nodes[e.Parent()].AppendChild(nodes[e])
	}
	for e := range descendants(root) {
		var all []declaration
		for _, r := range rules {
			if r.selector.Match(nodes[e]) {
				all = append(all, r.declarations...)
			}
		}
		all = append(all, declarationsIn(e.SelectAttrValue("style", ""))...)
		weight := map[bool]int{true: 1}
		slices.SortStableFunc(all, func(a, b declaration) int {
			return cmp.Compare(weight[a.isImportant], weight[b.isImportant])
		})
		styles[e] = all
	}
	return styles, err
}
