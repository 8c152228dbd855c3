package markup

import (
	"image/color"
	"strconv"
	"strings"
)

const hexDigits = "0123456789abcdefABCDEF"

// defaultMark is TextMeshPro's highlight.
func defaultMark() color.NRGBA { return color.NRGBA{R: 255, G: 255, A: 64} }

// parseColor reads a hexadecimal colour or one of Unity's names.
func parseColor(text string) (color.NRGBA, bool) {
	if named, ok := namedColor(text); ok {
		return named, true
	}
	return parseHexColor(text)
}

func namedColor(text string) (color.NRGBA, bool) {
	for _, named := range [...]struct{ name, hex string }{
		{"aqua", "#00ffff"}, {"black", "#000000"}, {"blue", "#0000ff"}, {"brown", "#a52a2a"},
		{"cyan", "#00ffff"}, {"darkblue", "#0000a0"}, {"fuchsia", "#ff00ff"}, {"green", "#00ff00"},
		{"grey", "#808080"}, {"lightblue", "#add8e6"}, {"lime", "#00ff00"}, {"magenta", "#ff00ff"},
		{"maroon", "#800000"}, {"navy", "#000080"}, {"olive", "#808000"}, {"orange", "#ff8000"},
		{"purple", "#a020f0"}, {"red", "#ff0000"}, {"silver", "#c0c0c0"}, {"teal", "#008080"},
		{"white", "#ffffff"}, {"yellow", "#ffeb04"},
	} {
		if equalFold(text, named.name) {
			return parseHexColor(named.hex)
		}
	}
	return color.NRGBA{}, false
}

// parseHexColor reads #RGB, #RGBA, #RRGGBB or #RRGGBBAA.
func parseHexColor(text string) (color.NRGBA, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	width, scale := 2, uint64(1)
	switch len(digits) {
	case 3, 4:
		width, scale = 1, 0x11
	case 6, 8:
	default:
		ok = false
	}
	channels := [4]uint8{3: 255}
	for i := 0; ok && digits != ""; i++ {
		channel, err := strconv.ParseUint(digits[:width], 16, 8)
		channels[i], digits, ok = uint8(channel*scale), digits[width:], err == nil
	}
	return color.NRGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, ok
}
