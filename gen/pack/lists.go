package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
)

// The two long lists of a deal take most of the time of reading a pack. Each
// has a quick path for the plain spelling, and leaves the rest to package json,
// which has already found the text to be valid. BenchmarkJSON shows the gain.

type faceList []string

func (list *faceList) UnmarshalJSON(data []byte) error {
	text := string(data)
	if len(text) > 3 && strings.HasPrefix(text, `["`) && strings.HasSuffix(text, `"]`) && !strings.Contains(text, `\`) {
		*list = strings.Split(text[2:len(text)-2], `","`)
		if strings.Count(text, `"`) == 2*len(*list) {
			return nil
		}
	}
	*list = nil
	if json.Unmarshal(data, (*[]string)(list)) != nil {
		return errors.New("faces must be a list of texts in quotes")
	}
	return nil
}

type moves []boards.Move

func (list *moves) UnmarshalJSON(data []byte) error {
	*list = plainMoves(data)
	if *list == nil {
		*list = flatMoves(data)
	}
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

// plainMoves reads [[1,2],[3,4]] written without spaces, or returns nil.
func plainMoves(data []byte) moves {
	list := make(moves, 0, len(data)/6)
	for at := 1; at+1 < len(data) && data[at] == '['; at += 2 {
		var move boards.Move
		for i, end := range [...]byte{',', ']'} {
			for at++; '0' <= data[at] && data[at] <= '9' && move[i] < boards.MaxTiles; at++ {
				move[i] = 10*move[i] + int(data[at]-'0')
			}
			if data[at] != end || data[at-1] == '[' {
				return nil
			}
		}
		list = append(list, move)
		if at+2 == len(data) {
			return list
		}
		if data[at+1] != ',' {
			break
		}
	}
	return nil
}
