package world_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func site(t *testing.T, config world.Config, objects ...world.Object) *scene {
	t.Helper()
	return newSceneWith(t, config, objects...).add(world.Actor{ID: alice, Player: 5, Group: 7, At: outside()})
}

// builds runs a tick with one build by alice, and checks its outcome and that CanBuild foretold it.
func (s *scene) builds(want world.Reason, object world.Object) {
	s.t.Helper()
	hash := s.Hash()
	foretold, err := s.CanBuild(alice, object)
	s.ok(err)
	assert.Equal(s.t, hash, s.Hash(), "CanBuild changed the world")
	id, err := s.Build(alice, object)
	s.ok(err)
	assert.Equal(s.t, []string{want.String(), want.String()}, []string{foretold.String(), denialIn(s.step(), alice).String()})
	_, exists := s.Object(id)
	assert.Equal(s.t, want == world.Allowed, exists)
}

// post is a wall of 10 cm a side.
func post(at world.Vec) world.Object {
	return world.Object{ID: fence, Kind: world.Wall, At: at, Size: m(0.1, 0.1, 0.1)}
}

func TestTheBuilderOwnsWhatItBuilds(t *testing.T) {
	s := site(t, world.Config{})
	s.builds(world.Allowed, world.Object{ID: front, Kind: world.Door, Locked: true, Owner: 1, Group: 1})
	s.saw("1 spawned front alice")
	state := s.object(front)
	assert.Equal(t, []any{world.PlayerID(5), world.GroupID(7), true, true}, []any{state.Owner, state.Group, state.Locked, state.Colliders})
	s.answers(world.Allowed, alice, opening(front))
}

func TestBuildRefusalsComeInOrder(t *testing.T) {
	door := world.Object{Kind: world.Door, At: m(0, 0, 7)}
	s := site(t, world.Config{}, post(door.At)).add(world.Actor{ID: bob, At: door.At})
	s.ok(s.Kill(alice))
	s.builds(world.ReasonDead, door)
	s.at(5).builds(world.ReasonRateLimited, door)
	s.ok(s.Revive(alice))
	s.builds(world.ReasonTooFar, door) // exactly 16 m
	door.At.Z--
	s.at(20).builds(world.ReasonObstructed, door)
	s.ok(s.Kill(bob))
	s.at(30).builds(world.ReasonBlocked, door)
	s.ok(s.Remove(fence))
	s.at(40).builds(world.Allowed, door)
	s.at(50).builds(world.ReasonBlocked, door)
}

func TestPlayersAndVehiclesMustStandHalfAMetreClear(t *testing.T) {
	const stops, passes = world.ReasonObstructed, world.Allowed
	for _, c := range []struct {
		class world.Class
		at    world.Vec
		want  world.Reason
	}{
		{world.Player, m(0, 0, 1), passes}, {world.Player, m(0, 0, 0.999), stops},
		{world.Player, m(-1.5, 0, 0), passes}, {world.Player, m(-1.499, 0, 0), stops},
		{world.Player, m(0, 2.9, 0), passes}, {world.Player, m(0, 2.899, 0), stops},
		{world.Player, m(0, -2.5, 0), passes}, {world.Player, m(0, -2.499, 0), stops},
		{world.Vehicle, m(0, 0, 2.6), passes}, {world.Vehicle, m(0, 0, 2.599), stops},
		{world.NPC, m(0, 0, 0), passes}, {world.Prop, m(0, 0, 0), passes},
	} {
		site(t, world.Config{}).add(world.Actor{Class: c.class, At: c.at}).builds(c.want, world.Object{Kind: world.Door})
	}
}

func TestEachKindNeedsItsOwnRoom(t *testing.T) {
	const stops, passes = world.ReasonBlocked, world.Allowed
	for name, c := range map[string]struct {
		kind   world.Kind
		double bool
		post   world.Vec
		want   world.Reason
	}{
		"touching the doorway":    {world.Door, false, m(0.65, 0, 0), passes},
		"in it by rounding":       {world.Door, false, m(0.649, 0, 0), passes},
		"in the doorway":          {world.Door, false, m(0.648, 0, 0), stops},
		"touching the leaf":       {world.Door, false, m(-0.5, 0, 1.15), passes},
		"in the leaf":             {world.Door, false, m(-0.5, 0, 1.148), stops},
		"right of a single door":  {world.Door, false, m(0.5, 0, 0.4), passes},
		"right of a double door":  {world.Door, true, m(0.5, 0, 0.4), stops},
		"left of a double door":   {world.Door, true, m(-0.5, 0, 0.4), stops},
		"right of a shutter":      {world.Shutter, false, m(0.55, 0, 0.4), stops},
		"above a gate":            {world.Gate, false, m(0, 4, 0), passes},
		"beside a single gate":    {world.Gate, false, m(-1.9, 0, 1), passes},
		"beside a double gate":    {world.Gate, true, m(1.9, 0, 1), stops},
		"above a hatch":           {world.Hatch, true, m(0.3, 0.8, -0.5), passes},
		"beside a slider":         {world.Slider, true, m(-1.5, 0, 0), passes},
		"touching the sphere":     {world.Gate, false, m(0, 0.95, -1.8), passes},
		"in the sphere":           {world.Gate, false, m(0, 0.95, -1.799), stops},
		"atop the sphere":         {world.Gate, true, m(0, 1.25, -1.5), passes},
		"in the top of it":        {world.Gate, true, m(0, 1.249, -1.5), stops},
		"in the sphere's box":     {world.Gate, false, m(0.25, 1.2, -1.5), passes},
		"where a door has none":   {world.Door, false, m(0, 0.35, -1.5), passes},
		"a fixture needs no room": {world.Storage, false, m(0, 0, 0), passes},
	} {
		t.Run(name, func(t *testing.T) {
			for yaw, at := range map[world.Angle]world.Vec{0: c.post, world.QuarterTurn: {X: c.post.Z, Y: c.post.Y, Z: -c.post.X}} {
				site(t, world.Config{}, post(at)).builds(c.want, world.Object{Kind: c.kind, Double: c.double, Yaw: yaw})
			}
		})
	}
}

