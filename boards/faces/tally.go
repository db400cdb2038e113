package faces

// A tally has a number for each face, at first 0. Faces of a digit and a letter, as the usual ones are,
// need no hashing.
type tally struct {
	short [shortFaces]int32
	long  map[string]*int32
}

const shortFaces = 16 * 32

func shortPlaceOf(face string) (place uint, isShort bool) {
	if len(face) != 2 {
		return 0, false
	}
	digit, letter := uint(face[0]-'0'), uint(face[1]-'`')
	return (digit*32 + letter) % shortFaces, digit < 16 && letter < 32
}

func (t *tally) ofLong(face string) *int32 {
	if t.long == nil {
		t.long = map[string]*int32{}
	}
	if t.long[face] == nil {
		t.long[face] = new(int32)
	}
	return t.long[face]
}

func (t *tally) of(face string) *int32 {
	if place, isShort := shortPlaceOf(face); isShort {
		return &t.short[place]
	}
	return t.ofLong(face)
}

func (t *tally) count(faces []string) {
	for _, face := range faces {
		if place, isShort := shortPlaceOf(face); isShort {
			t.short[place]++
		} else {
			*t.ofLong(face)++
		}
	}
}
