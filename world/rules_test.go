package world_test

import (
	"maps"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// ruleCase changes one rule and shows the change in play. Each check fails under the default rules.
type ruleCase struct {
	value any
	check func(*testing.T, world.Config)
}

func sizeOf(kind world.Kind) ruleCase {
	return ruleCase{m(1, 2, 3), func(t *testing.T, c world.Config) {
		assert.Equal(t, m(1, 2, 3), newSceneWith(t, c, world.Object{ID: front, Kind: kind}).object(front).Size)
	}}
}

func paceOf(request world.Request) ruleCase {
	return ruleCase{time.Second, func(t *testing.T, c world.Config) {
		s := site(t, c)
		s.answers(world.ReasonUnknownTarget, alice, request)
		s.at(50).answers(world.ReasonRateLimited, alice, request)
		s.answers(world.ReasonUnknownTarget, alice, request)
	}}
}

func textLimit(value int, longest, more string, want world.Reason) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		noticeboard(t, c, world.Sign).answers(world.Allowed, alice, writing(board, longest))
		noticeboard(t, c, world.Sign).answers(want, alice, writing(board, more))
	}}
}

func gateSphere(value world.Length, blocker world.Vec) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		site(t, c, post(blocker)).builds(world.ReasonBlocked, world.Object{Kind: world.Gate})
	}}
}

// opened plays a door that the host opens in tick 1, while alice is in the way of its leaf until tick 40.
func opened(value any, kind world.Kind, watched world.EventKind, want string) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		s := newSceneWith(t, c, world.Object{ID: front, Kind: kind}).watch(watched).
			add(world.Actor{ID: alice, At: m(-0.5, 0, 1)}, world.Actor{ID: zombie, Class: world.NPC, At: m(50, 0, 0)})
		s.ok(s.Open(front))
		s.at(40).ok(s.Remove(alice))
		s.through(200).saw(want)
	}}
}

func barrierSize(value world.Length, want world.Vec) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		assert.Equal(t, want, newSceneWith(t, c, world.Object{Kind: world.Door}).solids()[1].Size)
	}}
}

func linkRefusal(value any, cause string) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		site(t, c, world.Object{ID: front, Kind: world.Door}).rejectsObject(cause, world.Object{Kind: world.Door, At: m(2, 0, 0), Link: front})
	}}
}

func afterGuesses(value any, want world.Reason, then world.Tick, ticks ...world.Tick) ruleCase {
	return ruleCase{value, func(t *testing.T, c world.Config) {
		s := keypads(t, c)
		s.guesses(alice, ticks...)
		s.at(then).answers(want, alice, rightCode())
	}}
}

func shapeRules() map[string]ruleCase {
	body := func(t *testing.T, c world.Config, class world.Class) world.ActorState {
		return newSceneWith(t, c).add(world.Actor{ID: bob, Class: class}).actor(bob)
	}
	return map[string]ruleCase{
		"DoorSize": sizeOf(world.Door), "ShutterSize": sizeOf(world.Shutter), "GateSize": sizeOf(world.Gate),
		"HatchSize": sizeOf(world.Hatch), "SliderSize": sizeOf(world.Slider), "FixtureSize": sizeOf(world.Mannequin),
		"TriggerSize": {m(1, 1, 18), func(t *testing.T, c world.Config) {
			site(t, c, world.Object{ID: front, Kind: world.Slider}).through(1).saw("1 door_opened front by trigger")
		}},
		"VehicleSize":      {m(1, 2, 3), func(t *testing.T, c world.Config) { assert.Equal(t, m(1, 2, 3), body(t, c, world.Vehicle).Size) }},
		"ActorRadius":      {world.Meter, func(t *testing.T, c world.Config) { assert.Equal(t, world.Meter, body(t, c, world.NPC).Radius) }},
		"ActorHeight":      {world.Meter, func(t *testing.T, c world.Config) { assert.Equal(t, world.Meter, body(t, c, world.NPC).Size.Y) }},
		"BarrierMargin":    barrierSize(world.Meter, m(3.2, 4.4, 0.1)),
		"BarrierThickness": barrierSize(world.Meter, m(1.45, 2.65, 1)),
	}
}

