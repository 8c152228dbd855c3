package ui

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"example.com/raid/game"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
)

const (
	night  rgb = 0x10151c
	grass  rgb = 0x3f5a45
	lines  rgb = 0x48654e
	shade  rgb = 0x27362d
	stone  rgb = 0x8a9199
	ink    rgb = 0xe8edf2
	faint  rgb = 0x9aa7b4
	mine   rgb = 0x6db8ff
	theirs rgb = 0xff8a6b
	gold   rgb = 0xffd35c
	wood   rgb = 0xa9743f
	green  rgb = 0x7fe08a
)

// Draw implements [ebiten.Game].
func (w *window) Draw(screen *ebiten.Image) {
	p := pen{screen, w.font, w.white}
	if !w.Playing() {
		screen.Fill(night)
		status := "Joining"
		if err := w.Err(); err != nil {
			status = either(errors.Is(err, client.ErrRefused), "Disconnected: ", "Waiting for the server: ") + err.Error()
		}
		p.label(status, point{width / 2, height / 2}, 16, ink)
		return
	}
	fraction := min(1, time.Since(w.stepped).Seconds()*game.TickRate)
	eye, _, _ := w.View.Pose(w.View.Self(), fraction)
	w.drawGround(p, onScreen(eye))
	objects := w.Objects()
	for _, o := range objects {
		w.drawObject(p, o, fraction)
	}
	for _, id := range w.View.AppendActors(nil) {
		w.drawActor(p, id, fraction)
	}
	for _, o := range objects {
		w.drawCaption(p, o)
	}
	w.drawPrompts(p)
	w.drawBars(p)
}

// drawGround shades what the solids hide, which is where the server keeps chests and players secret.
func (w *window) drawGround(p pen, eye point) {
	p.Fill(grass)
	for i := range max(game.Columns, game.Rows) {
		corner := onScreen(world.Vec{X: world.Length(i) * game.CellSize, Z: world.Length(i) * game.CellSize})
		p.rect(point{corner.x, 0}, 1, height, lines)
		p.rect(point{0, corner.y}, width, 1, lines)
	}
	away := func(from point) point { return point{from.x + (from.x-eye.x)*200, from.y + (from.y-eye.y)*200} }
	solids, _ := w.View.AppendSolids(nil, world.Vec{}, game.Cell{Column: game.Columns, Row: game.Rows}.Centre()) // both are on the map
	for _, s := range solids {
		corners := outline(onScreen(s.At), s.Yaw.Degrees(), s.Size)
		for i, a := range corners {
			b := corners[(i+1)%4]
			p.quad([...]point{a, b, away(b), away(a)}, shade)
		}
	}
}

func (w *window) drawObject(p pen, o world.ObjectState, fraction float64) {
	at, degrees, side := onScreen(o.At), o.Yaw.Degrees(), either(w.Owns(o), mine, theirs)
	switch o.Kind {
	case world.Wall:
		p.quad(outline(at, degrees, o.Size), either(o.Size.Z >= game.CellSize, stone, side))
	case world.Door:
		half, swung := o.Size.X.Meters()/2, degrees-90*w.View.Progress(o.ID, fraction)
		hinge := at.offset(degrees, 0.1-half, 0)
		p.quad(outline(hinge.offset(swung, half-0.1, 0), swung, o.Size.Add(world.Meters(0, 0, 0.06))), gold)
		p.disc(hinge, 5, side)
	case world.Storage:
		p.quad(outline(at, degrees, o.Size.Add(world.Meters(0.15, 0, 0.15))), side)
		p.quad(outline(at, degrees, o.Size), wood)
	case world.Sign:
		p.rect(point{at.x - 2, at.y}, 4, 12, wood)
		p.quad(outline(at, degrees, o.Size.Add(world.Meters(0, 0, 0.25))), wood)
	case world.Fixture:
		colour := either(w.Scrap(o.ID) > 0, gold, stone)
		for _, lump := range []point{{-6, 4}, {6, 4}, {0, -5}} {
			p.quad(outline(point{at.x + lump.x, at.y + lump.y}, 45, world.Meters(0.3, 0, 0.3)), colour)
		}
	}
}