func TestAnotherDoorBlocksByItsDoorwayAlone(t *testing.T) {
	s := site(t, world.Config{}, world.Object{Kind: world.Slider, Open: true}, world.Object{Kind: world.Storage, At: m(-2, 0, 0)})
	s.builds(world.ReasonBlocked, world.Object{Kind: world.Door})
	s.at(10).builds(world.Allowed, world.Object{Kind: world.Door, At: m(-2, 0, 0)})
}

func TestTheTextOfABuiltSignIsCheckedLikeAWrite(t *testing.T) {
	s := site(t, world.Config{})
	s.builds(world.ReasonBadMarkup, world.Object{Kind: world.Sign, Text: "<size=99>"})
	s.at(10).builds(world.Allowed, world.Object{ID: board, Kind: world.Sign, Text: " hi "})
	assert.Equal(t, "hi", s.object(board).Text)
}

func TestBuildingOnAVehicle(t *testing.T) {
	s := site(t, world.Config{}).add(world.Actor{ID: truck, Class: world.Vehicle, At: m(100, 0, 0)})
	s.builds(world.ReasonTooFar, world.Object{Kind: world.Door, Mount: truck})
	s.ok(s.Place(truck, m(5, 0, 0)))
	s.at(10).builds(world.Allowed, world.Object{Kind: world.Door, Mount: truck})
	s.at(20).ok(errorOf(s.Build(alice, world.Object{Kind: world.Sign, Mount: truck})), s.Remove(truck))
	assert.Equal(t, world.ReasonUnknownTarget, denialIn(s.step(), alice))
}

func TestWhatOnlyTheHostMaySpawnIsAnError(t *testing.T) {
	s := site(t, world.Config{}, world.Object{ID: front, Kind: world.Door})
	value := register[health](s, "health").Value(health{})
	foreign := register[health](newScene(t), "foreign").Value(health{})
	for i := len(s.internals().Manifest.Components); i < 1024; i++ {
		register[struct{}](s, fmt.Sprint("filler", i))
	}
	for cause, object := range map[string]world.Object{
		"wall": {Kind: world.Wall, Size: m(1, 1, 1)}, "switch": {Kind: world.Switch},
		"link": {Kind: world.Door, Link: front}, "bolted": {Kind: world.Door, Bolted: true},
		"used already": {ID: front, Kind: world.Door}, "size": {Kind: world.Door, Size: m(1, 0, 1)},
		"not a vehicle": {Kind: world.Door, Mount: alice},
		"given twice":   {Kind: world.Door, With: []world.Value{value, value}},
		"no room":       {Kind: world.Door, With: []world.Value{foreign}},
	} {
		s.rejects(cause, func() error { return errorOf(s.Build(alice, object)) })
		s.rejects(cause, func() error { return errorOf(s.CanBuild(alice, object)) })
	}
}

func TestABuildUsesUpItsIDEvenIfDenied(t *testing.T) {
	s := site(t, world.Config{})
	s.ok(errorOf(s.Build(alice, world.Object{ID: crate, Kind: world.Storage, At: m(99, 0, 0)})))
	s.rejectsObject("used already", world.Object{ID: crate, Kind: world.Storage})
	s.through(1).saw("1 denied crate alice: too_far")
	s.rejectsObject("used already", world.Object{ID: crate, Kind: world.Storage})
}

func TestABuiltDoorIsLikeASpawnedOne(t *testing.T) {
	door := world.Object{ID: side, Kind: world.Slider, Open: true, Owner: 5, Group: 7}
	config := withRules(func(r *world.Rules) { r.BuildInterval = 0 })
	built, spawned := site(t, config), site(t, config)
	built.at(10).builds(world.Allowed, door)
	spawned.at(10).spawn(door)
	assert.Equal(t, spawned.through(10).Hash(), built.Hash())
	built.through(300).saw("10 spawned side alice", "260 door_closed side by timer")
}
