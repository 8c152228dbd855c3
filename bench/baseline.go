package bench

import (
	"math"
	"time"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
	"github.com/solarlune/resolv"

	"github.com/latchkey/latchkey/world"
)

// baseline runs a workload the way that arche's and resolv's READMEs teach: each
// system is a query, and collision is a Space with IntersectionTest. It is given
// every benefit. It has two dimensions, discrete moves, and no rate limit, noise,
// events, hash or replication. Players look for triggers, not triggers for
// players. Only proximity doors have a sensor, and only moving ones a swing.
type baseline struct {
	scene   scene
	inputs  *inputs
	ecs     ecs.World
	doors   generic.Map1[plainDoor]
	swing   generic.Map1[plainSwing]
	sensor  generic.Map1[plainSensor]
	swings  *generic.Filter2[plainDoor, plainSwing]
	sensors *generic.Filter2[plainDoor, plainSensor]
	due     []ecs.Entity // what a query found to change, since it may not change them itself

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
	plainSwing  struct{ ticksLeft int }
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
	b := &baseline{
		ecs: ecs.NewWorld(), swings: generic.NewFilter2[plainDoor, plainSwing](), sensors: generic.NewFilter2[plainDoor, plainSensor](),
		entities: make([]ecs.Entity, load.objects), shapes: make([]doorShapes, load.objects),
	}
	b.scene, b.inputs = newScene(load)
	b.doors, b.swing, b.sensor = generic.NewMap1[plainDoor](&b.ecs), generic.NewMap1[plainSwing](&b.ecs), generic.NewMap1[plainSensor](&b.ecs)
	side := int(b.scene.side()+2*borderMeters) * pixelsPerMeter
	space := resolv.NewSpace(side, side, cellPixels, cellPixels)
	for i := range load.objects {
		b.add(space, i, b.scene.object(i))
	}
	for _, at := range b.inputs.steps {
		player := resolv.NewCircle(pixels(at).X, pixels(at).Y, 0.4*pixelsPerMeter)
		player.Tags().Set(tagPlayer)
		space.Add(player)
		b.players = append(b.players, player)
	}
	return b
}

func (b *baseline) add(space *resolv.Space, index int, def world.Object) {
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
	door := plainDoor{index: index, owner: def.Owner, locked: def.Locked, automatic: def.Kind == world.Slider}
	switch def.Kind {
	case world.Slider:
		box(0, 0, 2, 4, tagTrigger)
		b.shapes[index] = doorShapes{box(0, 0, 2, 0.2, tagSolid), box(0, 0, 2.25, 0.1, tagSolid), box(-2, 0, 2, 0.2, 0)}
		b.entities[index] = b.doors.NewWith(&door)
		b.sensor.Add(b.entities[index])
	case world.Door:
		b.shapes[index] = doorShapes{box(0, 0, 1.2, 0.2, tagSolid), box(0, 0, 1.45, 0.1, tagSolid), box(-0.5, 0.5, 0.2, 1.2, 0)}
		b.entities[index] = b.doors.NewWith(&door)
	case world.Wall:
		box(0, 0, def.Size.X.Meters(), def.Size.Z.Meters(), tagSolid)
	default: // not solid
	}
}

func (b *baseline) position(player int) step {
	at := b.players[player].Position()
	return step{at.X/pixelsPerMeter - borderMeters, at.Y/pixelsPerMeter - borderMeters}
}

func (b *baseline) isOpen(index int) bool { return b.doors.Get(b.entities[index]).open }

func (b *baseline) tick() (sample, error) {
	b.inputs.next(b.scene, b)
	b.now++
	b.changes = 0
	start := time.Now()
	for i, player := range b.players {
		b.move(i, player)
	}
	for _, t := range b.inputs.toggles {
		b.toggle(t)
	}
	b.runSensors()
	b.runSwings()
	return sample{step: time.Since(start), doorChanges: b.changes}, nil
}

func (b *baseline) move(i int, player *resolv.Circle) {
	player.SetPositionVec(pixels(b.inputs.steps[i]))
	player.IntersectionTest(resolv.IntersectionTestSettings{
		TestAgainst: player.SelectTouchingCells(1).FilterShapes().ByTags(tagSolid | tagTrigger),
		OnIntersect: func(set resolv.IntersectionSet) bool {
			if set.OtherShape.Tags().Has(tagSolid) {
				player.MoveVec(set.MTV)
			} else if door := b.entities[set.OtherShape.Data().(int)]; b.doors.Get(door).admits(i) {
				b.sensor.Get(door).occupants++
			}
			return true
		},
	})
}

func (d *plainDoor) admits(player int) bool {
	return !d.locked || d.owner == world.PlayerID(firstSteamID+uint64(player))
}

func (b *baseline) toggle(t toggle) {
	door := b.doors.Get(b.entities[t.door])
	doorway := b.shapes[t.door].doorway
	inReach := b.players[t.player].Position().Distance(doorway.Position()) <= 20*pixelsPerMeter
	if inReach && !door.automatic && b.now >= door.readyAt && !anyPlayerIn(doorway) && door.admits(t.player) {
		b.setOpen(b.entities[t.door], t.open)
	}
}

func (b *baseline) setOpen(entity ecs.Entity, open bool) {
	if b.doors.Get(entity).open == open {
		return
	}
	if b.swing.Get(entity) == nil {
		b.swing.Add(entity)
	}
	door, swing := b.doors.Get(entity), b.swing.Get(entity)
	door.open, door.readyAt = open, b.now+38
	swing.ticksLeft = 25 - swing.ticksLeft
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
	b.due = b.due[:0]
	for query := b.sensors.Query(&b.ecs); query.Next(); {
		door, sensor := query.Get()
		if sensor.occupants > 0 {
			sensor.occupants, sensor.closeAt = 0, b.now+38
		}
		if door.open != (b.now < sensor.closeAt) {
			b.due = append(b.due, query.Entity())
		}
	}
	for _, entity := range b.due {
		b.setOpen(entity, !b.doors.Get(entity).open)
	}
}

func (b *baseline) runSwings() {
	b.due = b.due[:0]
	for query := b.swings.Query(&b.ecs); query.Next(); {
		door, swing := query.Get()
		leaf := b.shapes[door.index].doorway
		if door.open {
			leaf = b.shapes[door.index].openLeaf
		}
		if swing.ticksLeft > 0 {
			swing.ticksLeft--
		} else if !anyPlayerIn(leaf) {
			leaf.Tags().Set(tagSolid)
			b.due = append(b.due, query.Entity())
		}
	}
	for _, entity := range b.due {
		b.swing.Remove(entity)
	}
}

func anyPlayerIn(shape *resolv.ConvexPolygon) bool {
	return shape.IntersectionTest(resolv.IntersectionTestSettings{
		TestAgainst: shape.SelectTouchingCells(1).FilterShapes().ByTags(tagPlayer),
	})
}
