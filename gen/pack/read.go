package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
)

// ErrNotAPack is the error for a file that is not meant as a pack.
var ErrNotAPack = errors.New(`this is not a pack: a pack is a JSON object with "boards" and their "tiles"`)

// An Entry is a deal that has been found but not yet decoded, so that decoding can use every core.
type Entry struct {
	*Contents     // of the pack that it is in
	Number    int // from 1
	raw       []byte
}

// longestLine is far more than a deal of the most tiles with the longest faces.
const longestLine = 16 << 20

// Entries streams the deals of a pack in either form. An error ends the stream.
// A pack without deals gives one entry, with Number 0.
func Entries(r io.Reader) iter.Seq2[Entry, error] { return RuleChoice{}.Entries(r) }

// Entries is like the package's Entries, for deals that are to be played by these rules.
func (choice RuleChoice) Entries(r io.Reader) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		in := reader{stream: files.DecodeStream(r), yield: yield, choice: choice}
		if err := in.read(); err != nil && !errors.Is(err, errEnough) {
			yield(Entry{}, files.ExplainJSON(err))
		} else if err == nil && in.count == 0 {
			yield(Entry{Contents: in.contents}, nil)
		}
	}
}

// Deals streams a pack's deals, and leaves in fatal what ended them early.
func Deals(in io.Reader, fatal *error) iter.Seq[Entry] { return RuleChoice{}.Deals(in, fatal) }

// Deals is like the package's Deals, for deals that are to be played by these rules.
func (choice RuleChoice) Deals(in io.Reader, fatal *error) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for entry, err := range choice.Entries(in) {
			if err == nil && entry.Number == 0 {
				err = entry.ErrNoDeals()
			}
			*fatal = err
			if err != nil || !yield(entry) {
				return
			}
		}
	}
}

// Read returns a whole pack, or its first fault.
func Read(r io.Reader) (*Pack, error) {
	p := &Pack{}
	for entry, err := range Entries(r) {
		if err != nil {
			return nil, err
		}
		if p.Header != nil && p.Header != entry.Header {
			return nil, errors.New("the file holds more than one pack")
		}
		p.Header = entry.Header
		if entry.Number == 0 {
			break
		}
		deal, err := entry.Decode()
		if err != nil {
			return nil, fmt.Errorf("deal %d: %w", entry.Number, err)
		}
		p.Deals = append(p.Deals, deal)
	}
	return p, nil
}

var errEnough = errors.New("the caller has stopped reading")

type reader struct {
	stream   io.Reader
	yield    func(Entry, error) bool
	contents *Contents
	count    int
	choice   RuleChoice
}

func (r *reader) deliver(raw []byte) error {
	r.count++
	if !r.yield(Entry{r.contents, r.count, raw}, nil) {
		return errEnough
	}
	return nil
}

