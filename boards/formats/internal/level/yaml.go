package level

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	// Unity declares its tag once for all documents, and may put a word after the anchor. YAML allows neither.
	unityHeader = regexp.MustCompile(`(?m)^--- !u!.*$`)
	yamlFault   = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
)

// mostYAMLNodes bounds what aliases can expand to.
const mostYAMLNodes = 1 << 20

type yamlReader struct {
	lineStarts []int
	nodes      int
}

func parseYAML(text string) (*node, error) {
	r := &yamlReader{lineStarts: []int{0}}
	for line := range strings.Lines(text) {
		r.lineStarts = append(r.lineStarts, r.lineStarts[len(r.lineStarts)-1]+len(line))
	}
	r.lineStarts[len(r.lineStarts)-1] = len(text)
	decoder := yaml.NewDecoder(strings.NewReader(unityHeader.ReplaceAllString(text, "---")))
	root := &node{}
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return root, nil
		}
		if err != nil {
			return nil, r.explain(err)
		}
		for _, value := range document.Content {
			if err := r.add(root, "", value, 0); err != nil {
				return nil, err
			}
		}
	}
}

func (r *yamlReader) explain(err error) error {
	parts := yamlFault.FindStringSubmatch(err.Error())
	if parts == nil {
		return errorAt(0, "damaged YAML: %v", err)
	}
	line, _ := strconv.Atoi(parts[1]) // without one, it is the file's start
	return errorAt(r.offset(line, 1), "damaged YAML: %s", parts[2])
}

func (r *yamlReader) offset(line, column int) int {
	last := len(r.lineStarts) - 1
	return min(r.lineStarts[min(max(line-1, 0), last)]+column-1, r.lineStarts[last])
}

func (r *yamlReader) add(parent *node, key string, value *yaml.Node, depth int) error {
	at := r.offset(value.Line, value.Column)
	value = cmp.Or(value.Alias, value)
	r.nodes++
	if depth > deepest || r.nodes > mostYAMLNodes {
		return errorAt(at, "this YAML is nested too deeply, or its aliases expand to too much")
	}
	if value.Kind == yaml.ScalarNode {
		scalar := leaf(key, value.Value, at)
		// A row of digits such as 0110 is a text in a list, with or without quotes.
		scalar.isBare = value.Style == 0 && (key != "" || len(value.Value) < 3)
		if value.Tag == "!!bool" {
			scalar.text = map[bool]string{true: "1", false: "0"}[strings.EqualFold(value.Value, "true")]
		}
		parent.children = append(parent.children, scalar)
		return nil
	}
	n := &node{key: key, at: at}
	for i, item := range value.Content {
		var err error
		if value.Kind != yaml.MappingNode {
			err = r.add(n, "", item, depth+1)
		} else if i%2 == 1 {
			err = r.add(n, value.Content[i-1].Value, item, depth+1)
		}
		if err != nil {
			return err
		}
	}
	if key == "<<" && value.Kind == yaml.MappingNode {
		parent.merged = append(parent.merged, n.children...)
	} else {
		parent.children = append(parent.children, n)
	}
	n.takeMerged()
	return nil
}

// takeMerged gives an object those keys of its merge key, <<, that it does not have itself.
func (n *node) takeMerged() {
	own := map[string]bool{}
	for _, child := range n.children {
		own[child.key] = true
	}
	for _, child := range n.merged {
		if !own[child.key] {
			n.children = append(n.children, child)
		}
	}
}
