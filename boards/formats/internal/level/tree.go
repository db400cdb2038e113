package level

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/mahsmith/mahsmith/boards/files"
)

// A node is a value with a text, or else a list or an object with children.
type node struct {
	key      string // empty in a list
	at       int
	text     string
	isLeaf   bool
	isBare   bool // a JSON value without quotes
	children []*node
	merged   []*node // see takeMerged
}

func leaf(key, text string, at int) *node {
	return &node{key: key, at: at, text: strings.TrimSpace(text), isLeaf: true}
}

func (n *node) number() (float64, bool) {
	value, err := strconv.ParseFloat(strings.Replace(n.text, "−", "-", 1), 64)
	return value, n.isLeaf && err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

func (n *node) isNumber() bool {
	_, ok := n.number()
	return ok
}

// every is false for a node without children.
func (n *node) every(holds func(*node) bool) bool {
	return len(n.children) > 0 && !slices.ContainsFunc(n.children, func(child *node) bool { return !holds(child) })
}

const deepest = 32

var errEnough = errors.New("the rest is no board")

// parseJSON takes JSON Lines too. It stops at the deals of a pack, which may be larger than any board's file.
func parseJSON(text string) (*node, error) {
	// Comments and trailing commas become spaces. JSON Lines, and damage, are left to the decoder.
	if standard, err := hujson.Standardize([]byte(text)); err == nil {
		text = string(standard)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	root := &node{}
	for decoder.More() {
		err := readValue(decoder, root, "", 0)
		if errors.Is(err, errEnough) || IsPack(text) && err == nil {
			break
		}
		if err != nil {
			return nil, errorAt(int(decoder.InputOffset()), "%v", files.ExplainJSON(err))
		}
	}
	return root, nil
}

var packKeys = regexp.MustCompile(`"format"\s*:\s*"mahsmith-|"deals"\s*:|"faces"\s*:\s*\[`)

// IsPack reports whether a text holds deals, or is another file that mahsmith has baked.
func IsPack(text string) bool { return IsJSON(text) && packKeys.MatchString(text) }

func readValue(decoder *json.Decoder, parent *node, key string, depth int) error {
	token, err := decoder.Token()
	if err != nil {
		return err
	}
	at := int(decoder.InputOffset()) - 1
	opening, isContainer := token.(json.Delim)
	if !isContainer {
		text := cmp.Or(map[any]string{true: "1", false: "0", nil: " "}[token], fmt.Sprint(token))
		value := leaf(key, text, at)
		_, isQuoted := token.(string)
		value.isBare = !isQuoted
		parent.children = append(parent.children, value)
		return nil
	}
	if depth > deepest {
		return errors.New("it is nested too deeply")
	}
	n := &node{key: key, at: at}
	parent.children = append(parent.children, n)
	for decoder.More() {
		key := ""
		if opening == '{' {
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if key == "deals" && depth == 0 &&
			slices.ContainsFunc(n.children, func(c *node) bool { return c.key == "boards" }) {
			return errEnough
		}
		if err := readValue(decoder, n, key, depth+1); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

// NewXMLDecoder reads a text that is UTF-8 already, whatever encoding it declares.
func NewXMLDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil }
	return decoder
}

// parseXML makes no difference between an attribute and an element with only text.
func parseXML(text string) (*node, error) {
	decoder := NewXMLDecoder(text)
	open := []*node{{}}
	for {
		at := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if err != nil || len(open) > deepest {
			return nil, errorAt(at, "damaged XML: %v", cmp.Or(err, errors.New("it is nested too deeply")))
		}
		n := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			child := &node{key: t.Name.Local, at: at}
			for _, attribute := range t.Attr {
				child.children = append(child.children, leaf(attribute.Name.Local, attribute.Value, at))
			}
			n.children = append(n.children, child)
			open = append(open, child)
		case xml.CharData:
			n.text += strings.TrimSpace(string(t))
		case xml.EndElement:
			n.isLeaf = n.children == nil
			open = open[:len(open)-1]
		}
	}
}
