// Package bot plays the other side. It is a client like any other, and knows only what it is sent.
package bot

import (
	"context"
	"slices"
	"time"

	"example.com/raid/game"
	"example.com/raid/player"
	"github.com/latchkey/latchkey/world"
)

const (
	pause = 30 // ticks between its requests, which keeps it within their rate limits
	heavy = 45 // the scrap that it takes home
)

type bot struct {
	*player.Player
	patience int // the ticks that it leaves a base alone

	tick, actAt, raidAt int
	raid                []game.Cell // what it has yet to look into
	next                game.Cell   // whose centre it is walking to
}

// Run gathers scrap, and raids a base once it has stood for a while, until ctx ends.
func Run(ctx context.Context, address string, patience time.Duration) error {
	p, err := player.Join(address, game.Bot)
	if err != nil {
		return err
	}
	defer p.Close()
	b := bot{Player: p, patience: int(patience * game.TickRate / time.Second)}
	for clock := time.Tick(time.Second / game.TickRate); ctx.Err() == nil && err == nil; <-clock {
		if p.Step(); p.Playing() {
			b.tick++
			err = b.play(p.Objects())
		}
	}
	return err
}

func (b *bot) play(objects []world.ObjectState) error {
	at := b.View.Me().At
	here := game.CellAt(at)
	if at != b.next.Centre() && adjoins(here, b.next) && b.obstacle(at, b.next).ID == 0 {
		return b.Walk(b.next.Centre().Sub(at))
	}
	goal, act := b.choose(here, objects)
	next, found := b.route(here, goal)
	b.next = here
	switch door := b.obstacle(here.Centre(), next); {
	case !found || here == goal:
		b.raid = slices.DeleteFunc(b.raid, func(c game.Cell) bool { return c == goal })
	case door.ID == 0:
		b.next, act = next, nil
	case b.Can(player.Toggle(door)) == world.Allowed:
		act = func() error { return b.Ask(player.Toggle(door)) }
	default:
		act = func() error { return b.Hit(door.ID) }
	}
	if err := b.Walk(b.next.Centre().Sub(at)); err != nil || act == nil || b.tick < b.actAt {
		return err
	}
	b.actAt = b.tick + pause
	return act()
}

// choose returns where to go, and what to do there.
func (b *bot) choose(here game.Cell, objects []world.ObjectState) (game.Cell, func() error) {
	nearest := func(wanted func(world.ObjectState) bool) (best world.ObjectState) {
		for _, o := range objects {
			if wanted(o) && (best.ID == 0 || distance(here, game.CellAt(o.At)) < distance(here, game.CellAt(best.At))) {
				best = o
			}
		}
		return best
	}
	carry := func(o world.ObjectState, stash bool) (game.Cell, func() error) {
		return game.CellAt(o.At), func() error { return b.Carry(o.ID, stash) }
	}
	b.plan(nearest(func(o world.ObjectState) bool { return o.Kind == world.Door && !b.Owns(o) }))
	loot := nearest(func(o world.ObjectState) bool { return o.Kind == world.Storage && !b.Owns(o) && b.Scrap(o.ID) > 0 })
	chest := nearest(func(o world.ObjectState) bool { return o.Kind == world.Storage && b.Owns(o) })
	pile := nearest(func(o world.ObjectState) bool { return o.Kind == world.Fixture && b.Scrap(o.ID) > 0 })
	switch laden := b.Scrap(b.View.Self()) >= heavy; {
	case loot.ID != 0:
		return carry(loot, false)
	case len(b.raid) > 0:
		return b.raid[0], nil
	case laden && chest.ID != 0:
		return carry(chest, true)
	case !laden && pile.ID != 0:
		return carry(pile, false)
	}
	return game.Home(game.Bot), nil
}

// plan starts a raid on a door that has stood long enough, by way of the cells on both its sides.
func (b *bot) plan(door world.ObjectState) {
	switch {
	case len(b.raid) > 0:
	case door.ID == 0 || b.raidAt == 0:
		b.raidAt = b.tick + b.patience
	case b.tick >= b.raidAt:
		off := world.Meters(0.5, 0, 0.5)
		b.raid, b.raidAt = []game.Cell{game.CellAt(door.At.Add(off)), game.CellAt(door.At.Sub(off))}, 0
	}
}

// obstacle returns what stands between a point and the centre of a cell, if anything does.
func (b *bot) obstacle(from world.Vec, to game.Cell) world.ObjectState {
	hit, _ := b.View.CanMove(world.Actor{At: from}, to.Centre()) // both are on the island
	o, _ := b.View.Object(hit.Object)
	return o
}

// route returns the first step of the shortest way to a cell, which may lead through closed doors.
func (b *bot) route(from, goal game.Cell) (game.Cell, bool) {
	toward := map[game.Cell]game.Cell{goal: goal}
	for queue := []game.Cell{goal}; len(queue) > 0 && len(toward) < game.Columns*game.Rows*2; queue = queue[1:] {
		if queue[0] == from {
			return toward[from], true
		}
		for side := game.South; side <= game.West; side++ {
			next := queue[0].Beside(side)
			if _, seen := toward[next]; seen {
				continue
			}
			if o := b.obstacle(queue[0].Centre(), next); o.ID == 0 || o.Kind == world.Door && !o.Open {
				toward[next], queue = queue[0], append(queue, next)
			}
		}
	}
	return from, false
}

func adjoins(a, b game.Cell) bool { return distance(a, b) <= 1 }

func distance(a, b game.Cell) int {
	return max(a.Column-b.Column, b.Column-a.Column) + max(a.Row-b.Row, b.Row-a.Row)
}
