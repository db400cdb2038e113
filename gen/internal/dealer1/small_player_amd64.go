//go:build !purego

package dealer1

import (
	"golang.org/x/sys/cpu"

	"github.com/mahsmith/mahsmith/gen/random"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// rises has a row for each number of pairs that a group can gain or lose at once. The 64 bytes that start g before
// the middle of a row are that number for group g and all after it, and zero before.
//
//nolint:unused // the assembly reads it
var rises = func() (table [6][128]uint8) {
	for pairs := range table {
		for place := 64; place < 128; place++ {
			table[pairs][place] = uint8(pairs)
		}
	}
	return table
}()

//go:noescape
func vectorPlay(p *smallPlayer, game *smallGame, source *random.Source) (left int)

// play returns the tiles left.
func (p *smallPlayer) play(source *random.Source) int {
	if !hasVectors {
		return p.portablePlay(source)
	}
	g := p.first
	return vectorPlay(p, &g, source)
}
