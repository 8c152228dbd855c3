package world_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

func TestLimitCoordinates(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice}, world.Actor{ID: truck, Class: world.Vehicle})
	var origin world.Vec
	for _, call := range []func(world.Vec) error{
		func(p world.Vec) error { return errorOf(s.Spawn(world.Object{Kind: world.Door, At: p})) },
		func(p world.Vec) error { return errorOf(s.Build(alice, world.Object{Kind: world.Gate, At: p})) },
		func(p world.Vec) error { return errorOf(s.AddActor(world.Actor{At: p})) },
		func(p world.Vec) error { return s.Move(alice, p) },
		func(p world.Vec) error { return s.Place(alice, p) },
		func(p world.Vec) error { return s.Shoot(p, origin) },
		func(p world.Vec) error { return s.Shoot(origin, p) },
		func(p world.Vec) error { return errorOf(s.Cast(origin, p)) },
		func(p world.Vec) error { return errorOf(s.CanMove(alice, p)) },
		func(p world.Vec) error { return errorOf(s.AppendSolids(nil, origin, p)) },
		func(p world.Vec) error { return errorOf(s.AppendSolids(nil, p, origin)) },
	} {
		for cause, p := range map[string]world.Vec{
			"1000000.001 m": m(1000000.001, 0, 0), "-1000000.001 m": m(0, -1000000.001, 0),
			"NaN": m(0, 0, math.NaN()), "over": m(math.Inf(1), 0, 0), "under": m(0, 0, -1e300),
		} {
			s.rejects(cause, func() error { return call(p) })
		}
		s.ok(call(m(1e6, -1e6, -1e6)))
		s.step()
	}
	s.spawn(world.Object{Kind: world.Door, Mount: truck, At: m(2048, 0, -2048)})
	s.rejectsObject("position on the mount", world.Object{Kind: world.Door, Mount: truck, At: m(2048.001, 0, 0)})
	s.rejectsObject("NaN", world.Object{Kind: world.Door, Mount: truck, At: m(math.NaN(), 0, 0)})
}

func TestLimitSizes(t *testing.T) {
	s := newScene(t)
	for _, size := range []world.Vec{m(1, 0, 1), m(-1, 1, 1), m(1, 1, 4096.001), m(1, math.NaN(), 1)} {
		s.rejectsObject("size is", world.Object{Kind: world.Wall, Size: size})
		s.rejectsObject("trigger size is", world.Object{Kind: world.Door, Trigger: &world.Trigger{Size: size}})
		s.rejectsActor("size is", world.Actor{Class: world.Vehicle, Size: size})
	}
	s.rejectsActor("height is", world.Actor{Height: world.MaxSize + 1})
	s.rejectsActor("height is", world.Actor{Height: -1})
	s.spawn(world.Object{Kind: world.Shutter, Size: m(0.001, 0.001, 0.001)})
	s.spawn(world.Object{Kind: world.Wall, Size: m(4096, 4096, 4096)})
}

func TestLimitRadius(t *testing.T) {
	s := newScene(t).add(world.Actor{Radius: 1}, world.Actor{Radius: 2048 * world.Meter})
	s.rejectsActor("radius is", world.Actor{Radius: 2048*world.Meter + 1})
	s.rejectsActor("radius is", world.Actor{Radius: -1})
}

// takesNames returns every call that takes a list of keys or tags.
func takesNames(s *scene) []func([]string) error {
	return []func([]string) error{
		func(names []string) error { return errorOf(s.AddActor(world.Actor{Keys: names})) },
		func(names []string) error { return errorOf(s.AddActor(world.Actor{Tags: names})) },
		func(names []string) error { return s.SetCredentials(alice, world.Credentials{Keys: names}) },
		func(names []string) error { return s.SetCredentials(alice, world.Credentials{Tags: names}) },
		func(names []string) error {
			return errorOf(s.Spawn(world.Object{Kind: world.Door, Trigger: &world.Trigger{Tags: names}}))
		},
	}
}

func TestLimitNames(t *testing.T) {
	s := site(t, world.Config{}, world.Object{ID: front, Kind: world.Door})
	for _, call := range append(takesNames(s),
		func(names []string) error { return s.SetKey(front, names[0]) },
		func(names []string) error { return s.SetCode(front, names[0]) },
		func(names []string) error { return errorOf(s.Spawn(world.Object{Kind: world.Door, Key: names[0]})) },
		func(names []string) error { return errorOf(s.Spawn(world.Object{Kind: world.Door, Code: names[0]})) },
	) {
		s.ok(call([]string{strings.Repeat("a", 128)}))
		s.rejects("the limit is 128", func() error { return call([]string{strings.Repeat("a", 129)}) })
	}
}

func TestLimitLists(t *testing.T) {
	s := site(t, world.Config{}, world.Object{ID: front, Kind: world.Door})
	for _, call := range takesNames(s) {
		s.ok(call(slices.Repeat([]string{"a"}, 4096)))
		s.rejects("the limit is 4096", func() error { return call(slices.Repeat([]string{"a"}, 4097)) })
		s.rejects("is empty", func() error { return call([]string{"a", ""}) })
	}
	s.spawn(world.Object{Kind: world.Switch, Targets: slices.Repeat([]world.ID{front}, 4096)})
	s.rejectsObject("number of targets", world.Object{Kind: world.Switch, Targets: slices.Repeat([]world.ID{front}, 4097)})
}