func (r *reader) read() error {
	decoder := json.NewDecoder(r.stream)
	if err := r.readObject(decoder); err != nil {
		return err
	}
	lines := files.Lines(io.MultiReader(decoder.Buffered(), r.stream), longestLine)
	for lines.Scan() {
		var err error
		switch line := bytes.Trim(lines.Bytes(), " \t\r\x1a"); {
		case len(line) == 0:
		case bytes.Contains(line, []byte(`boards"`)) && isHeader(line): // packs may be joined end to end
			err = r.readObject(json.NewDecoder(bytes.NewReader(line)))
		default:
			err = r.deliver(bytes.Clone(line))
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
}

func isHeader(line []byte) bool {
	var keys struct{ Boards, Faces json.RawMessage }
	return json.Unmarshal(line, &keys) == nil && keys.Boards != nil && keys.Faces == nil
}

// readObject streams "deals" if what they need has come before them, as it does in our own packs.
func (r *reader) readObject(decoder *json.Decoder) error {
	if token, err := decoder.Token(); errors.Is(err, io.EOF) {
		return errors.New("the file is empty")
	} else if _, isSyntax := errors.AsType[*json.SyntaxError](err); err != nil && !isSyntax {
		return files.Cause(err)
	} else if token != json.Delim('{') {
		return ErrNotAPack
	}
	r.contents = nil
	fields := map[string]json.RawMessage{}
	for decoder.More() {
		token, err := decoder.Token()
		key, _ := token.(string)
		if err == nil && key == "deals" && fields["format"] != nil && fields["boards"] != nil &&
			fields["match"] != nil && (fields["rules"] != nil || fields["dealer"] != nil || !isNewest(fields)) {
			r.contents, err = r.open(fields)
			if err == nil && r.contents.Format == Format {
				fields["boards"] = json.RawMessage("[]") // they may be very many, and need no second reading
			}
			if err == nil {
				err = r.readDeals(decoder)
			}
		} else if err == nil && key == "boards" && beginsList(decoder) {
			fields[key], err = readList(decoder)
		} else if err == nil {
			var raw json.RawMessage
			err = decoder.Decode(&raw)
			fields[key] = raw
		}
		if err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return err
	}
	late, err := r.open(fields) // even after streaming, since the version may come last
	if err == nil && r.contents != nil && late.Rules != r.contents.Rules {
		err = errors.New(`"rules" must come before "deals"`)
	}
	if err != nil || r.contents != nil {
		return err
	}
	r.contents = late
	if fields["deals"] == nil {
		return nil
	}
	return r.readDeals(json.NewDecoder(bytes.NewReader(fields["deals"])))
}

func beginsList(decoder *json.Decoder) bool {
	next, _ := io.ReadAll(io.LimitReader(decoder.Buffered(), 8)) // it is in memory
	return bytes.HasPrefix(bytes.TrimLeft(next, ": \t\r\n"), []byte("["))
}

// readList takes one item at a time, since a decoder keeps a buffer as large as the largest value that it has read.
func readList(decoder *json.Decoder) (json.RawMessage, error) {
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	pieces := [][]byte{[]byte("[")}
	for decoder.More() {
		var item json.RawMessage
		if err := decoder.Decode(&item); err != nil {
			return nil, err
		}
		if len(pieces) > 1 {
			pieces = append(pieces, []byte(","))
		}
		pieces = append(pieces, item)
	}
	_, err := decoder.Token()
	return bytes.Join(append(pieces, []byte("]")), nil), err
}

func (r *reader) readDeals(decoder *json.Decoder) error {
	if token, err := decoder.Token(); err != nil || token == nil {
		return err
	} else if token != json.Delim('[') {
		return errors.New(`"deals" must be a list`)
	}
	for decoder.More() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return fmt.Errorf("deal %d: %w", r.count+1, files.ExplainJSON(err))
		}
		if err := r.deliver(raw); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// A listCount is the number of lists in a JSON value.
type listCount int

func (c *listCount) UnmarshalJSON(data []byte) error {
	*c = listCount(bytes.Count(data, []byte("[")))
	return nil
}

// checkSizes refuses an absurd board before its tiles are decoded.
func checkSizes(list json.RawMessage) error {
	var all []struct{ Tiles listCount }
	if len(list) > boards.MaxFileSize {
		_ = json.Unmarshal(list, &all) // any fault is named when the boards are decoded
	}
	for i, b := range all {
		if b.Tiles > boards.MaxTiles+1 {
			return fmt.Errorf("board %d: %w", i+1, boards.ErrTooManyTiles)
		}
	}
	return nil
}

// isNewest reports whether a pack may be newer than version 1. Its rules may then come after its deals, as they do when
// its keys have been sorted.
func isNewest(fields map[string]json.RawMessage) bool { return string(fields["version"]) != "1" }

func (r *reader) open(fields map[string]json.RawMessage) (_ *Contents, err error) {
	var format label
	if raw := fields["format"]; raw != nil {
		_ = format.UnmarshalJSON(raw)
	}
	h := &Header{Format: string(format)}
	if h.Format == FlatFormat {
		h = &Header{Format: Format, Flat: true}
		fields, err = unflatten(fields)
		if err != nil {
			return nil, err
		}
	}
	ours := h.Format == Format
	if !ours && (strings.HasPrefix(h.Format, "mahsmith-") || !bytes.Contains(fields["boards"], []byte(`"tiles"`))) {
		return nil, ErrNotAPack
	}
	if err := checkSizes(fields["boards"]); err != nil {
		return nil, err
	}
	for _, field := range []struct {
		key  string
		into any
	}{{"version", &h.Version}, {"dealer", &h.Dealer}, {"match", &h.Match}, {"decks", &h.Decks}, {"boards", &h.Boards}} {
		if fields[field.key] == nil || !ours && field.key != "match" && field.key != "boards" {
			continue
		}
		if err := json.Unmarshal(fields[field.key], field.into); err != nil {
			return nil, fmt.Errorf("%q: %w", field.key, files.ExplainJSON(err))
		}
		if err := boards.CheckVersion("pack version", h.Version, NewestVersion); err != nil {
			return nil, err
		}
	}
	if h.Format == Format && fields["boards"] == nil {
		return nil, errors.New(`the pack has no "boards"`)
	}
	h.Rules, err = parseRules(fields["rules"])
	if err != nil && ours {
		return nil, err
	}
	for _, b := range slices.DeleteFunc(slices.Clone(h.Boards), func(b *Board) bool { return b == nil }) {
		b.Marks, err = marksThatCount(b.Marks, b.hasBadMarks, ours)
		if err != nil {
			return nil, fmt.Errorf("board %q: %w", b.ID, err)
		}
	}
	for _, deck := range h.Decks {
		if deck == nil {
			return nil, errors.New(`"decks" holds a null`)
		}
		if err := deck.Check(); err != nil {
			return nil, err
		}
	}
	matcher, err := faces.NewMatcher(h.Match)
	if err != nil {
		return nil, err
	}
	contents, err := newContents(h, matcher)
	if err == nil {
		contents.strayKey, contents.choice = strayKey(fields), r.choice
	}
	return contents, err
}

// strayKey returns a key that holds faces and is none of ours, or "".
func strayKey(fields map[string]json.RawMessage) string {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if key != "deals" && key != "decks" && (key == "faces" || bytes.Contains(fields[key], []byte(`"faces"`))) {
			return key
		}
	}
	return ""
}
