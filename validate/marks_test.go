package validate_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/validate"
)

// someFillWins tries every way to give the open tiles the deck's faces. Three of those are as good as all.
func someFillWins(b *boards.Board, dealt []string) bool {
	open := slices.Index(dealt, "")
	if open < 0 {
		counts := map[string]int{}
		for _, face := range dealt {
			counts[face]++
		}
		isUneven := func(face string) bool { return counts[face]%b.Rules.MatchSize() != 0 }
		return !slices.ContainsFunc(dealt, isUneven) && boardtest.CanWin(b.Tiles, b.Rules, b.Marks, dealt)
	}
	defer func() { dealt[open] = "" }()
	return slices.ContainsFunc([]string{"1m", "2m", "3m"}, func(face string) bool {
		dealt[open] = face
		return someFillWins(b, dealt)
	})
}

func TestMarkedBoardsAgreeWithBruteForce(t *testing.T) {
	chance := rand.New(rand.NewPCG(10, 11))
	codes := map[boards.Code]int{}
	for i := range 3000 {
		r := boardtest.SomeRules(chance)
		b := boardtest.Heap(chance, r.MatchSize()*(2+chance.IntN(9/r.MatchSize())))
		b.Rules, b.Marks = r, boardtest.SomeMarks(chance, len(b.Tiles))
		dealt := make([]string, len(b.Tiles))
		set := max(chance.IntN(len(dealt)+1), len(dealt)-5)
		for k, tile := range chance.Perm(len(dealt))[:set] {
			m := b.Marks.Of(tile)
			m.Face = []string{"gold", "1m", "jade", "2m"}[k/r.MatchSize()%4]
			if chance.IntN(10) == 0 {
				m.Face = "1m"
			}
			b.Marks, dealt[tile] = b.Marks.With(m), m.Face
		}
		report := validate.Board(b)
		if report.Emptiable == boards.Undecided || report.Emptiable == boards.Yes != someFillWins(b, dealt) {
			t.Fatalf("case %d, %v, %+v, %v: %+v", i, r, b.Marks, b.Tiles, report)
		}
		if err := report.Err(); err != nil {
			codes[boards.Diagnose(err).Code]++
		}
	}
	if codes[boards.CodeLockedKey] < 50 || codes[boards.CodeSetFaces] < 50 || codes[boards.CodeNotEmptiable] < 20 {
		t.Error(codes)
	}
}