func (w *window) drawCaption(p pen, o world.ObjectState) {
	switch at := onScreen(o.At); {
	case o.Kind == world.Door && w.Health(o.ID) < game.FullHealth:
		p.rect(point{at.x - 22, at.y - 14}, 44, 7, night)
		p.rect(point{at.x - 21, at.y - 13}, 42*float32(w.Health(o.ID))/game.FullHealth, 5, green)
	case o.Kind == world.Storage:
		p.write(fmt.Sprint(w.Scrap(o.ID)), at, 12, text.AlignCenter, ink)
	case o.Kind == world.Sign && o.Text != "":
		var plain strings.Builder
		for _, span := range w.View.Spans(o.Text) {
			plain.WriteString(span.Text)
		}
		p.label(plain.String(), point{at.x, at.y + 24}, 12, ink)
	}
}

func (w *window) drawActor(p pen, id world.ID, fraction float64) {
	a, _ := w.View.Actor(id)
	place, _, _ := w.View.Pose(id, fraction)
	at, name, colour := onScreen(place), nameOf(a.Player), green
	if id == w.View.Self() {
		name, colour = "You", mine
	} else if a.Player == game.Bot {
		colour = theirs
	}
	p.disc(at, float32(a.Radius.Meters()*perMeter), night)
	p.disc(at, float32(a.Radius.Meters()*perMeter)-2, colour)
	p.write(name, point{at.x, at.y - 19}, 12, text.AlignCenter, ink)
}

func (w *window) drawPrompts(p pen) {
	if w.typing != nil {
		p.label(fmt.Sprintf("%s: %s_     Enter to finish, Esc to cancel", w.typing.label, string(w.typing.line)), point{width / 2, topBar + 40}, 18, gold)
		return
	}
	if w.piece != 0 {
		piece, request := w.site()
		at, colour := onScreen(request.At), green
		if reason := w.Can(request); reason != world.Allowed {
			colour = faint
			p.label(w.explain(reason), point{at.x, at.y - 42}, 13, ink)
		}
		p.quad(outline(at, request.Yaw.Degrees(), piece.Object.Size), colour)
		return
	}
	if o, offers := w.offers(); len(offers) > 0 {
		var parts []string
		for _, offer := range offers {
			parts = append(parts, fmt.Sprintf("[%v] %s", offer.key, offer.label))
		}
		at := onScreen(o.At)
		p.label(strings.Join(parts, "   "), point{at.x, max(topBar+12, at.y-46)}, 14, gold)
	}
}

func (w *window) drawBars(p pen) {
	p.rect(point{}, width, topBar, night)
	p.rect(point{0, height - bottomBar}, width, bottomBar, night)
	p.write(fmt.Sprint("Scrap ", w.Scrap(w.View.Self())), point{margin, topBar / 2}, 20, text.AlignStart, gold)
	p.write(fmt.Sprint(nameOf(w.Player.Player()), ", ping ", w.View.RoundTrip().Milliseconds(), " ms"), point{width - margin, topBar / 2}, 14, text.AlignEnd, faint)
	notice, colour := "Wall in a chest, stash your scrap, and raid the others", faint
	if time.Since(w.noticed) < 3*time.Second {
		notice, colour = w.notice, theirs
	}
	p.write(notice, point{width / 2, topBar / 2}, 16, text.AlignCenter, colour)

	at := point{margin, height - bottomBar + 20}
	at.x += p.write("Build:   ", at, 15, text.AlignStart, faint)
	for i, piece := range game.Pieces() {
		colour := either(w.piece == i+1, green, ink)
		at.x += p.write(fmt.Sprintf("[%d] %s, %d scrap      ", i+1, piece.Name, piece.Cost), at, 15, text.AlignStart, colour)
	}
	p.write("click to place, right-click to dismantle, [Esc] to stop", at, 15, text.AlignStart, faint)
	p.write("[W A S D] walk      [E] open, take, write      [Q] stash      [F] hit a door      [C] set or enter a code      [G] let a friend in",
		point{margin, height - 20}, 15, text.AlignStart, ink)
}
