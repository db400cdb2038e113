package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"
)

const mostCells = 1 << 22

// gids returns the tile in each cell, row by row.
func (d data) gids(c chunk) (gids []uint32, err error) {
	if min(c.Width, c.Height) < 0 || max(c.Width, c.Height) > mostCells || int64(c.Width)*int64(c.Height) > mostCells {
		return nil, fmt.Errorf("it has %d by %d cells, and the limit is %d in all", c.Width, c.Height, mostCells)
	}
	switch {
	case c.Width*c.Height == 0 && d.Encoding == "base64":
	case d.Encoding == "base64":
		gids, err = d.decode(c)
	case c.JSON != nil:
		err = json.Unmarshal(c.JSON, &gids)
	case d.Encoding == "csv":
		err = json.Unmarshal([]byte("["+c.Text+"]"), &gids)
	case d.Encoding == "":
		for _, cell := range c.Tiles {
			gids = append(gids, cell.GID)
		}
	default:
		return nil, fmt.Errorf("its encoding, %.20q, is none that Tiled writes", d.Encoding)
	}
	if err != nil {
		return nil, fmt.Errorf("its cells are damaged: %w", err)
	}
	if len(gids) != c.Width*c.Height {
		return nil, fmt.Errorf("it has %d cells, and its size is %d by %d", len(gids), c.Width, c.Height)
	}
	return gids, nil
}

func (d data) decode(c chunk) ([]uint32, error) {
	text := c.Text
	if c.JSON != nil {
		if err := json.Unmarshal(c.JSON, &text); err != nil {
			return nil, err
		}
	}
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	in, err := d.unpacker(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	defer in.Close()
	plain, err := io.ReadAll(io.LimitReader(in, 4*int64(c.Width*c.Height+1)))
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(plain)/4)
	_, err = binary.Decode(plain, binary.LittleEndian, gids)
	return gids, err
}

func (d data) unpacker(packed io.Reader) (io.ReadCloser, error) {
	switch d.Compression {
	case "":
		return io.NopCloser(packed), nil
	case "zlib":
		return zlib.NewReader(packed)
	case "gzip":
		return gzip.NewReader(packed)
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(1<<26))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("there is no compression %.20q", d.Compression)
}
