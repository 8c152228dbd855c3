package bench

import (
	"math"
	"time"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
	"github.com/solarlune/resolv"

	"github.com/latchkey/latchkey/world"
)

// baseline runs the main workload the way that arche's and resolv's READMEs
// teach: each system is a query over all doors, and collision is a Space with
// IntersectionTest. It is given every benefit: it has two dimensions, discrete
// moves, no rate limit, noise, events, hash or replication, and players look
// for triggers, not triggers for players.
type baseline struct {
	crowd   *crowd
	ecs     ecs.World
	doors   generic.Map3[plainDoor, plainSwing, plainSensor]
	swings  *generic.Filter2[plainDoor, plainSwing]
	sensors *generic.Filter3[plainDoor, plainSwing, plainSensor]

	entities []ecs.Entity
	shapes   []doorShapes
	players  []*resolv.Circle
	now      int
	changes  int
}

type (
	plainDoor struct {
		index, readyAt          int
		owner                   world.PlayerID
		open, locked, automatic bool
	}
	plainSwing struct {
		ticksLeft int
		leafSolid bool
	}
	plainSensor struct{ occupants, closeAt int }

	doorShapes struct{ doorway, barrier, openLeaf *resolv.ConvexPolygon }
)

const (
	tagSolid resolv.Tags = 1 << iota
	tagTrigger
	tagPlayer

	// Resolv wants pixels: it is wrong at metre scale and drops negative coordinates.
	pixelsPerMeter = 100
	borderMeters   = 8
	cellPixels     = 400
)

func pixels(at step) resolv.Vector {
	return resolv.NewVector((at.x+borderMeters)*pixelsPerMeter, (at.z+borderMeters)*pixelsPerMeter)
}

func newBaseline(load workload) *baseline {
	scene := newScene(load.doors)
	b := &baseline{
		crowd: newCrowd(scene, load.players, load.amongDoors), ecs: ecs.NewWorld(),
		swings:  generic.NewFilter2[plainDoor, plainSwing](),
		sensors: generic.NewFilter3[plainDoor, plainSwing, plainSensor](),
	}
	b.doors = generic.NewMap3[plainDoor, plainSwing, plainSensor](&b.ecs)
	side := int(float64(scene.columns)*scene.pitch+2*borderMeters) * pixelsPerMeter
	space := resolv.NewSpace(side, side, cellPixels, cellPixels)
	for i := range load.doors {
		b.addDoor(space, i, scene.door(i))
	}
	for _, at := range b.crowd.steps {
		player := resolv.NewCircle(pixels(at).X, pixels(at).Y, 0.4*pixelsPerMeter)
		player.Tags().Set(tagPlayer)
		space.Add(player)
		b.players = append(b.players, player)
	}
	return b
}

func (b *baseline) addDoor(space *resolv.Space, index int, def world.Object) {
	centre, turn := pixels(step{def.At.X.Meters(), def.At.Z.Meters()}), def.Yaw.Degrees()*math.Pi/180
	box := func(x, z, width, depth float64, tags resolv.Tags) *resolv.ConvexPolygon {
		at := centre.Add(resolv.NewVector(x, z).Scale(pixelsPerMeter).Rotate(-turn))
		shape := resolv.NewRectangle(at.X, at.Y, width*pixelsPerMeter, depth*pixelsPerMeter)
		shape.SetRotation(turn)
		shape.Tags().Set(tags)
		shape.SetData(index)
		space.Add(shape)
		return shape
	}
	if def.Kind == world.Slider {
		box(0, 0, 2, 4, tagTrigger)
		b.shapes = append(b.shapes, doorShapes{box(0, 0, 2, 0.2, tagSolid), box(0, 0, 2.25, 0.1, tagSolid), box(-2, 0, 2, 0.2, 0)})
	} else {
		b.shapes = append(b.shapes, doorShapes{box(0, 0, 1.2, 0.2, tagSolid), box(0, 0, 1.45, 0.1, tagSolid), box(-0.5, 0.5, 0.2, 1.2, 0)})
	}
	door := plainDoor{index: index, owner: def.Owner, locked: def.Locked, automatic: def.Kind == world.Slider}
	b.entities = append(b.entities, b.doors.NewWith(&door, &plainSwing{leafSolid: true}, &plainSensor{}))
}

