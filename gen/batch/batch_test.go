package batch_test

import (
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/gen/batch"
)

func TestResultsKeepTheirOrder(t *testing.T) {
	got := slices.Collect(batch.Map(0, batch.Count(100), func(i int) int {
		time.Sleep(time.Duration(i%3) * 100 * time.Microsecond)
		return i
	}))
	if !slices.Equal(got, slices.Collect(batch.Count(100))) {
		t.Errorf("got %v", got)
	}
}

func TestStoppingLeavesTheRestUndone(t *testing.T) {
	var worked atomic.Int64
	for range batch.Map(2, batch.Count(1_000_000), func(int) int64 { return worked.Add(1) }) {
		break
	}
	if worked.Load() > 100 {
		t.Errorf("%d items were worked on", worked.Load())
	}
}
