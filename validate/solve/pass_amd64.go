//go:build !purego

package solve

import "golang.org/x/sys/cpu"

//go:noescape
func vectorScanPass(cells []uint64, checks []check, active []uint32, s *sweep) (kept int)

//go:noescape
func vectorGamePass(cells []uint64, checks []check, active []uint32, s *sweep, chances []word) (kept int)

func scanPass(cells []uint64, checks []check, active []uint32, s *sweep) (kept int) {
	if cpu.X86.HasAVX2 {
		return vectorScanPass(cells, checks, active, s)
	}
	return portableScanPass(cells, checks, active, s)
}

func gamePass(cells []uint64, checks []check, active []uint32, s *sweep, chances []word) (kept int) {
	if cpu.X86.HasAVX2 {
		return vectorGamePass(cells, checks, active, s, chances)
	}
	return portableGamePass(cells, checks, active, s, chances)
}
