package pack

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A Writer streams a pack. Either form has one deal a line.
type Writer struct {
	out   *bufio.Writer
	lines bool
	form  *Header // says whether the pack is flat, and which rules its deals need not state
	begun bool
}

// NewWriter writes the header, for JSON Lines or else for one JSON object.
func NewWriter(out io.Writer, h *Header, lines bool) *Writer {
	return newWriter(out, h, slices.Values(h.Boards), lines)
}

// newWriter writes the header with the boards from entries in place of its own. A write error is returned by every
// later call.
func newWriter(out io.Writer, h *Header, entries iter.Seq[*Board], lines bool) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), lines: lines, form: &Header{Flat: h.Flat, Rules: h.Rules}}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	put := func(usual, flat any, without string) {
		if h.Flat {
			usual = flat
		}
		text.Reset()
		_ = encoder.Encode(usual) // a header holds nothing that JSON can't
		_, _ = w.out.Write(bytes.TrimSuffix(text.Bytes(), []byte(without)))
	}
	bare := *h
	bare.Boards = []*Board{}
	put(bare, flatHeaderOf(h), "]}\n")
	separator := ""
	for entry := range entries {
		_, _ = w.out.WriteString(separator)
		put(entry, flatBoardOf(entry), "\n")
		separator = ","
	}
	if lines {
		_, _ = w.out.WriteString("]}\n")
	} else {
		_, _ = w.out.WriteString("],\n\"deals\":[")
	}
	return w
}

// Write adds a deal.
func (w *Writer) Write(d *Deal) error { return w.WriteLines(append(d.appendJSON(nil, w.form), '\n')) }

// WriteLines adds deals that are encoded already, each with a line end.
func (w *Writer) WriteLines(deals []byte) (err error) {
	if w.lines {
		_, err = w.out.Write(deals)
		return err
	}
	for line := range bytes.Lines(deals) {
		if w.begun {
			_ = w.out.WriteByte(',')
		}
		_ = w.out.WriteByte('\n')
		_, err = w.out.Write(line[:len(line)-1])
		w.begun = true
	}
	return err
}

// Close ends the pack, and leaves the stream open.
func (w *Writer) Close() error {
	if !w.lines {
		_, _ = w.out.WriteString("\n]}\n")
	}
	return w.out.Flush()
}

// JSON returns the pack as one object.
func (p *Pack) JSON() []byte {
	var out bytes.Buffer
	p.writeTo(&out, false)
	return out.Bytes()
}

// writeTo writes the pack to a buffer, which can't fail.
func (p *Pack) writeTo(out *bytes.Buffer, lines bool) {
	header := *p.Header
	if header.Format == Format {
		header.describe(p.Deals)
	}
	w := NewWriter(out, &header, lines)
	for _, deal := range p.Deals {
		_ = w.Write(deal)
	}
	_ = w.Close()
}

// MarshalJSON is AppendJSON.
func (d Deal) MarshalJSON() ([]byte, error) { return d.AppendJSON(nil), nil }

// AppendJSON encodes by hand, since package json would take most of a batch's time; see BenchmarkJSON.
func (d *Deal) AppendJSON(out []byte) []byte { return d.appendJSON(out, &Header{}) }

func (d *Deal) appendJSON(out []byte, form *Header) []byte {
	flat := form.Flat
	out = appendString(append(out, `{"board":`...), d.Board)
	if d.Level > 0 {
		out = appendIndex(append(out, `,"level":`...), d.Level)
	}
	for _, field := range [...][2]string{
		{`,"date":`, d.Date}, {`,"track":`, d.Track}, {`,"seed":`, d.Seed}, {`,"difficulty":`, d.Difficulty},
		{`,"player":`, d.Player},
	} {
		if field[1] != "" {
			out = appendString(append(out, field[0]...), field[1])
		}
	}
	if d.Apart {
		out = append(out, `,"apart":true`...)
	}
	if d.Fair {
		out = d.appendFairness(out, flat)
	}
	if d.Options != nil {
		options, _ := json.Marshal(d.Options) // texts can be encoded
		out = append(append(out, `,"options":`...), options...)
	}
	if d.Games > 0 {
		out = strconv.AppendFloat(append(out, `,"win_rate":`...), float64(d.Wins)/float64(d.Games), 'f', -1, 64)
		out = strconv.AppendInt(append(out, `,"playouts":`...), int64(d.Games), 10)
	}
	out = d.appendVariant(out, form.Rules)
	if flat {
		out = d.appendFlatLists(out)
	} else {
		out = appendMoves(appendFaces(out, `,"faces":[`, d.Faces, "null,"), d.Solution)
	}
	out = appendIndices(out, `,"picks":[`, d.Picks)
	if len(d.Solution) > 0 {
		out = appendIndices(out, `,"steps":[`, d.Steps)
	}
	return append(appendFaces(out, `,"refills":[`, d.Refills, "null,"), '}')
}

