package tomldoc

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/mahsmith/mahsmith/boards"
)

// The TOML library's time and memory grow with the product of these limits, so the scanner enforces them before the
// library sees a byte.
const (
	maxDepth     = 16
	maxKeyLength = 256 // with the names of the tables around it
	maxKeys      = 10000
	maxValues    = 100000
)

// A scanner finds where keys, values and comments lie. It knows TOML's
// structure and leaves the meaning of values, and most errors, to the library.
type scanner struct {
	text     string
	at       int
	root     *Node
	comments []Span
	oddSpace []Span // no-break spaces and the like, between tokens
	keys     int
	values   int
}

// A stop is why the scanner can't go on. Without a message, the library's own
// account of the syntax error is wanted.
type stop struct {
	at      int
	code    boards.Code
	message string
}

func (s *scanner) unexpected() *stop { return &stop{at: s.at, code: boards.CodeSyntax} }

func (s *scanner) tooMuch(format string, limit int) *stop {
	return &stop{s.at, boards.CodeLimit, fmt.Sprintf(format, limit)}
}

func (s *scanner) document() *stop {
	table := s.root
	for s.skipLines(); s.at < len(s.text); s.skipLines() {
		var err *stop
		if s.text[s.at] == '[' {
			table, err = s.header()
		} else {
			err = s.entry(table)
		}
		if err != nil {
			return err
		}
		s.skipSpace()
		if s.at < len(s.text) && s.text[s.at] != '\n' && s.text[s.at] != '#' {
			return s.unexpected()
		}
	}
	return nil
}

// header scans [table] or [[list.of.tables]].
func (s *scanner) header() (*Node, *stop) {
	start := s.at
	closing := "]"
	s.at++
	if s.take("[") {
		closing = "]]"
	}
	node, err := s.key(s.root)
	if err != nil {
		return nil, err
	}
	if !s.take(closing) {
		return nil, s.unexpected()
	}
	if closing == "]]" {
		keyAt := s.at - len(closing) - len(node.Key)
		node = node.add("", max(keyAt, start))
	}
	node.Span = Span{start, s.at}
	return node, nil
}

// entry scans key = value.
func (s *scanner) entry(table *Node) *stop {
	node, err := s.key(table)
	if err != nil {
		return err
	}
	if !s.take("=") {
		return s.unexpected()
	}
	s.skipSpace()
	return s.value(node)
}

// key scans a dotted key and returns its node under table.
func (s *scanner) key(node *Node) (*Node, *stop) {
	for {
		s.skipSpace()
		start := s.at
		name, err := s.keyPart()
		if err != nil {
			return nil, err
		}
		node = node.child(name, start)
		s.keys++
		switch {
		case node.depth > maxDepth:
			return nil, s.tooDeep()
		case node.keyLength > maxKeyLength:
			return nil, s.tooMuch("a key may be at most %d bytes long", maxKeyLength)
		case s.keys > maxKeys:
			return nil, s.tooMuch("a file may have at most %d keys and tables", maxKeys)
		}
		s.skipSpace()
		if !s.take(".") {
			return node, nil
		}
		if last := len(node.Children) - 1; last >= 0 && node.fields == nil {
			node = node.Children[last] // a list of tables stands for its latest
		}
	}
}

func (s *scanner) tooDeep() *stop {
	return s.tooMuch("tables and lists may be nested at most %d deep", maxDepth)
}

func (s *scanner) keyPart() (string, *stop) {
	start := s.at
	if !s.atQuote() {
		for s.at < len(s.text) && isBare(s.text[s.at]) {
			s.at++
		}
		if s.at == start {
			return "", s.unexpected()
		}
		return s.text[start:s.at], nil
	}
	if err := s.quoted(); err != nil {
		return "", err
	}
	var unquoted struct{ Key string }
	if _, err := toml.Decode("Key="+s.text[start:s.at], &unquoted); err != nil {
		return "", s.unexpected()
	}
	return unquoted.Key, nil
}

func isBare(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (s *scanner) value(node *Node) (err *stop) {
	s.values++
	if s.values > maxValues {
		return s.tooMuch("a file may have at most %d values", maxValues)
	}
	start := s.at
	switch {
	case s.atQuote():
		err = s.quoted()
	case s.take("["):
		err = s.items(node, "]", func() *stop { return s.value(node.add("", s.at)) })
	case s.take("{"):
		err = s.items(node, "}", func() *stop { return s.entry(node) })
	default:
		err = s.scalar()
	}
	node.Span = Span{start, s.at}
	return err
}

// items scans the inside of a list or an inline table.
func (s *scanner) items(node *Node, closing string, item func() *stop) *stop {
	if node.depth > maxDepth {
		return s.tooDeep()
	}
	for s.skipLines(); !s.take(closing); s.skipLines() {
		if err := item(); err != nil {
			return err
		}
		s.skipLines()
		if !s.take(",") && !strings.HasPrefix(s.text[s.at:], closing) {
			return s.unexpected()
		}
	}
	return nil
}

// scalar scans a number, a truth value or a date, which may hold a space.
func (s *scanner) scalar() *stop {
	start := s.at
	for s.at < len(s.text) && (isBare(s.text[s.at]) || strings.IndexByte("+:. ", s.text[s.at]) >= 0) {
		s.at++
	}
	s.at = start + len(strings.TrimRight(s.text[start:s.at], " "))
	if s.at == start {
		return s.unexpected()
	}
	return nil
}

func (s *scanner) quoted() *stop {
	start := s.at
	quote := s.text[s.at : s.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.text[s.at:], triple) {
		quote = triple
	}
	for s.at += len(quote); s.at < len(s.text); s.at++ {
		c := s.text[s.at]
		if c == '\n' && len(quote) == 1 {
			break
		}
		if c == '\\' && quote[0] == '"' {
			s.at++
		} else if c == quote[0] && s.take(quote) {
			// Up to two more quotes before the closing three belong to the text.
			for extra := 0; len(quote) == 3 && extra < 2 && s.take(quote[:1]); {
				extra++
			}
			return nil
		}
	}
	return &stop{start, boards.CodeSyntax, "this " + quote + " is never closed"}
}

func (s *scanner) atQuote() bool {
	return s.at < len(s.text) && (s.text[s.at] == '"' || s.text[s.at] == '\'')
}

func (s *scanner) take(token string) bool {
	found := strings.HasPrefix(s.text[s.at:], token)
	if found {
		s.at += len(token)
	}
	return found
}

func (s *scanner) skipSpace() {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if r != '\t' && !unicode.Is(unicode.Zs, r) {
			return
		}
		if size > 1 {
			s.oddSpace = append(s.oddSpace, Span{s.at, s.at + size})
		}
		s.at += size
	}
}

// skipLines skips white space, line ends and comments.
func (s *scanner) skipLines() {
	for s.skipSpace(); s.at < len(s.text); s.skipSpace() {
		if s.text[s.at] == '#' {
			comment, _, _ := strings.Cut(s.text[s.at:], "\n")
			s.comments = append(s.comments, Span{s.at, s.at + len(comment)})
			s.at += len(comment)
		} else if !s.take("\n") {
			return
		}
	}
}

// plainText returns the text up to end with odd spaces made plain, byte for byte.
func (s *scanner) plainText(end int) string {
	if s.oddSpace == nil {
		return s.text[:end]
	}
	text := []byte(s.text)
	for _, span := range s.oddSpace {
		copy(text[span.Start:span.End], "   ")
	}
	return string(text[:end])
}
