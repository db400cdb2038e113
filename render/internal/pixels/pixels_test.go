package pixels_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/render/internal/pixels"
)

var red = color.NRGBA{208, 32, 32, 255}

// pngWith returns a PNG of a red pixel to the left of a clear one, with one more chunk.
func pngWith(name, content string) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	picture.Set(0, 0, red)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(content))), name+content...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	const afterHeader = 33
	return slices.Insert(file.Bytes(), afterHeader, chunk...)
}

// swappingProfile returns a compressed colour profile that is sRGB with its red and green exchanged.
func swappingProfile() string {
	numbers := func(values ...float64) (data []byte) {
		for _, value := range values {
			data = binary.BigEndian.AppendUint32(data, uint32(value*65536))
		}
		return data
	}
	xyz := func(values ...float64) []byte { return append([]byte("XYZ \x00\x00\x00\x00"), numbers(values...)...) }
	curve := append([]byte("para\x00\x00\x00\x00\x00\x03\x00\x00"), numbers(2.4, .9479, .0521, .0774, .04045)...)
	tags := map[string][]byte{
		"gXYZ": xyz(.4361, .2225, .0139), "rXYZ": xyz(.3851, .7169, .0971), "bXYZ": xyz(.1431, .0606, .7141),
		"wtpt": xyz(.9642, 1, .8249), "rTRC": curve, "gTRC": curve, "bTRC": curve,
	}
	head := make([]byte, 128)
	copy(head[8:], "\x04\x00\x00\x00mntrRGB XYZ ")
	copy(head[36:], "acsp")
	copy(head[68:], numbers(.9642, 1, .8249))
	head = binary.BigEndian.AppendUint32(head, uint32(len(tags)))
	var body []byte
	for name, content := range tags {
		head = binary.BigEndian.AppendUint32(append(head, name...), uint32(132+12*len(tags)+len(body)))
		head = binary.BigEndian.AppendUint32(head, uint32(len(content)))
		body = append(body, content...)
	}
	binary.BigEndian.PutUint32(head, uint32(len(head)+len(body)))
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(append(head, body...))
	_ = writer.Close()
	return packed.String()
}

func TestPicturesAreDecodedAsABrowserShowsThem(t *testing.T) {
	lossy, _ := base64.StdEncoding.DecodeString( // Go can't encode WebP
		"UklGRj4AAABXRUJQVlA4IDIAAADQAQCdASoIAAgAAMASJaACdLoB+AADsAD++F9//1OPycfk4/r7f/vAX92F/uwv/3d4AA==")
	var cropped bytes.Buffer
	frame := image.NewPaletted(image.Rect(2, 3, 3, 4), color.Palette{red})
	_ = gif.EncodeAll(&cropped, &gif.GIF{Image: []*image.Paletted{frame}, Delay: []int{0},
		Config: image.Config{Width: 6, Height: 8}})
	const turnedLeft = "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x08\x00\x00\x00\x00\x00\x00"

	for name, c := range map[string]struct {
		file     []byte
		size, at image.Point
		want     color.NRGBA
	}{
		"lossy WebP":      {lossy, image.Pt(8, 8), image.Pt(4, 4), red},
		"cropped GIF":     {cropped.Bytes(), image.Pt(6, 8), image.Pt(2, 3), red},
		"turned PNG":      {pngWith("eXIf", turnedLeft), image.Pt(1, 2), image.Pt(0, 1), red},
		"damaged profile": {pngWith("iCCP", "x\x00\x00junk"), image.Pt(2, 1), image.Pt(0, 0), red},
		"profile": {pngWith("iCCP", "x\x00\x00"+swappingProfile()), image.Pt(2, 1), image.Pt(0, 0),
			color.NRGBA{32, 208, 32, 255}},
	} {
		picture, err := pixels.Decode(c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := color.NRGBAModel.Convert(picture.At(c.at.X, c.at.Y)).(color.NRGBA)
		off := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		isNear := max(off(got.R, c.want.R), off(got.G, c.want.G), off(got.B, c.want.B), off(got.A, c.want.A)) <= 3
		if picture.Bounds().Size() != c.size || !isNear {
			t.Errorf("%s is %v, with %v", name, picture.Bounds(), got)
		}
	}
}