func appendMoves(out []byte, solution []boards.Move) []byte {
	if len(solution) == 0 {
		return out
	}
	out = append(out, `,"solution":[`...)
	const room = len("[4095,4095],")
	for i := range solution {
		a, b := uint(solution[i][0]), uint(solution[i][1])
		if a >= boards.MaxTiles || b >= boards.MaxTiles || cap(out)-len(out) < 2*room {
			out = appendIndex(append(out, '['), solution[i][0])
			out = append(appendIndex(append(out, ','), solution[i][1]), ']', ',')
			continue
		}
		// Each part is written four bytes wide, and the next one begins where it really ends.
		first, second := &indexDigits[a], &indexDigits[b]
		text := (*[2 * room]byte)(out[len(out) : len(out)+2*room])
		comma := 1 + first.count&7
		end := comma + 1 + second.count&7
		text[0] = '['
		binary.LittleEndian.PutUint32(text[1:], first.digits)
		text[comma] = ','
		binary.LittleEndian.PutUint32(text[comma+1:], second.digits)
		text[end], text[end+1] = ']', ','
		out = out[:len(out)+int(end)+2]
	}
	out[len(out)-1] = ']'
	return out
}

func (d *Deal) appendFairness(out []byte, flat bool) []byte {
	out = appendIndex(append(out, `,"fair":true,"depth":`...), d.Depth)
	if d.DepthChosen {
		out = append(out, `,"depth_chosen":true`...)
	}
	if len(d.Counts) > 0 {
		var shown any = d.Counts
		if flat {
			shown = flatCountsOf(d.Counts)
		}
		counts, _ := json.Marshal(shown) // either can be encoded
		out = append(append(out, `,"counts":`...), counts...)
	}
	return out
}

// indexDigits has each tile index as up to four digits in little-endian order, and their count.
var indexDigits = func() (table [boards.MaxTiles]struct{ digits, count uint32 }) {
	for n := range table {
		text := strconv.Itoa(n)
		table[n].digits = binary.LittleEndian.Uint32([]byte(text + "   "))
		table[n].count = uint32(len(text))
	}
	return table
}()

func appendIndex(out []byte, n int) []byte {
	if n < 0 || n >= len(indexDigits) {
		return strconv.AppendInt(out, int64(n), 10)
	}
	return binary.LittleEndian.AppendUint32(out, indexDigits[n].digits)[:len(out)+int(indexDigits[n].count)]
}

func appendFaces(out []byte, key string, list []string, gone string) []byte {
	if len(list) == 0 {
		return out
	}
	out = append(out, key...)
	for _, face := range list {
		switch {
		case len(face) == 2 && isPlain[face[0]] && isPlain[face[1]]:
			const frame = '"' | '"'<<24 | ','<<32
			out = binary.LittleEndian.AppendUint64(out, frame|uint64(face[0])<<8|uint64(face[1])<<16)[:len(out)+5]
		case face == faces.Gone:
			out = append(out, gone...)
		default:
			out = append(appendString(out, face), ',')
		}
	}
	out[len(out)-1] = ']'
	return out
}

var isPlain = func() (table [256]bool) {
	for c := ' '; c < utf8.RuneSelf; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

func appendString(out []byte, text string) []byte {
	for i := range len(text) {
		if !isPlain[text[i]] {
			quoted, _ := json.Marshal(text) // any string can be encoded
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
