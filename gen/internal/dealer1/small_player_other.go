//go:build !amd64 || purego

package dealer1

import "github.com/mahsmith/mahsmith/gen/random"

// play returns the tiles left.
func (p *smallPlayer) play(source *random.Source) int { return p.portablePlay(source) }
