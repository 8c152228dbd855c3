package replay_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

func TestAGameWithCodeOfItsOwnReplaysWithoutIt(t *testing.T) {
	for seed := range uint64(4) {
		b := newBase(t, seed)
		b.play(int(seed))
		b.give()
		file := recorded(t, b.World, replay.Options{KeyframeTicks: 20}, func() { b.play(150) })
		require.NoError(t, verify(t, file))

		var clip bytes.Buffer
		require.NoError(t, newPlayer(t, file).Export(&clip, 30, 90))
		require.NoError(t, verify(t, clip.Bytes()))
	}
}

func TestAGameWithCodeOfItsOwnSurvivesARestoreAtEveryTick(t *testing.T) {
	b := newBase(t, 5)
	replaytest.Sync(t, b.World)
	b.play(200)
}

func TestARestoredGameGoesOnAsTheOldOneDoes(t *testing.T) {
	b, twin := newBase(t, 6), newBase(t, 6)
	for range 30 {
		hooks := world.Hooks(stateOf(twin.World).Hooks)
		var err error
		twin.World, err = replay.Restore(bytes.NewReader(snapshot(t, twin.World)))
		require.NoError(t, err)
		twin.SetHooks(hooks)
		require.NoError(t, twin.setUp(twin.World))
		b.play(7)
		twin.play(7)
		require.Equal(t, snapshot(t, b.World), snapshot(t, twin.World))
	}
}

// failures is a test that only collects its errors.
type failures struct {
	testing.TB
	text string
}

func (f *failures) Error(args ...any) { f.text += fmt.Sprint(args...) }

// raid records three seconds from before the game is set up. The door is hit at tick 1.
func raid(t *testing.T, game *studio, padding int) []byte {
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	door, player := world.ID(1+padding), world.ID(2+padding)
	_, err = w.Load(world.Object{ID: door, Kind: world.Door})
	require.NoError(t, err)
	_, err = w.AddActor(world.Actor{ID: player, At: world.Meters(0, 0, -3)})
	require.NoError(t, err)
	return recorded(t, w, replay.Options{Names: map[world.ID]string{door: "front", player: "ann"}}, func() {
		require.NoError(t, game.setUp(w))
		require.NoError(t, game.health.Set(door, health{100}))
		require.NoError(t, game.loot.Set(door, loot{Label: "\x1b[2J", Finder: player}))
		blow, err := game.hit.Request(door, hit{30})
		require.NoError(t, err)
		require.NoError(t, w.Submit(player, blow))
		for range 150 {
			w.Step()
		}
	})
}

func TestRerunSaysWhereAGamesCodeNowDiffers(t *testing.T) {
	file := raid(t, &studio{repair: 5}, 0)
	replaytest.Rerun(t, file, (&studio{repair: 5}).setUp)
	replaytest.Rerun(t, golden(t, "v2.recording"), (&studio{repair: 5}).setUp)

	for want, setUp := range map[string]func(*world.World) error{
		"tick 51: front: health.points is 75 in the recording and 76 in this run": (&studio{repair: 6}).setUp,
		"tick 1: front: event is none in the recording and {event denied":         func(*world.World) error { return nil },
		"setting the world up: the disk is full":                                  func(*world.World) error { return errFull },
	} {
		failed := &failures{TB: t}
		replaytest.Rerun(failed, file, setUp)
		assert.Contains(t, failed.text, want)
	}
}

func TestANewerGameReadsComponentsFromAPlayer(t *testing.T) {
	type newer struct{ Armour, Points int32 }
	file := raid(t, &studio{repair: 5}, 0)
	p := newPlayer(t, file)
	require.NoError(t, p.Seek(1))
	before, _ := p.World().Definition(1)
	health, err := world.Register[newer](p.World(), "health", world.VisibleToNone)
	require.NoError(t, err)
	_, err = world.Register[newer](p.World(), "shield", world.VisibleToAll)
	require.ErrorContains(t, err, "the recording has none of that name at tick 1")
	now, _ := health.Get(1)
	assert.Equal(t, newer{Points: 70}, now)
	after, _ := p.World().Definition(1)
	assert.Equal(t, before, after, "a changed manifest would not match the next keyframe")

	resumed, err := replay.Resume(bytes.NewReader(file))
	require.NoError(t, err)
	_, err = world.Register[newer](resumed, "shield", world.VisibleToAll)
	require.NoError(t, err)
}

