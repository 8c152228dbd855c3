package plan

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// What a square door may find to one side. It spans the axis whose sides add up
// to more, so a wall and the other half of a double door beat a wall alone.
const (
	wallNearby = 1 + iota
	doorBeside
	wallBeside
)

const (
	columnWidth = 16 * world.Meter
	// These bound the work on a map that piles doors and walls on one spot.
	freeTests      = 2_000_000
	testsPerObject = 200
)

// probe is a point beside a square door or on a side of a switch, at which to look for its neighbours.
type probe struct {
	at     world.Vec
	found  *uint8 // the best neighbour on this side so far
	nearby bool   // half a cell away, rather than touching
}

func byColumn(a, b probe) int {
	return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.X/columnWidth, b.at.X/columnWidth), cmp.Compare(a.at.Z, b.at.Z))
}

// fitToWalls lays each square door across the gap that it stands in, and widens
// a switch that is set in a wall to the whole cell, or no shot could reach it.
func (p *Plan) fitToWalls() error {
	sides := make([][4]uint8, len(p.objects)) // clockwise from local +X
	usual := p.UsualSize(world.Switch)
	var probes []probe
	for i, e := range p.objects {
		if e.square {
			probes = p.appendProbes(probes, e, &sides[i])
		} else if e.Kind == world.Switch {
			for side, offset := range [...]world.Vec{{X: usual.X / 2}, {Z: usual.Z / 2}, {X: -usual.X / 2}, {Z: -usual.Z / 2}} {
				probes = append(probes, probe{at: e.At.Add(offset), found: &sides[i][side]})
			}
		}
	}
	if len(probes) == 0 {
		return nil
	}
	slices.SortFunc(probes, byColumn)
	tests := 0
	for _, e := range p.objects {
		if e.Kind == world.Wall || e.Kind.IsDoor() {
			if tests += touch(probes, e); tests > freeTests+testsPerObject*len(p.objects) {
				return errors.New("too large: hundreds of doors and walls lie on top of each other")
			}
		}
	}
	for i, side := range sides {
		switch e := p.objects[i]; {
		case e.Kind == world.Switch && side == [4]uint8{wallBeside, wallBeside, wallBeside, wallBeside}:
			e.Size = world.Vec{X: max(usual.X, p.CellSize), Y: usual.Y, Z: max(usual.Z, p.CellSize)}
		case e.square && side[1]+side[3] > side[0]+side[2]:
			e.Yaw = (e.Yaw + world.QuarterTurn) % (2 * world.QuarterTurn)
		}
	}
	return nil
}

func (p *Plan) appendProbes(probes []probe, door *entry, sides *[4]uint8) []probe {
	half, cell := float64(door.Size.X/2), float64(p.CellSize)
	direction := widthAxis(door.Yaw)
	for i := range sides {
		at := func(gap float64) world.Vec {
			step := direction.Scale(half + float64(gap) + 2)
			return door.At.Add(world.Vec{X: round(step.X), Z: round(step.Z)})
		}
		probes = append(probes, probe{at(cell / 32), &sides[i], false}, probe{at(cell / 2), &sides[i], true})
		direction = direction.across()
	}
	return probes
}

// touch tells the probes that lie in a wall or a door, and returns how many it tried.
func touch(probes []probe, e *entry) (tests int) {
	axis, half := widthAxis(e.Yaw), Point{float64(e.Size.X), float64(e.Size.Z)}.Scale(0.5)
	if e.square {
		half.Z = half.X
	}
	extent := Point{math.Abs(axis.X), math.Abs(axis.Z)}
	reach := world.Vec{X: round(extent.dot(half)), Z: round(extent.dot(Point{half.Z, half.X}))}
	lo, hi := e.At.Sub(reach), e.At.Add(reach)
	for column := lo.X / columnWidth; column <= hi.X/columnWidth; column++ {
		first := probe{at: world.Vec{X: column * columnWidth, Y: lo.Y, Z: lo.Z}}
		last := probe{at: world.Vec{X: column * columnWidth, Y: lo.Y, Z: hi.Z}}
		i, _ := slices.BinarySearchFunc(probes, first, byColumn)
		for tests++; i < len(probes) && byColumn(probes[i], last) <= 0; i, tests = i+1, tests+1 {
			from := probes[i].at.Sub(e.At)
			offset := Point{float64(from.X), float64(from.Z)}
			if math.Abs(offset.dot(axis)) <= half.X && math.Abs(offset.dot(axis.across())) <= half.Z {
				probes[i].meet(e.Kind)
			}
		}
	}
	return tests
}

func (p probe) meet(kind world.Kind) {
	switch {
	case kind == world.Wall && p.nearby:
		*p.found = max(*p.found, wallNearby)
	case kind == world.Wall:
		*p.found = wallBeside
	case !p.nearby:
		*p.found = max(*p.found, doorBeside)
	}
}
