package replica_test

import (
	"encoding/hex"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// script plays the connection of the golden file against a real server.
type script struct {
	*game
	test    *testing.T
	file    golden
	replica *replica.Replica
	client  world.ClientID
}

const (
	you, cart, bystander                         world.ID = 100, 101, 102
	front, vault, lobby, left, middle, right     world.ID = 1, 2, 3, 4, 5, 6
	board, chest, dummy, tailgate, rampart, shed world.ID = 7, 9, 10, 12, 13, 14
	farID, hugeID                                world.ID = 70_000, math.MaxUint32
)

func (s *script) furnish() {
	s.actor(world.Actor{ID: you, At: world.Meters(1, 0, -3), Player: 7})
	s.actor(world.Actor{ID: cart, Class: world.Vehicle, At: world.Meters(100, 0, 10)})
	s.actor(world.Actor{ID: bystander, At: world.Meters(-0.5, 0, 1)})
	const steamID = 76561198000000001
	_, err := s.Load(
		world.Object{ID: front, Kind: world.Door},
		world.Object{ID: vault, Kind: world.Door, At: world.Meters(4, 0, 0), Type: 300, Locked: true, Owner: steamID, Group: math.MaxUint64, Key: "brass", Code: "0451"},
		world.Object{ID: lobby, Kind: world.Slider, At: world.Meters(30, -2.5, 9), Yaw: world.Degrees(300), Bolted: true},
		world.Object{ID: left, Kind: world.Gate, At: world.Meters(2, 0, 40), Double: true, Swing: time.Second, Owner: steamID, Group: math.MaxUint64},
		world.Object{ID: middle, Kind: world.Shutter, At: world.Meters(-2, 0, 40), Link: left, Owner: steamID, Group: math.MaxUint64},
		world.Object{ID: right, Kind: world.Hatch, At: world.Meters(6, 0, 40), Link: left, Swing: world.Instant, Owner: steamID, Group: math.MaxUint64},
		world.Object{ID: board, Kind: world.Sign, At: world.Meters(2, 1, 2), Text: "<b>é😀</b>\nKeep out"},
		world.Object{ID: 8, Kind: world.Note, At: world.Meters(3, 1, 2)},
		world.Object{ID: chest, Kind: world.Storage, At: world.Meters(5, 0, 2)},
		world.Object{ID: dummy, Kind: world.Mannequin, At: world.Meters(6, 0, 2), Outfit: world.Outfit{Items: [7]uint32{1, 6: 70_000}, Pose: 2}},
		world.Object{ID: 11, Kind: world.Switch, At: world.Meters(7, 1, 2), Targets: []world.ID{front}},
		world.Object{ID: tailgate, Kind: world.Door, Mount: cart, At: world.Meters(0, 0.5, -2), Yaw: world.QuarterTurn},
		world.Object{ID: rampart, Kind: world.Wall, At: world.Meters(300, 0, 60), Size: world.Meters(500, 5, 1)},
		world.Object{ID: shed, Kind: world.Door, At: world.Meters(-100, 0, -100), Open: true},
		world.Object{ID: farID, Kind: world.Door, At: world.Meters(8, 0, 8), Type: 300},
		world.Object{ID: hugeID, Kind: world.Door, At: world.Meters(12, 0, 8)},
	)
	s.must(err)
}

// made steps the server and returns the packet that it makes, if any.
func (s *script) made() []string {
	s.Step()
	return s.next()
}

func (s *script) next() []string {
	packet, err := s.AppendPacket(nil, s.client, 0)
	if s.must(err); len(packet) == 0 {
		return nil
	}
	return []string{hex.EncodeToString(packet)}
}

// record plays a tick on the replica, and gives its packet to the server unless that is lost.
func (s *script) record(tick goldenTick, lost bool) {
	tick = play(s.test, s.replica, tick)
	if s.file.Ticks = append(s.file.Ticks, tick); tick.Send != "" && !lost {
		s.must(s.Receive(s.client, unhex(s.t, tick.Send)))
	}
}

func (s *script) tick(note string, submit ...goldenRequest) {
	s.record(goldenTick{Note: note, Receive: s.made(), Submit: submit}, false)
}

// look is a tick that also lists the objects, which must be as on the server.
func (s *script) look(note string) {
	s.record(goldenTick{Note: note, Receive: s.made(), Objects: []goldenObject{}}, false)
	for _, got := range s.file.Ticks[len(s.file.Ticks)-1].Objects {
		want, _ := s.Object(got.ID)
		require.Equal(s.t, goldenObjectOf(want), got, note)
	}
}

// lose is a tick in which nothing gets through.
func (s *script) lose(note string) {
	s.made()
	s.record(goldenTick{Note: note}, true)
}

func (s *script) doorsChange() {
	s.Step()
	s.must(s.Open(farID))
	s.look("A join: the welcome, the view, every kind of object, a door in mid-swing, and pages.")
	s.must(s.Open(front))
	s.must(s.Open(left))
	s.must(s.Open(hugeID))
	s.must(s.Unbolt(lobby))
	s.tick("Short toggles, three of them for a link; a door record for an id too large for one, and for an unbolting.")
	s.must(s.Close(farID))
	s.must(s.Bolt(shed, false))
	s.look("A reversal in mid-swing, and a bolt that closes.")
	s.tick("")
	s.tick("")
	s.tick("")
	s.must(s.Open(farID))
	s.look("A long toggle. Someone stands in the leaf of door 1, so it is held.")
	s.must(s.Place(bystander, world.Meters(50, 0, 50)))
	s.must(s.Unlock(vault))
	s.must(s.Transfer(chest, 7, 8))
	s.tick("The leaf is let go. An unlocking and a transfer each send the whole object.")
	s.must(s.Lock(vault))
	s.must(s.Open(tailgate))
	s.Step()
	s.record(goldenTick{Note: "The host sends no packet in this tick."}, false)
	s.must(s.Close(hugeID))
	s.look("So the next has age records.")
}

func (s *script) requestsAreMade() {
	s.tick("A request of each action.",
		goldenRequest{Action: "toggle", Target: vault, Open: true, Code: "0451"},
		goldenRequest{Action: "write", Target: board},
		goldenRequest{Action: "open_storage", Target: chest},
		goldenRequest{Action: "close_storage", Target: 999},
		goldenRequest{Action: "dress", Target: dummy, Outfit: [7]uint32{2: 500}, Pose: 9},
	)
	s.lose("Their outcomes are lost, so they are sent again.")
	s.tick("The server repairs the loss unasked.")
	s.tick("It answers the repeats from what it stored.")
	s.record(goldenTick{Note: "No copy of this one arrives.", Receive: s.made(), Submit: []goldenRequest{{Action: "write", Target: 8, Text: "né"}}}, true)
	for range 10 {
		s.record(goldenTick{Receive: s.made()}, true)
	}
	s.tick("")
}

func (s *script) packetsGoAstray() {
	s.must(s.Remove(right))
	late := s.made()
	s.must(s.Close(left))
	good := s.next()[0]
	s.record(goldenTick{
		Note: "Refused: another version, another epoch, cut short, too long, an unknown record, empty. Then a link closes without " +
			"door 6, which therefore vanishes. The overtaken packet with its removal is ignored, and so is a repeat.",
		Refuse:  []string{"02" + good[2:], good[:2] + "00" + good[4:], good[:len(good)-2], good + "00", good[:len(good)-2] + "f9ff", ""},
		Receive: []string{good, late[0], good},
	}, false)
	s.tick("The repair of the overtaken packet emits nothing.")
	s.must(s.Remove(left))
	s.must(s.Place(cart, world.Meters(200, 0, 10)))
	s.look("The link's first door goes and the last stays. The vehicle leaves the view with its door.")
	s.must(s.Place(you, world.Meters(200, 0, -3)))
	s.tick("The view moves: a column of regions goes, and the vehicle's comes.")
	s.must(s.Place(you, world.Meters(5000, 0, 0)))
	s.lose("A teleport away is lost,")
	s.must(s.Remove(farID))
	s.must(s.Close(front))
	s.must(s.Place(you, world.Meters(200, 0, -3)))
	s.look("so on return the pages show what went and what changed.")
	s.must(s.Remove(you))
	s.look("The actor is removed, and its client sees nothing.")
}

func TestTheServerWritesAndReadsTheGoldenPackets(t *testing.T) {
	rules := world.DefaultRules()
	rules.ViewRegions = 1
	s := &script{game: newGame(t, world.Config{TickRate: 10, Rules: rules}), test: t, file: golden{Epoch: 0xDEADBEEF}}
	s.furnish()
	var err error
	s.client, err = s.Connect(you, world.Connection{Epoch: s.file.Epoch})
	s.must(err)
	s.replica, err = replica.New(replica.Config{Epoch: s.file.Epoch})
	s.must(err)
	s.doorsChange()
	s.requestsAreMade()
	s.packetsGoAstray()
	require.Equal(t, readGolden(t, goldenPath), s.file)
}