func TestToolsReadComponentsByTheManifest(t *testing.T) {
	file := raid(t, &studio{repair: 5}, 0)
	p := newPlayer(t, file)
	require.NoError(t, p.Seek(1))
	assert.Contains(t, tooling.Entity(stateOf(p.World()), p.Info().Names, 1),
		`health.points 70, latchkey.timer.repair.at 51, loot.items [], loot.label "\x1b[2J", loot.finder ann`)

	found, _, err := diff(t, file, raid(t, &studio{repair: 5}, 7))
	require.NoError(t, err)
	assert.Empty(t, found.Differences, "ids within components pair by name too")

	found, _, err = diff(t, file, raid(t, &studio{repair: 6}, 7))
	require.NoError(t, err)
	assert.Equal(t, "[tick 51: front: health.points is 75 in A and 76 in B "+
		`tick 51: front: input is {op set, target front, component "health", health.points 75} in A and `+
		`{op set, target front, component "health", health.points 76} in B]`, fmt.Sprint(found.Differences))
}

func TestAComponentThatTheReaderDoesNotKnowIsKept(t *testing.T) {
	saved := golden(t, "v2.snapshot")
	w, err := replay.Restore(bytes.NewReader(saved))
	require.NoError(t, err)
	w, err = replay.Restore(bytes.NewReader(snapshot(t, w)))
	require.NoError(t, err)

	points, err := world.Register[armoured](w, "health", world.VisibleToAll)
	require.NoError(t, err)
	got, _ := points.Get(owner)
	assert.Equal(t, armoured{Points: 1000}, got)
	_, err = world.Register[struct{ Label bool }](w, "loot", world.VisibleToAll)
	assert.ErrorContains(t, err, "loot.label is text")
}

func TestAFloodIsStoredWithoutItsText(t *testing.T) {
	long := strings.Repeat("x", 60_000)
	flood := func(text string) []byte {
		w, door, player := house()
		sign, err := w.Spawn(world.Object{Kind: world.Sign})
		require.NoError(t, err)
		return recorded(t, w, replay.Options{}, func() {
			require.NoError(t, w.Write(player, sign, "first"))
			require.NoError(t, w.Submit(player, world.Request{Action: world.ActionChangeCode, Target: door}))
			for range 10 {
				require.NoError(t, w.Submit(player, world.Request{Action: world.ActionWrite, Target: sign, Text: text, Code: text}))
				require.NoError(t, w.Submit(player, world.Request{Action: world.ActionChangeCode, Target: door, NewCode: text[:min(100, len(text))]}))
				require.NoError(t, w.Write(99, sign, text))
				w.Step()
			}
		})
	}
	require.NoError(t, verify(t, flood(long)))
	assert.Equal(t, flood(""), flood(long))
}

