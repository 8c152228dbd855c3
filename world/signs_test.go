package world_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func noticeboard(t *testing.T, config world.Config, kind world.Kind) *scene {
	t.Helper()
	return newSceneWith(t, config, world.Object{ID: board, Kind: kind, Text: "old"}).add(world.Actor{ID: alice})
}

func TestAWriteStoresTheTrimmedText(t *testing.T) {
	s := noticeboard(t, world.Config{}, world.Sign)
	s.ok(s.Write(alice, board, " a\r\nb\rc\t\n"))
	assert.Equal(t, []world.Event{{Tick: 1, Kind: world.EventSignWritten, Target: board, Actor: alice, By: alice, Text: "a\nb\nc"}}, s.step())
	assert.Equal(t, "a\nb\nc", s.object(board).Text)
	s.at(26).answers(world.Allowed, alice, writing(board, ""))
	assert.Empty(t, s.object(board).Text)
}

func TestPlayersTheHostAndHooksMeetTheSameTextChecks(t *testing.T) {
	const fine = world.Allowed
	lines := func(breaks int) string { return strings.Repeat("a\n", breaks) + "a" }
	for text, want := range map[string]struct{ sign, note world.Reason }{
		"\t\n":                               {world.ReasonBlank, world.ReasonBlank},
		"\xff" + lines(200):                  {world.ReasonInvalidText, world.ReasonInvalidText},
		"a\x1b":                              {world.ReasonInvalidText, world.ReasonInvalidText},
		" " + strings.Repeat("é", 115) + " ": {fine, fine},
		lines(115):                           {world.ReasonTooLong, world.ReasonTooLong},
		lines(8):                             {fine, fine},
		lines(8) + "<br><b>":                 {world.ReasonTooManyLines, fine},
		"<b>open":                            {world.ReasonBadMarkup, fine},
		"<SIZE=9>a</size>":                   {world.ReasonBadMarkup, fine},
	} {
		for kind, want := range map[world.Kind]world.Reason{world.Sign: want.sign, world.Note: want.note} {
			noticeboard(t, world.Config{}, kind).answers(want, alice, writing(board, text))

			hooked := world.Config{Hooks: world.Hooks{Write: func(world.Attempt) (string, bool) { return text, true }}}
			noticeboard(t, hooked, kind).answers(want, alice, writing(board, "fine"))

			s := noticeboard(t, world.Config{}, kind)
			if err := s.SetText(board, text); want != fine {
				require.ErrorIs(t, err, want)
			}
			assert.Equal(t, want != fine, s.object(board).Text == "old")
		}
	}
}

func TestTheLockComesBeforeTheTextAndTheTextBeforeTheHook(t *testing.T) {
	s := noticeboard(t, world.Config{Hooks: world.Hooks{Write: func(world.Attempt) (string, bool) { return "\xff", false }}}, world.Sign)
	s.answers(world.ReasonBlank, alice, writing(board, " "))
	s.at(30).answers(world.ReasonVetoed, alice, writing(board, "a"))
	s.ok(s.Lock(board))
	s.at(60).answers(world.ReasonLocked, alice, writing(board, " "))

	s.watch(world.EventSignWritten).ok(s.SetText(board, "the host meets neither"))
	assert.Contains(t, s.step(), world.Event{Tick: 61, Kind: world.EventSignWritten, Target: board, Text: "the host meets neither"})
}

func TestLenientMarkupStillBansSize(t *testing.T) {
	s := noticeboard(t, world.Config{LenientMarkup: true}, world.Sign)
	s.answers(world.Allowed, alice, writing(board, "<b>open"))
	s.at(30).answers(world.ReasonBadMarkup, alice, writing(board, "<size=9>"))
}

func TestLoadingChecksOnlyTheLengthOfText(t *testing.T) {
	s := newScene(t, world.Object{ID: board, Kind: world.Sign, Text: " <size=9>\xff"})
	assert.Equal(t, " <size=9>\xff", s.object(board).Text)
	s.spawn(world.Object{Kind: world.Sign, Text: strings.Repeat("\n", 230)})
	s.rejectsObject("too long", world.Object{Kind: world.Note, Text: strings.Repeat("a", 231)})
}

func TestHooksAreToldWhatIsAttempted(t *testing.T) {
	var got []world.Attempt
	note := func(a world.Attempt) bool { got = append(got, a); return true }
	hooks := world.Hooks{Toggle: note, OpenStorage: note, Write: func(a world.Attempt) (string, bool) { return " new\r\ntext ", note(a) }}
	s := noticeboard(t, world.Config{Hooks: hooks}, world.Sign)
	s.spawn(world.Object{ID: front, Kind: world.Door, At: m(5, 0, 0)})
	s.spawn(world.Object{ID: chest, Kind: world.Storage})
	for _, request := range []world.Request{opening(front), taking(chest), writing(board, " hi ")} {
		s.answers(world.Allowed, alice, request)
	}
	assert.Equal(t, []world.Attempt{
		{Actor: alice, Target: front, Open: true, DryRun: true}, {Actor: alice, Target: front, Open: true},
		{Actor: alice, Target: chest, DryRun: true}, {Actor: alice, Target: chest},
		{Actor: alice, Target: board, Text: "hi", DryRun: true}, {Actor: alice, Target: board, Text: "hi"},
	}, got)
	assert.Equal(t, "new\ntext", s.object(board).Text)
}

func TestAHookMayReadTheWorldButNotChangeIt(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: outside()}, world.Actor{ID: bob, At: outside()})
	calls := 0
	s.SetHooks(world.Hooks{Toggle: func(world.Attempt) bool {
		calls++
		hash := s.Hash()
		for _, err := range []error{
			s.Remove(front), s.Kill(alice), s.Move(alice, inside()), s.Shoot(inside(), outside()), s.Toggle(bob, front, true),
			errorOf(s.Spawn(world.Object{Kind: world.Door})), errorOf(s.AddActor(world.Actor{})), errorOf(s.Build(bob, world.Object{Kind: world.Sign})),
		} {
			require.ErrorContains(t, err, "hook")
		}
		assert.Nil(t, s.Step())
		assert.Equal(t, world.Allowed, s.Can(bob, opening(front)), "and the hook does not meet itself")
		require.ErrorContains(t, s.Open(front), "hook", "still, after Can")
		assert.Equal(t, hash, s.Hash())
		return !s.object(front).Open
	}})
	s.answers(world.Allowed, alice, opening(front))
	s.ok(s.Close(front))
	s.through(2).saw("1 door_opened front alice by request", "2 door_closed front by host")
	assert.Equal(t, 2, calls)
}