func requestRules() map[string]ruleCase {
	return map[string]ruleCase{
		"Reach": {8 * world.Meter, func(t *testing.T, c world.Config) {
			site(t, c, world.Object{ID: front, Kind: world.Door}).answers(world.ReasonTooFar, alice, opening(front))
		}},
		"RequestInterval": paceOf(dressing(nobody)),
		"StorageInterval": paceOf(taking(nobody)),
		"FloodDrops": {1, func(t *testing.T, c world.Config) {
			s := site(t, c).watch(world.EventFlooding)
			s.ok(s.Toggle(alice, front, true), s.Toggle(alice, front, true))
			s.through(1).saw("1 flooding alice")
		}},
		"CodeTries":  afterGuesses(2, world.ReasonLockedOut, 3, 1, 2),
		"CodeWindow": afterGuesses(time.Second, world.Allowed, 122, 1, 31, 61, 91, 121),
		"LockOut":    afterGuesses(time.Second, world.Allowed, 171, 1, 31, 61, 91, 121),
		"TextBytes":  textLimit(3, "abc", "abcd", world.ReasonTooLong),
		"LineBreaks": textLimit(0, "a", "a\nb", world.ReasonTooManyLines),
		"OpenTags":   textLimit(1, "<b>a</b>", "<b><i>a</i></b>", world.ReasonBadMarkup),
		"BuildInterval": {time.Second, func(t *testing.T, c world.Config) {
			s := site(t, c)
			s.builds(world.Allowed, world.Object{Kind: world.Sign})
			s.at(50).builds(world.ReasonRateLimited, world.Object{Kind: world.Sign})
		}},
		"BuildReach": {9 * world.Meter, func(t *testing.T, c world.Config) {
			site(t, c).builds(world.ReasonTooFar, world.Object{Kind: world.Door})
		}},
		"BuildMargin": {9 * world.Meter, func(t *testing.T, c world.Config) {
			site(t, c).builds(world.ReasonObstructed, world.Object{Kind: world.Door})
		}},
		"GateRadius": gateSphere(world.Meter, m(1, 1, -1.5)),
		"GateBehind": gateSphere(3*world.Meter, m(0, 1, -3)),
		"GateBelow":  gateSphere(world.Meter, m(0, 2, -1.5)),
	}
}

func doorRules() map[string]ruleCase {
	return map[string]ruleCase{
		"Cooldown": {time.Second, func(t *testing.T, c world.Config) {
			s := site(t, c, world.Object{ID: front, Kind: world.Door})
			s.ok(s.Open(front))
			assert.Equal(t, world.ReasonCooldown, s.at(51).Can(alice, closing(front)))
			s.at(52).answers(world.Allowed, alice, closing(front))
		}},
		"Swing":       opened(2*time.Second, world.Door, world.EventCollidersOn, "101 colliders_on front"),
		"LeafRecheck": opened(time.Second, world.Door, world.EventCollidersOn, "76 colliders_on front"),
		"NoiseRadius": opened(51*world.Meter, world.Door, world.EventAlerted, "1 alerted front zombie"),
		"CloseDelay":  opened(time.Second, world.Slider, world.EventDoorClosed, "90 door_closed front by timer"),
		"MaxOpen": {time.Duration(0), func(t *testing.T, c world.Config) {
			site(t, c, world.Object{ID: front, Kind: world.Slider, Open: true}).through(500).saw()
		}},
		"Retrigger": {time.Second, func(t *testing.T, c world.Config) {
			s := gallery(t, c, world.Object{}).watch(world.EventSwitchShot)
			s.shootButton(1, 50, 51)
			s.through(51).saw("1 switch_shot button", "51 switch_shot button")
		}},
		"LinkedDoors": linkRefusal(1, "at most 1"),
		"LinkRange":   linkRefusal(world.Meter, "within 1 m"),
	}
}

func TestEveryRuleTakesEffect(t *testing.T) {
	cases := shapeRules()
	maps.Copy(cases, requestRules())
	maps.Copy(cases, doorRules())
	maps.Copy(cases, addedRules())
	maps.Copy(cases, replicationRules())
	for field := range reflect.TypeFor[world.Rules]().Fields() {
		t.Run(field.Name, func(t *testing.T) {
			c, found := cases[field.Name]
			require.True(t, found, "a new rule needs a case")
			c.check(t, withRules(func(r *world.Rules) {
				reflect.ValueOf(r).Elem().FieldByIndex(field.Index).Set(reflect.ValueOf(c.value))
			}))
		})
	}
}

func TestEveryRuleRefusesNegativeAndHugeValues(t *testing.T) {
	for field := range reflect.TypeFor[world.Rules]().Fields() {
		if field.Type.Kind() == reflect.Bool {
			continue
		}
		for _, huge := range []bool{false, true} {
			_, err := world.New(withRules(func(r *world.Rules) {
				value := reflect.ValueOf(r).Elem().FieldByIndex(field.Index)
				if value.Kind() == reflect.Struct {
					value = value.Field(1)
				}
				if value.SetInt(-1); huge {
					value.SetInt(math.MaxInt64 >> (64 - value.Type().Bits()))
				}
			}))
			assert.ErrorContains(t, err, "must be from", field.Name)
		}
	}
}

func TestNewCopiesTheRules(t *testing.T) {
	config := world.Config{Rules: world.DefaultRules()}
	s := site(t, config, world.Object{ID: front, Kind: world.Door})
	config.Rules.Reach = 0
	s.answers(world.Allowed, alice, opening(front))
}