func TestADamagedManifestIsNamed(t *testing.T) {
	w, door, _ := house()
	points, err := world.Register[health](w, "health", world.VisibleToAll)
	require.NoError(t, err)
	require.NoError(t, points.Set(door, health{1}))
	file := snapshot(t, w)
	for want, change := range map[string][2]string{
		"declaration 1: health.points is of the unknown type #99": {"points\x04", "points\x63"},
		"declaration 1: field fields claims a length of 127":      {"health\x01", "health\x7f"},
		`declaration 1: the name "he\x00lth" must be`:             {"health", "he\x00lth"},
		"declaration 1: visibility is #9":                         {"points\x04\x00\x00\x01", "points\x04\x00\x00\x09"},
		`object 1: the world has no component named "health"`:     {"health", "wealth"},
		"object 1: health.points is malformed or out of range":    {"points\x04", "points\x01"},
		"sight is -1": {"sight\x00", "sight\x01"},
	} {
		err := restore(tampered(t, file, blocks.StateStart, []byte(change[0]), []byte(change[1])))
		require.ErrorIs(t, err, replay.ErrDamaged, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatALaterBuildAddsIsSkippedOrNamed(t *testing.T) {
	w, _, _ := house()
	file := recorded(t, w, replay.Options{}, func() { w.Step() })
	with := func(block int, section string) error {
		all := split(t, file)
		all[block].body = slices.Concat([]byte(section), all[block].body)
		return verify(t, seal(blocks.Recording, all...))
	}
	for _, block := range []int{0, 1, stateBlocks + 1} {
		require.NoError(t, with(block, "\x40\x03abc"))
		require.ErrorIs(t, with(block, "\x3f\x03abc"), replay.ErrVersion)
		require.ErrorContains(t, with(block, "\x40\xff\xff\xff\x7f"), "runs past the end of the block")
	}
	rule := func(replacement string) error {
		return verify(t, tampered(t, file, blocks.StateStart, []byte("sight\x00"), []byte(replacement)))
	}
	require.NoError(t, rule("later\x00"), "a rule that is off changes nothing")
	require.ErrorIs(t, rule("later\x02"), replay.ErrVersion)
	assert.ErrorContains(t, rule("later\x02"), `the rule "later"`)
}

func TestVersionTwoBlocksOutOfOrderAreDamage(t *testing.T) {
	w, _, _ := house()
	all := split(t, recorded(t, w, replay.Options{KeyframeTicks: 1}, func() { w.Step() }))
	start, end, ticks, nextStart := all[0], all[1], all[3], all[4]
	for want, forged := range map[string][]block{
		"a part of a state should be here": {start, ticks},
		"none is open":                     {start, end, ticks, nextStart, end},
		"a second keyframe of tick 0":      {start, end, start},
		"its tick, 1, cannot follow":       {start, end, nextStart},
		"type 1 is out of order":           {start, {blocks.State, 0, start.body}, end},
		"0 objects, and claims 1":          {start, {blocks.StateEnd, 0, end.body[len(end.body)-10:]}},
	} {
		err := verify(t, seal(blocks.Recording, forged...))
		require.ErrorIs(t, err, replay.ErrDamaged, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestRetiredIDsInARunTakeNoRoom(t *testing.T) {
	w, _, _ := house()
	before := len(snapshot(t, w))
	for id := range world.ID(1<<20 + 5) { // one range holds no more than 1<<20
		stateOf(w).IDs.Retire(100 + id)
	}
	file := snapshot(t, w)
	assert.Less(t, len(file), before+20)
	assert.NoError(t, restore(file))
}

func TestDiffListsARuleThatARecordingPredatesOnlyToExplainMore(t *testing.T) {
	var file bytes.Buffer
	p := newPlayer(t, goldenRecording)
	rules := &stateOf(p.World()).Rules
	rules.HideOwners = true // changes no tick
	require.NoError(t, p.Export(&file, 0, 0))
	found, _, err := diff(t, goldenRecording, file.Bytes())
	require.NoError(t, err)
	assert.Equal(t, []string{"hide owners", "last tick"}, []string{found.Differences[0].Field, found.Differences[1].Field})

	var same bytes.Buffer
	rules.HideOwners = false
	require.NoError(t, p.Export(&same, 0, 0))
	found, _, err = diff(t, same.Bytes(), file.Bytes())
	require.NoError(t, err)
	assert.Len(t, found.Differences, 1, "both know the rule")

	older := tampered(t, same.Bytes(), blocks.StateStart, []byte("hide owners"), []byte("hide nobody"))
	found, _, err = diff(t, older, file.Bytes())
	require.NoError(t, err)
	assert.Empty(t, found.Differences)
}

// set records a door that is given a value at tick 2, of a component that is registered before the recording or just then.
func set[T any](t *testing.T, value T, late bool) []byte {
	w, door, _ := house()
	register := func() *world.Component[T] {
		c, err := world.Register[T](w, "health", world.VisibleToAll)
		require.NoError(t, err)
		return c
	}
	if !late {
		register()
	}
	return recorded(t, w, replay.Options{Names: map[world.ID]string{door: "front"}}, func() {
		w.Step()
		require.NoError(t, register().Set(door, value))
		w.Step()
		w.Step()
	})
}

type armoured struct{ Armour, Points int32 }

func TestDiffComparesComponentsByTheNamesOfTheirFields(t *testing.T) {
	file := set(t, health{5}, false)
	assert.Empty(t, differences(t, file, set(t, armoured{Points: 5}, false)))

	found, lines, err := diff(t, file, set(t, armoured{Armour: 5}, false))
	require.NoError(t, err)
	assert.Contains(t, lines, "tick 2: front: health.points is 5 in A and 0 in B", "though the bytes and the hashes are the same")
	assert.Zero(t, found.Rejoined)
}

func TestRerunTakesANewerStructForAComponentThatWasRegisteredLate(t *testing.T) {
	var points *world.Component[armoured]
	replaytest.Rerun(t, set(t, health{5}, true), func(w *world.World) (err error) {
		points, err = world.Register[armoured](w, "health", world.VisibleToAll)
		return err
	})
	got, _ := points.Get(points.AppendIDs(nil)[0])
	assert.Equal(t, armoured{Points: 5}, got)
}
