package invent

import (
	"fmt"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/gen/random"
)

var adjectives = strings.Fields(`Amber Ancient Autumn Azure Bright Bronze Cedar Cloudy Copper Coral Crimson Crystal
	Dancing Distant Dreaming Eastern Emerald Evening Floating Frosty Gentle Golden Hidden Indigo Ivory Jade Lucky Marble
	Midnight Misty Moonlit Morning Mossy Northern Painted Paper Pearl Quiet Royal Ruby Scarlet Secret Silent Silk Silver
	Snowy Southern Spring Starry Summer Sunlit Twilight Velvet Western Willow Winter`)

// nouns suit each family's boards. An emblem is called what it shows.
var nouns = map[string]string{
	"rings":     "Ring Halo Wreath Pond Circle",
	"towers":    "Towers Keep Fort Turrets Castle",
	"columns":   "Columns Reeds Pillars Grove Hall",
	"blocks":    "Blocks Steps Stones Court Yard",
	"bricks":    "Wall Hearth Kiln Courtyard Well Rampart Window Cairn",
	"domes":     "Dome Hills Cupola Shrine Dunes Cloud Pavilion Summit",
	"terraces":  "Terrace Palace Temple Garden Plaza Altar Stage Tower",
	"bridges":   "Bridge Gate Arch Crossing Viaduct Arcade Pier Passage",
	"weaves":    "Lattice Trellis Loom Screen Net Braid Weave Fence",
	"mandalas":  "Mandala Blossom Medallion Lotus Compass Wheel Brooch Seal",
	"islands":   "Isles Lagoon Reef Atoll Harbour Bay Pebbles Shoals",
	"mazes":     "Maze Hedges Path Labyrinth Trail Alleys Canals Riddle",
	"creatures": "Guardian Sprite Imp Beetle Totem Giant Puppet Spirit Goblin Jester Sentry Moth",
	"vessels":   "Vase Urn Chalice Lantern Flask Goblet Amulet Mask Crest Lyre Pendant Charm",
	heapFamily:  "Heap Hoard Pile Drift Mound Trove Stack Harvest Bundle Nest Quarry Hill",
	"ribbons":   "River Ribbon Serpent Brook Breeze Dragon Wave Road",
}

// Title returns a name for an invented board that a player could be shown, and that is not taken.
func Title(b *boards.Board, isTaken func(title string) bool) string {
	choices := []string{"Pattern"}
	switch {
	case len(b.Tags) > 1:
		choices = []string{boardfile.NameFor(b.Tags[1])}
	case len(b.Tags) == 1 && nouns[b.Tags[0]] != "":
		choices = strings.Fields(nouns[b.Tags[0]])
	}
	source := random.New(0, random.Hash(boards.Shape(b.Tiles)))
	const triesANumber = 2000
	for try := 0; ; try++ {
		title := random.Pick(source, adjectives) + " " + random.Pick(source, choices)
		if try >= triesANumber {
			title = fmt.Sprint(title, " ", try/triesANumber+1)
		}
		if !isTaken(title) {
			return title
		}
	}
}
