package ui

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"example.com/raid/game"
	"github.com/latchkey/latchkey/world"
)

// The screen, in pixels: the island between two bars.
const (
	perMeter  = 27
	margin    = 12
	topBar    = 44
	bottomBar = 64
	width     = game.Columns*2*perMeter + 2*margin
	height    = game.Rows*2*perMeter + 2*margin + topBar + bottomBar
)

type point struct{ x, y float32 }

func onScreen(at world.Vec) point {
	return point{float32(margin + at.X.Meters()*perMeter), float32(topBar + margin + at.Z.Meters()*perMeter)}
}

// pointer returns the place on the island that is under the mouse.
func pointer() world.Vec {
	x, y := ebiten.CursorPosition()
	return world.Meters(float64(x-margin)/perMeter, 0, float64(y-topBar-margin)/perMeter)
}

// offset returns the point so many metres along the X and Z of a frame that is turned by so many degrees.
func (p point) offset(degrees, x, z float64) point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return point{p.x + float32((x*cos+z*sin)*perMeter), p.y + float32((z*cos-x*sin)*perMeter)}
}

// outline returns the corners of a box on the ground.
func outline(centre point, degrees float64, size world.Vec) [4]point {
	x, z := size.X.Meters()/2, size.Z.Meters()/2
	return [...]point{centre.offset(degrees, -x, -z), centre.offset(degrees, x, -z), centre.offset(degrees, x, z), centre.offset(degrees, -x, z)}
}

// rgb is a colour as 0xRRGGBB.
type rgb uint32

// RGBA implements [color.Color].
func (c rgb) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 255}.RGBA()
}

type pen struct {
	*ebiten.Image
	font  *text.GoTextFaceSource
	white *ebiten.Image // one pixel
}

func (p pen) quad(corners [4]point, c rgb) {
	var vertices [4]ebiten.Vertex
	for i, corner := range corners {
		vertices[i] = ebiten.Vertex{
			DstX: corner.x, DstY: corner.y, SrcX: 0.5, SrcY: 0.5,
			ColorR: float32(uint8(c>>16)) / 255, ColorG: float32(uint8(c>>8)) / 255, ColorB: float32(uint8(c)) / 255, ColorA: 1,
		}
	}
	p.DrawTriangles(vertices[:], []uint16{0, 1, 2, 0, 2, 3}, p.white, nil)
}

func (p pen) rect(at point, width, height float32, c rgb) {
	p.quad([...]point{at, {at.x + width, at.y}, {at.x + width, at.y + height}, {at.x, at.y + height}}, c)
}

func (p pen) disc(centre point, radius float32, c rgb) {
	vector.FillCircle(p.Image, centre.x, centre.y, radius, c, true)
}

// write draws a line of text, centred on its height, and returns its width.
func (p pen) write(line string, at point, size float64, align text.Align, c rgb) float32 {
	face, options := &text.GoTextFace{Source: p.font, Size: size}, &text.DrawOptions{}
	options.PrimaryAlign, options.SecondaryAlign = align, text.AlignCenter
	options.GeoM.Translate(math.Round(float64(at.x)), math.Round(float64(at.y)))
	options.ColorScale.ScaleWithColor(c)
	text.Draw(p.Image, line, face, options)
	return p.widthOf(line, size)
}

func (p pen) widthOf(line string, size float64) float32 {
	advance, _ := text.Measure(line, &text.GoTextFace{Source: p.font, Size: size}, 0)
	return float32(advance)
}

// label is text centred on a dark plate, and kept on the screen.
func (p pen) label(line string, at point, size float64, c rgb) {
	half := p.widthOf(line, size)/2 + 6
	at.x = max(half, min(width-half, at.x))
	p.rect(point{at.x - half, at.y - float32(size)*0.8}, 2*half, float32(size)*1.6, night)
	p.write(line, at, size, text.AlignCenter, c)
}
