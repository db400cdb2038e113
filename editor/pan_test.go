package editor_test

import (
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/boardtest"
)

func openLargeBoard(t testing.TB) *tab {
	tiles := block(48, 30)
	for _, t := range block(48, 30) {
		tiles = append(tiles, boards.Tile{X: t.X, Y: t.Y, Z: 1})
	}
	large, _ := boardfile.Marshal(boardtest.Of(tiles))
	b := browse(t, "/edit/large", "large.toml", string(large))
	b.has("[data-tile]", len(tiles))
	return b
}

const panInCircles = `(async () => {
	const began = performance.now();
	for (let i = 0; i < 120; i++) {
		board.dispatchEvent(new WheelEvent('wheel', { deltaX: 9.3 * Math.cos(i / 9), deltaY: 7.7 * Math.sin(i / 9) }));
		await new Promise(requestAnimationFrame);
	}
	return (performance.now() - began) / 120;
})()`

func TestAPannedBoardLooksAsIfItWerePaintedAfresh(t *testing.T) {
	t.Parallel()
	b := openLargeBoard(t)
	b.until("painted.getContext('2d').getImageData(painted.width / 2, painted.height / 2, 1, 1).data[3] > 0")
	evaluate[float64](b, panInCircles)
	evaluate[string](b, "window.panned = painted.toDataURL()")
	for _, key := range []string{"i", "i"} { // hiding a layer and showing it again paints everything
		b.keys(key)
	}
	b.until("painted.toDataURL() === panned")
}

func BenchmarkPanning(t *testing.B) {
	b := openLargeBoard(t)
	total := 0.0
	for t.Loop() {
		total += evaluate[float64](b, panInCircles)
	}
	t.ReportMetric(total/float64(t.N), "ms/frame")
}
