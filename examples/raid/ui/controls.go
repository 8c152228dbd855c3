package ui

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/raid/game"
	"example.com/raid/player"
	"github.com/latchkey/latchkey/world"
)

// heading is a long step the way that the keys point, which the speed limit cuts down.
func heading() (step world.Vec) {
	push := func(a, b ebiten.Key) world.Length {
		if ebiten.IsKeyPressed(a) || ebiten.IsKeyPressed(b) {
			return world.Meter
		}
		return 0
	}
	return world.Vec{
		X: push(ebiten.KeyD, ebiten.KeyRight) - push(ebiten.KeyA, ebiten.KeyLeft),
		Z: push(ebiten.KeyS, ebiten.KeyDown) - push(ebiten.KeyW, ebiten.KeyUp),
	}
}

// offer is something that a key would do now.
type offer struct {
	key   ebiten.Key
	label string
	do    func() error
}

// offers lists what the player can do with the nearest thing that they can reach and see.
func (w *window) offers() (o world.ObjectState, offers []offer) {
	id, _ := w.View.NearestFor(w.View.Me())
	o, _ = w.View.Object(id)
	add := func(key ebiten.Key, label string, do func() error) { offers = append(offers, offer{key, label, do}) }
	ask := func(key ebiten.Key, label string, request world.Request) {
		if request.Target = id; w.Can(request) == world.Allowed {
			add(key, label, func() error { return w.Ask(request) })
		}
	}
	typed := func(key ebiten.Key, label string, request func(string) world.Request) {
		if w.Can(request("0")) == world.Allowed {
			add(key, label, func() error {
				w.typing = &prompt{label: label, request: request}
				return nil
			})
		}
	}
	switch o.Kind {
	case world.Door:
		ask(ebiten.KeyE, either(o.Open, "close", "open"), player.Toggle(o))
		if !w.Owns(o) {
			add(ebiten.KeyF, "hit", func() error { return w.Hit(id) })
			typed(ebiten.KeyC, "enter the code", func(code string) world.Request {
				return world.Request{Action: world.ActionEnterCode, Target: id, Code: code}
			})
		}
		typed(ebiten.KeyC, "set a code", func(code string) world.Request {
			return world.Request{Action: world.ActionChangeCode, Target: id, NewCode: code}
		})
		if friend := w.nearestPlayer(); slices.Contains(w.View.AppendGuests(nil, id), friend) {
			ask(ebiten.KeyG, "shut "+nameOf(friend)+" out", world.Request{Action: world.ActionRevoke, Player: friend})
		} else if friend != 0 {
			ask(ebiten.KeyG, "let "+nameOf(friend)+" in", world.Request{Action: world.ActionGrant, Player: friend})
		}
	case world.Sign:
		typed(ebiten.KeyE, "write", func(text string) world.Request {
			return world.Request{Action: world.ActionWrite, Target: id, Text: text}
		})
	case world.Storage:
		add(ebiten.KeyE, "take", func() error { return w.Carry(id, false) })
		add(ebiten.KeyQ, "stash", func() error { return w.Carry(id, true) })
	case world.Fixture:
		add(ebiten.KeyE, "gather", func() error { return w.Carry(id, false) })
	}
	return o, offers
}

// nearestPlayer returns whoever else is within 6 m, or zero.
func (w *window) nearestPlayer() (nearest world.PlayerID) {
	me, least := w.View.Me(), 6.0
	for _, id := range w.View.AppendActors(nil) {
		if a, _ := w.View.Actor(id); id != w.View.Self() && apart(a.At, me.At) < least {
			nearest, least = a.Player, apart(a.At, me.At)
		}
	}
	return nearest
}

func apart(a, b world.Vec) float64 { return math.Hypot((a.X - b.X).Meters(), (a.Z - b.Z).Meters()) }

func (w *window) act() error {
	for i := range game.Pieces() {
		if key := ebiten.Key1 + ebiten.Key(i); inpututil.IsKeyJustPressed(key) {
			w.piece = either(w.piece == i+1, 0, i+1)
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		w.piece = 0
	}
	if w.piece != 0 && inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		_, request := w.site()
		return w.Ask(request)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight) {
		return w.dismantle()
	}
	_, offers := w.offers()
	for _, o := range offers {
		// Holding a key does it again, a little slower than a door can be hit.
		if held := inpututil.KeyPressDuration(o.key); held == 1 || o.key == ebiten.KeyF && held%28 == 1 {
			return o.do()
		}
	}
	return nil
}

// site returns the build that a click would ask for: a wall or a door on the nearest edge, and the rest in the cell.
func (w *window) site() (game.Piece, world.Request) {
	piece, at := game.Pieces()[w.piece-1], pointer()
	cell := game.CellAt(at)
	request := world.Request{Action: world.ActionBuildBlueprint, Name: piece.Name, At: cell.Centre()}
	if kind := piece.Object.Kind; kind == world.Wall || kind == world.Door {
		for side := game.South; side <= game.West; side++ {
			if edge, yaw := cell.Edge(side); side == game.South || apart(edge, at) < apart(request.At, at) {
				request.At, request.Yaw = edge, yaw
			}
		}
	}
	return piece, request
}

func (w *window) dismantle() error {
	at, least, target := pointer(), 1.0, world.ID(0)
	for _, o := range w.Objects() {
		if w.Owns(o) && apart(o.At, at) < least {
			target, least = o.ID, apart(o.At, at)
		}
	}
	if w.Scrap(target) > 0 {
		w.say("Empty the chest first")
	} else if target != 0 {
		return w.Ask(world.Request{Action: world.ActionDismantle, Target: target})
	}
	return nil
}

// prompt is a line being typed, and the request that it will make.
type prompt struct {
	label   string
	line    []rune
	request func(line string) world.Request
}

func (w *window) typeOn() error {
	const longest = 32
	p := w.typing
	p.line = ebiten.AppendInputChars(p.line)
	p.line = p.line[:min(len(p.line), longest)]
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyBackspace):
		p.line = p.line[:max(0, len(p.line)-1)]
	case inpututil.IsKeyJustPressed(ebiten.KeyEscape):
		w.typing = nil
	case inpututil.IsKeyJustPressed(ebiten.KeyEnter):
		w.typing = nil
		return w.Ask(p.request(string(p.line)))
	}
	return nil
}
