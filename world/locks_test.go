package world_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestOneLockRuleServesEveryKind(t *testing.T) {
	requests := map[world.Kind]world.Request{
		world.Door: opening(front), world.Sign: writing(front, "a"), world.Note: writing(front, "a"),
		world.Storage: taking(front), world.Mannequin: dressing(front),
	}
	owned := world.Object{Locked: true, Owner: 1, Group: 7, Key: "brass"}
	for name, c := range map[string]struct {
		lock         world.Object
		who          world.Actor
		singleplayer bool
		want         world.Reason
	}{
		"not locked":           {lock: world.Object{Owner: 1}, who: world.Actor{Player: 2}},
		"owner":                {lock: owned, who: world.Actor{Player: 1}},
		"group":                {lock: owned, who: world.Actor{Player: 2, Group: 7}},
		"admin":                {lock: owned, who: world.Actor{Admin: true}},
		"key":                  {lock: owned, who: world.Actor{Class: world.NPC, Keys: []string{"iron", "brass"}}},
		"singleplayer":         {lock: owned, singleplayer: true},
		"singleplayer npc":     {owned, world.Actor{Class: world.NPC}, true, world.ReasonLocked},
		"stranger":             {owned, world.Actor{Player: 7, Group: 1, Keys: []string{"Brass"}, Tags: []string{"brass"}}, false, world.ReasonLocked},
		"zero matches nothing": {lock: world.Object{Locked: true}, want: world.ReasonLocked},
		"overridden open":      {lock: world.Object{Locked: true, Override: world.OverrideUnlocked}},
		"overridden shut":      {lock: world.Object{Override: world.OverrideLocked}, want: world.ReasonLocked},
	} {
		t.Run(name, func(t *testing.T) {
			c.who.ID, c.who.At, c.lock.ID = alice, m(0, 0, -1), front
			config := world.Config{Singleplayer: c.singleplayer}
			for kind, request := range requests {
				c.lock.Kind = kind
				newSceneWith(t, config, c.lock).add(c.who).answers(c.want, alice, request)
			}
			c.lock.Kind = world.Slider
			assert.Equal(t, c.want == world.Allowed, newSceneWith(t, config, c.lock).add(c.who).through(1).object(front).Open)
		})
	}
}

func TestLockAndUnlockOverrideOneObject(t *testing.T) {
	s := newScene(t, world.Object{ID: chest, Kind: world.Storage, Locked: true}, world.Object{ID: crate, Kind: world.Storage, Locked: true}).
		add(world.Actor{ID: alice})
	s.ok(s.Unlock(chest))
	assert.Equal(t, world.Allowed, s.Can(alice, taking(chest)))
	assert.Equal(t, world.ReasonLocked, s.Can(alice, taking(crate)))
	s.at(2).ok(s.Lock(chest))
	assert.Equal(t, world.ReasonLocked, s.Can(alice, taking(chest)))
	s.through(2).saw("1 unlocked chest", "2 locked chest")
}

func TestTransferChangesOwnerAndGroup(t *testing.T) {
	s := newScene(t, world.Object{ID: chest, Kind: world.Storage, Locked: true, Owner: 1, Group: 7}).
		add(world.Actor{ID: alice, Player: 1}, world.Actor{ID: bob, Player: 2}, world.Actor{ID: carol, Group: 8})
	s.ok(s.Transfer(chest, 2, 7), s.Transfer(chest, 2, 8))
	s.through(1).saw("1 transferred chest", "1 transferred chest")
	assert.Equal(t, world.ReasonLocked, s.Can(alice, taking(chest)))
	assert.Equal(t, world.Allowed, s.Can(bob, taking(chest)))
	assert.Equal(t, world.Allowed, s.Can(carol, taking(chest)))
}

func TestAnObjectKeepsItsGroupWhenItsOwnerChangesGroup(t *testing.T) {
	s := newScene(t, world.Object{ID: chest, Kind: world.Storage, Locked: true, Owner: 1, Group: 7}).
		add(world.Actor{ID: alice, Player: 1, Group: 7}, world.Actor{ID: bob, Group: 7}, world.Actor{ID: carol, Group: 8})
	s.ok(s.SetCredentials(alice, world.Credentials{Player: 1, Group: 8}))
	assert.Equal(t, world.Allowed, s.Can(bob, taking(chest)))
	assert.Equal(t, world.ReasonLocked, s.Can(carol, taking(chest)))
}

func TestSetKeyAndSetCodeEachLeaveTheOther(t *testing.T) {
	s := newScene(t, world.Object{ID: dummy, Kind: world.Mannequin, Locked: true, Key: "brass", Code: "1"}).
		add(world.Actor{ID: alice, Keys: []string{"brass"}}, world.Actor{ID: bob, Keys: []string{"iron"}})
	s.ok(s.SetKey(dummy, "iron"))
	s.answers(world.ReasonLocked, alice, dressing(dummy))
	s.at(30).answers(world.Allowed, alice, withCode(dressing(dummy), "1"))
	s.ok(s.SetCode(dummy, "2"))
	s.answers(world.Allowed, bob, dressing(dummy))
	s.at(60).answers(world.ReasonWrongCode, alice, withCode(dressing(dummy), "1"))
	s.at(90).answers(world.Allowed, alice, withCode(dressing(dummy), "2"))
	s.ok(s.SetCode(dummy, ""), s.SetKey(dummy, ""))
	s.answers(world.ReasonLocked, bob, withCode(dressing(dummy), "2"))
}

