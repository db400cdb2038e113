package pack

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// The two long lists of a deal would take most of the time of reading a pack. Spelt as we write them, they are cut
// out and read here, and package json gets the rest. BenchmarkJSON shows the gain.

// lists is the memory for them, which one deal after another can use.
type lists struct {
	faces []string
	moves moves
}

// cut parses a deal's faces and solution, and returns the rest of its JSON. If they are not written as we write them,
// it returns raw unchanged and no faces.
func (l *lists) cut(raw []byte) (rest []byte, faces []string, solution moves) {
	head, tail, found := bytes.Cut(raw, []byte(`,"faces":[`))
	if !found || !isAtTop(head) {
		return raw, nil, nil
	}
	faces, tail = plainFaceList(tail, l.faces[:0])
	l.faces = faces
	if after, found := bytes.CutPrefix(tail, []byte(`,"solution":[`)); found {
		solution, tail = plainMoves(after, slices.Grow(l.moves[:0], len(faces)/2))
		l.moves = solution
	}
	if len(tail) == 0 || tail[0] != ',' && tail[0] != '}' {
		return raw, nil, nil
	}
	return append(head[:len(head):len(head)], tail...), faces, solution
}

// isAtTop reports whether a key after head would be the deal's own, and not that of an object in it.
func isAtTop(head []byte) bool {
	last := bytes.LastIndexByte(head, '{')
	hasCounts := bytes.HasSuffix(head[:max(last, 0)], []byte(`,"counts":`)) && bytes.Count(head, []byte("{")) == 2
	if hasCounts {
		return json.Valid(append(head[:len(head):len(head)], '}'))
	}
	return last == 0 && bytes.Contains(head, []byte(":"))
}

// plainFaceList appends "1m","2m"] to a list and returns what follows, or nothing.
func plainFaceList(data []byte, list []string) (_ []string, tail []byte) {
	const usual = len(`"1m",`)
	text := string(data[:bytes.IndexByte(data, ']')+1])
	list = slices.Grow(list, len(text)/usual)
	at := 0
	for ; at+usual < len(text); at += usual {
		item := text[at : at+usual]
		if item[0] != '"' || !isPlain[item[1]] || !isPlain[item[2]] || item[3:] != `",` {
			break
		}
		list = append(list, item[1:3])
	}
	for at < len(text) && text[at] == '"' {
		end := at + 1
		for end < len(text) && isPlain[text[end]] {
			end++
		}
		if end+1 >= len(text) || text[end] != '"' {
			break
		}
		list = append(list, text[at+1:end])
		at = end + 2
		if at == len(text) {
			return list, data[at:]
		}
		if text[end+1] != ',' {
			break
		}
	}
	return nil, nil
}

// plainMoves appends [1,2],[3,4]] to a list and returns what follows, or nothing.
func plainMoves(data []byte, list moves) (_ moves, tail []byte) {
	for len(data) > 0 && data[0] == '[' {
		a, afterA := plainIndex(data, 1, ',')
		b, afterB := plainIndex(data, afterA, ']')
		if afterB >= len(data) {
			break
		}
		list = append(list, boards.Move{a, b})
		if data[afterB] == ']' {
			return list, data[afterB+1:]
		}
		if data[afterB] != ',' {
			break
		}
		data = data[afterB+1:]
	}
	return nil, nil
}

// plainIndex reads a tile's number and the character that ends it, and returns the place after that, or the end. It
// looks up the number of digits, since a branch on that would often be mispredicted.
func plainIndex(data []byte, at int, end byte) (index, next int) {
	var window [8]byte
	if at+len(window) <= len(data) {
		window = [8]byte(data[at:])
	} else {
		copy(window[:], data[at:])
	}
	text := binary.LittleEndian.Uint64(window[:])
	const zeros, digitBits = 0x30303030, 0x0f0f0f0f
	count := bits.TrailingZeros32((uint32(text)^zeros)&^digitBits) / 8
	digits := uint32(text << (32 - 8*count) & digitBits)
	digits = (digits*10 + digits>>8) & 0x00ff00ff
	index = int((digits*100 + digits>>16) & 0xffff)
	if index >= len(indexDigits) || int(indexDigits[index].count) != count ||
		(indexDigits[index].digits^uint32(text))<<(32-8*count) != 0 || byte(text>>(8*count)) != end {
		return 0, len(data)
	}
	return index, at + count + 1
}

type faceList []string

func (list *faceList) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*[]string)(list)) != nil {
		return errors.New("faces must be a list of texts in quotes")
	}
	return nil
}

type moves []boards.Move

func (list *moves) UnmarshalJSON(data []byte) error {
	*list = flatMoves(data)
	if *list != nil {
		return nil
	}
	var loose [][]*int32
	if json.Unmarshal(data, &loose) != nil {
		return errors.New("a solution must be a list of pairs of tile numbers")
	}
	if loose != nil {
		*list = moves{}
	}
	for i, move := range loose {
		if len(move) != 2 || move[0] == nil || move[1] == nil {
			return fmt.Errorf("move %d is not two tile numbers", i+1)
		}
		*list = append(*list, boards.Move{int(*move[0]), int(*move[1])})
	}
	return nil
}