func TestLimitQueuedInputs(t *testing.T) {
	const limit = 1 << 20
	s := site(t, world.Config{})
	// The queues are filled directly, so that their pages are never touched.
	s.internals().Inputs = server.Inputs{
		Moves: make([]server.Move, limit-1, limit), Shots: make([]server.Shot, limit-1, limit), Requests: make([]server.Request, limit-1, limit),
	}
	for what, call := range map[string]func() error{
		"moves":    func() error { return s.Move(alice, inside()) },
		"shots":    func() error { return s.Shoot(inside(), outside()) },
		"requests": func() error { return s.Toggle(alice, front, true) },
	} {
		s.ok(call())
		s.rejects("1048576 "+what+" are waiting", call)
	}
	s.rejects("are waiting", func() error { return errorOf(s.Build(alice, world.Object{Kind: world.Sign})) })
}

func TestLimitTextBytes(t *testing.T) {
	s := noticeboard(t, world.Config{}, world.Sign)
	padded := "a" + strings.Repeat(" ", 64<<10-1)
	s.answers(world.Allowed, alice, writing(board, padded))
	s.rejects("text is too long", func() error { return s.Write(alice, board, padded+" ") })
	s.rejects("text is too long", func() error { return s.SetText(board, padded+" ") })
	s.rejects("code is too long", func() error { return s.Submit(alice, withCode(writing(board, ""), padded+" ")) })
	s.SetHooks(world.Hooks{Write: func(world.Attempt) (string, bool) { return padded + padded[1:], true }})
	s.at(30).answers(world.ReasonTooLong, alice, writing(board, "b"))

	require.NoError(t, errorOf(world.New(withRules(func(r *world.Rules) { r.TextBytes = 1000 }))))
	require.ErrorContains(t, errorOf(world.New(withRules(func(r *world.Rules) { r.TextBytes = 1001 }))), "text bytes")
}

func TestLimitTickRate(t *testing.T) {
	for _, rate := range []int{-1, 1001, math.MaxInt, math.MinInt} {
		assert.ErrorContains(t, errorOf(world.New(world.Config{TickRate: rate})), "tick rate")
	}
}

func TestLimitDurations(t *testing.T) {
	s := newSceneWith(t, world.Config{TickRate: 1000})
	for name, object := range map[string]func(time.Duration) world.Object{
		"swing":     func(d time.Duration) world.Object { return world.Object{Kind: world.Door, Swing: d} },
		"retrigger": func(d time.Duration) world.Object { return world.Object{Kind: world.Switch, Retrigger: d} },
		"close delay": func(d time.Duration) world.Object {
			return world.Object{Kind: world.Door, Trigger: &world.Trigger{CloseDelay: d}}
		},
		"max open": func(d time.Duration) world.Object {
			return world.Object{Kind: world.Door, Trigger: &world.Trigger{MaxOpen: d}}
		},
	} {
		s.spawn(object(240 * time.Hour))
		for _, d := range []time.Duration{-1, 240*time.Hour + 1, math.MaxInt64 - 1} {
			s.rejectsObject(name+" is", object(d))
		}
	}
}

func TestLimitIDs(t *testing.T) {
	s := site(t, world.Config{})
	s.internals().IDs.Through = math.MaxUint32 - 1
	sign := world.Object{Kind: world.Sign}
	s.rejects("every id has been used", func() error { return errorOf(s.Load(sign, sign)) })
	s.spawn(sign)
	s.rejectsObject("every id has been used", sign)
	s.rejectsActor("every id has been used", world.Actor{})
	s.rejects("every id has been used", func() error { return errorOf(s.Build(alice, sign)) })
}

func TestLimitRules(t *testing.T) {
	for fields, bounds := range map[string][2]int64{
		"TextBytes LineBreaks OpenTags": {0, 1000}, "LinkedDoors": {1, 16}, "FloodDrops": {1, 250}, "CodeTries": {1, 4096},
		"Reach BuildReach NoiseRadius LinkRange":                    {0, 4_096_000},
		"BarrierMargin BuildMargin GateRadius GateBehind GateBelow": {0, 64_000}, "BarrierThickness": {1, 64_000},
		"RegionSize": {1000, 4_096_000}, "ViewRegions": {0, 7}, "ViewMargin": {0, int64(world.DefaultRules().RegionSize / 2)},
		"RequestsPerTick": {1, 32}, "RequestTimeout": {1, int64(240 * time.Hour)},
	} {
		for field := range strings.FieldsSeq(fields) {
			try := func(value int64) error {
				return errorOf(world.New(withRules(func(r *world.Rules) {
					r.ViewMargin = 0
					reflect.ValueOf(r).Elem().FieldByName(field).SetInt(value)
				})))
			}
			require.NoError(t, cmp.Or(try(bounds[0]), try(bounds[1])), field)
			require.ErrorContains(t, try(bounds[0]-1), "must be from", field)
			require.ErrorContains(t, try(bounds[1]+1), "must be from", field)
		}
	}
}

func TestLimitPacketBytes(t *testing.T) {
	signs := slices.Repeat([]world.Object{{Kind: world.Sign, Text: strings.Repeat("a", 230)}}, 400)
	s := newScene(t, signs...)
	actor, err := s.AddActor(world.Actor{})
	s.ok(err)
	client, err := s.Connect(actor, world.Connection{})
	s.ok(err)
	packet, err := s.AppendPacket(nil, client, math.MaxInt)
	s.ok(err)
	assert.Greater(t, len(packet), 65_000)
	assert.LessOrEqual(t, len(packet), 65_535)
}