// keypads has three locks with the code 0451 and one with none.
func keypads(t *testing.T, config world.Config) *scene {
	t.Helper()
	return newSceneWith(t, config,
		world.Object{ID: front, Kind: world.Door, Locked: true, Code: "0451"},
		world.Object{ID: board, Kind: world.Sign, Locked: true, Code: "0451"},
		world.Object{ID: dummy, Kind: world.Mannequin, Locked: true, Code: "0451", Owner: 9},
		world.Object{ID: chest, Kind: world.Storage, Locked: true},
	).add(world.Actor{ID: alice, Player: 1, At: m(0, 0, -3)})
}

// guesses gives a wrong code at each tick, on the door and the sign in turn.
func (s *scene) guesses(actor world.ID, ticks ...world.Tick) {
	s.t.Helper()
	for i, tick := range ticks {
		s.at(tick).answers(world.ReasonWrongCode, actor, withCode([]world.Request{opening(front), writing(board, "a")}[i%2], "451"))
	}
}

func rightCode() world.Request { return withCode(dressing(dummy), "0451") }

func TestACodePassesForOneRequest(t *testing.T) {
	s := keypads(t, world.Config{})
	assert.Equal(t, world.ReasonLocked, s.Can(alice, rightCode()), "Can takes no code")
	s.answers(world.Allowed, alice, rightCode())
	s.at(30).answers(world.ReasonLocked, alice, dressing(dummy))
	assert.True(t, s.object(dummy).Locked)
	assert.True(t, s.object(dummy).Coded)
}

func TestTheFifthWrongCodeLocksOutForThirtySeconds(t *testing.T) {
	for tick, want := range map[world.Tick]world.Reason{1620: world.ReasonLockedOut, 1621: world.Allowed} {
		s := keypads(t, world.Config{}).add(world.Actor{ID: bob, Player: 2, At: outside()})
		s.guesses(alice, 1, 31, 61, 91, 121)
		s.at(200).answers(world.ReasonLockedOut, alice, rightCode())
		s.answers(world.Allowed, bob, rightCode())
		s.answers(world.ReasonLockedOut, alice, withCode(writing(board, "a"), "wrong"))
		s.answers(world.ReasonLocked, alice, withCode(taking(chest), "0451"))
		s.at(300).answers(world.ReasonLocked, alice, dressing(dummy))
		s.at(tick).answers(want, alice, rightCode())
	}
}

func TestWrongCodesCountWithinThirtySeconds(t *testing.T) {
	for last, want := range map[world.Tick]world.Reason{1501: world.ReasonLockedOut, 1502: world.Allowed} {
		s := keypads(t, world.Config{})
		s.guesses(alice, 1, 31, 61, 91, last)
		s.answers(want, alice, rightCode())

		s = keypads(t, withRules(func(r *world.Rules) { r.CodeTries = 2 }))
		s.guesses(alice, 1, last)
		s.answers(want, alice, rightCode())
	}
}

func TestNeitherARightCodeNorARespawnClearsTheCount(t *testing.T) {
	s := keypads(t, world.Config{})
	s.guesses(alice, 1, 31)
	s.answers(world.Allowed, alice, rightCode())
	s.ok(s.Kill(alice), s.Revive(alice))
	s.guesses(alice, 61, 91)
	s.ok(s.Remove(alice))
	s.add(world.Actor{ID: bob, Player: 1, At: m(0, 0, -3)}).guesses(bob, 121)
	s.answers(world.ReasonLockedOut, bob, rightCode())
}

func TestActorsWithNoPlayerIDCountApart(t *testing.T) {
	s := keypads(t, world.Config{}).add(world.Actor{ID: bob, At: m(0, 0, -3)}, world.Actor{ID: carol, At: outside()})
	s.guesses(bob, 1, 31, 61, 91, 121)
	s.answers(world.ReasonLockedOut, bob, rightCode())
	s.answers(world.Allowed, carol, rightCode())
}

func TestTheCodeOfSomeoneWhoPassesIsIgnored(t *testing.T) {
	s := keypads(t, world.Config{}).add(world.Actor{ID: bob, Player: 9, At: m(0, 0, -3)})
	s.guesses(bob, 1, 31, 61, 91, 121)
	s.answers(world.Allowed, bob, withCode(dressing(dummy), "wrong"))
}

func TestWrongCodesAreForgottenAndNeverShown(t *testing.T) {
	s := keypads(t, world.Config{})
	var log strings.Builder
	s.ok(s.Trace(front, slog.New(slog.NewTextHandler(&log, nil))), s.SetCode(front, "sesame"))
	s.ok(s.Submit(alice, withCode(opening(front), "sesame?")))
	assert.NotContains(t, fmt.Sprintf("%+v %+v %s", s.step(), s.object(front), &log), "sesame")
	assert.Empty(t, s.through(1502).internals().Guesses.Records())
}