func (b *baseline) position(player int) step {
	at := b.players[player].Position()
	return step{at.X/pixelsPerMeter - borderMeters, at.Y/pixelsPerMeter - borderMeters}
}

func (b *baseline) isOpen(index int) bool {
	door, _, _ := b.doors.Get(b.entities[index])
	return door.open
}

func (b *baseline) tick() (sample, error) {
	b.crowd.plan(b)
	b.now++
	b.changes = 0
	start := time.Now()
	for i, player := range b.players {
		b.move(i, player)
	}
	for _, t := range b.crowd.toggles {
		b.toggle(t)
	}
	b.runSensors()
	b.runSwings()
	return sample{step: time.Since(start), doorChanges: b.changes}, nil
}

func (b *baseline) move(i int, player *resolv.Circle) {
	player.SetPositionVec(pixels(b.crowd.steps[i]))
	player.IntersectionTest(resolv.IntersectionTestSettings{
		TestAgainst: player.SelectTouchingCells(1).FilterShapes().ByTags(tagSolid | tagTrigger),
		OnIntersect: func(set resolv.IntersectionSet) bool {
			if set.OtherShape.Tags().Has(tagSolid) {
				player.MoveVec(set.MTV)
			} else if door, _, sensor := b.doors.Get(b.entities[set.OtherShape.Data().(int)]); door.admits(i) {
				sensor.occupants++
			}
			return true
		},
	})
}

func (d *plainDoor) admits(player int) bool {
	return !d.locked || d.owner == world.PlayerID(firstSteamID+uint64(player))
}

func (b *baseline) toggle(t toggle) {
	door, swing, _ := b.doors.Get(b.entities[t.door])
	doorway := b.shapes[t.door].doorway
	inReach := b.players[t.player].Position().Distance(doorway.Position()) <= 20*pixelsPerMeter
	if inReach && !door.automatic && b.now >= door.readyAt && !anyPlayerIn(doorway) && door.admits(t.player) {
		b.setOpen(door, swing, t.open)
	}
}

func (b *baseline) setOpen(door *plainDoor, swing *plainSwing, open bool) {
	if door.open == open {
		return
	}
	door.open, door.readyAt = open, b.now+38
	swing.ticksLeft, swing.leafSolid = 25-swing.ticksLeft, false
	shapes := b.shapes[door.index]
	for _, shape := range [...]*resolv.ConvexPolygon{shapes.doorway, shapes.openLeaf, shapes.barrier} {
		shape.Tags().Clear()
	}
	if !open {
		shapes.barrier.Tags().Set(tagSolid)
	}
	b.changes++
}

func (b *baseline) runSensors() {
	for query := b.sensors.Query(&b.ecs); query.Next(); {
		door, swing, sensor := query.Get()
		if sensor.occupants > 0 {
			b.setOpen(door, swing, true)
			sensor.occupants, sensor.closeAt = 0, b.now+38
		} else if sensor.closeAt == b.now {
			b.setOpen(door, swing, false)
		}
	}
}

func (b *baseline) runSwings() {
	for query := b.swings.Query(&b.ecs); query.Next(); {
		door, swing := query.Get()
		if swing.ticksLeft > 0 {
			swing.ticksLeft--
		} else if !swing.leafSolid {
			leaf := b.shapes[door.index].doorway
			if door.open {
				leaf = b.shapes[door.index].openLeaf
			}
			if swing.leafSolid = !anyPlayerIn(leaf); swing.leafSolid {
				leaf.Tags().Set(tagSolid)
			}
		}
	}
}

func anyPlayerIn(shape *resolv.ConvexPolygon) bool {
	return shape.IntersectionTest(resolv.IntersectionTestSettings{
		TestAgainst: shape.SelectTouchingCells(1).FilterShapes().ByTags(tagPlayer),
	})
}
