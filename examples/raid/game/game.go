// Package game is the rules of the raid, which the server runs, and the types that its clients share.
package game

import (
	"errors"
	"time"

	"github.com/latchkey/latchkey/world"
)

// Health is a component of doors. One with no points left breaks.
type Health struct{ Points int32 }

// Scrap is the loot, in a pile, in a chest or on a player.
type Scrap struct{ Amount int32 }

// Hit is a request to strike a door.
type Hit struct{}

// Carry is a request to take all the scrap from a pile or a chest, or to stash all of one's own there.
type Carry struct{ Stash bool }

// The names by which clients know those.
const (
	HealthName = "health"
	ScrapName  = "scrap"
	HitName    = "hit"
	CarryName  = "carry"
)

// The numbers of the game.
const (
	TickRate      = 50
	Speed         = 5 * world.Meter // a second
	FullHealth    = 100
	StartingScrap = 100
	pileScrap     = 15
	damage        = 10
)

// Piece is something that players build.
type Piece struct {
	Name   string
	Cost   int32
	Object world.Object
}

// Pieces returns all that players can build. A wall overlaps the next at a corner, and a door fits between two.
func Pieces() []Piece {
	return []Piece{
		{"wall", 5, world.Object{Kind: world.Wall, Size: world.Meters(2.2, 2.5, 0.2)}},
		{"door", 15, world.Object{Kind: world.Door, Size: world.Meters(1.8, 2.5, 0.2), Locked: true, CloseAfter: 3 * time.Second}},
		{"chest", 10, world.Object{Kind: world.Storage, Size: world.Meters(0.9, 0.6, 0.6)}},
		{"sign", 2, world.Object{Kind: world.Sign, Size: world.Meters(0.7, 1, 0.15), Locked: true}},
	}
}

// rules are the game's parts in one world.
type rules struct {
	*world.World
	health  *world.Component[Health]
	scrap   *world.Component[Scrap]
	nothing world.Reason
	pieces  map[string]Piece
}

// SetUp gives a world, new or restored, the game's code. It returns what a new player starts with.
func SetUp(w *world.World) (kit []world.Value, err error) {
	r, err := setUp(w)
	if err != nil {
		return nil, err
	}
	return []world.Value{r.scrap.Value(Scrap{StartingScrap})}, nil
}

func setUp(w *world.World) (*rules, error) {
	r := &rules{World: w, pieces: map[string]Piece{}}
	var errs [5]error
	r.health, errs[0] = world.Register[Health](w, HealthName, world.VisibleToAll)
	r.scrap, errs[1] = world.Register[Scrap](w, ScrapName, world.VisibleToPassers) // on a player, only to them
	r.nothing, errs[2] = w.NewReason("no_scrap")
	_, errs[3] = world.Handle(w, HitName, world.Admission{Interval: 500 * time.Millisecond}, r.hit)
	_, errs[4] = world.Handle(w, CarryName, world.Admission{Interval: 250 * time.Millisecond, Lock: true}, r.carry)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	var blueprints []world.Blueprint
	for _, piece := range Pieces() {
		switch piece.Object.Kind {
		case world.Door:
			piece.Object.With = []world.Value{r.health.Value(Health{FullHealth})}
		case world.Storage:
			piece.Object.With = []world.Value{r.scrap.Value(Scrap{})}
		}
		r.pieces[piece.Name] = piece
		blueprints = append(blueprints, world.Blueprint{Name: piece.Name, Object: piece.Object})
	}
	w.SetHooks(world.Hooks{Allow: r.allow})
	return r, errors.Join(
		w.SetBlueprints(blueprints...),
		w.AddSystem(world.System{Name: "repair", Stage: world.AfterRequests, Run: r.repair}),
		w.AddSystem(world.System{Name: "regrow", Stage: world.AfterRequests, Run: r.regrow}),
	)
}

// allow judges the library's requests, all of which a modified client can make, though the window offers only some.
func (r *rules) allow(a world.Attempt) bool {
	switch a.Action {
	case world.ActionSetLock: // a chest cannot be broken, so a locked one could never be raided
		return false
	case world.ActionDismantle:
		held, _ := r.scrap.Get(a.Target)
		return held.Amount == 0
	case world.ActionBuildBlueprint: // above or below the ground, a chest would be out of reach
		return a.At.Y == 0 && r.charge(a)
	}
	return true
}

// charge takes the price of a build, which nothing can refuse after this.
func (r *rules) charge(a world.Attempt) bool {
	purse, _ := r.scrap.Get(a.Actor)
	purse.Amount -= r.pieces[a.Name].Cost
	return purse.Amount >= 0 && (a.DryRun || r.scrap.Set(a.Actor, purse) == nil)
}

func (r *rules) hit(_, door world.ID, _ Hit) world.Reason {
	h, breakable := r.health.Get(door)
	if !breakable {
		return world.ReasonWrongKind
	}
	if h.Points -= damage; h.Points <= 0 {
		must(r.Remove(door))
	} else {
		must(r.health.Set(door, h), r.After(door, "repair", 10*time.Second))
	}
	return world.Allowed
}

func (r *rules) repair(due []world.ID, _ []world.Event) {
	for _, door := range due {
		h, _ := r.health.Get(door)
		if h.Points = min(FullHealth, h.Points+damage); h.Points < FullHealth {
			must(r.After(door, "repair", time.Second))
		}
		must(r.health.Set(door, h))
	}
}

func (r *rules) carry(actor, target world.ID, c Carry) world.Reason {
	o, _ := r.Object(target)
	if o.Kind != world.Storage && (o.Kind != world.Fixture || c.Stash) {
		return world.ReasonWrongKind
	}
	from, to := target, actor
	if c.Stash {
		from, to = actor, target
	}
	moved, _ := r.scrap.Get(from)
	held, _ := r.scrap.Get(to)
	if moved.Amount == 0 {
		return r.nothing
	}
	must(r.scrap.Set(from, Scrap{}), r.scrap.Set(to, Scrap{held.Amount + moved.Amount}))
	if o.Kind == world.Fixture {
		must(r.After(target, "regrow", 20*time.Second))
	}
	return world.Allowed
}

func (r *rules) regrow(due []world.ID, _ []world.Event) {
	for _, pile := range due {
		must(r.scrap.Set(pile, Scrap{pileScrap}))
	}
}

// must is for commands that only a bug could make fail. The node then starts the world again from its log.
func must(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		panic(err)
	}
}
