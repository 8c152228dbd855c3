package replica_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

var create = flag.Bool("create", false, "write "+golden2Path+", which must not exist: clients in the field rely on it")

// kit has a field of every type.
type kit struct {
	Lit    bool
	I8     int8
	I16    int16
	I32    int32
	I64    int64
	U8     uint8
	U16    uint16
	U32    uint32
	U64    uint64
	At     world.Vec
	Yaw    world.Angle
	Since  world.Tick
	Holder world.ID
	Maker  world.PlayerID
	Clan   world.GroupID
	Name   string `latchkey:"max=12"`
	Slots  [4]int16
	Notes  [2]string `latchkey:"max=4"`
}

type wish struct {
	Answer uint8
	Loud   bool
	By     int64
	Words  [3]string `latchkey:"max=8"`
}

// script2 plays the connection of the second golden file against a real server.
type script2 struct {
	script
	kits   *world.Component[kit]
	points *world.Component[health]
}

const generator, button world.ID = 15, 11

func (s *script2) furnish() {
	s.kits = must(world.Register[kit](s.World, "kit", world.VisibleToAll))
	s.points = must(world.Register[health](s.World, "health", world.VisibleToPassers))
	must(s.NewReason("no_fuel"))
	must(world.Handle(s.World, "wish", world.Admission{NoTarget: true}, func(_, _ world.ID, w wish) world.Reason { return world.Reason(w.Answer) }))
	s.must(s.SetBlueprints(
		world.Blueprint{Name: "fence", Object: world.Object{Kind: world.Wall, Type: 300, Size: world.Meters(1, 1, 0.1)}},
		world.Blueprint{Name: "barn_door", Object: world.Object{Kind: world.Door, Double: true}},
	))
	full := kit{
		true, math.MinInt8, math.MaxInt16, math.MinInt32, math.MinInt64, math.MaxUint8, 300, math.MaxUint32, math.MaxUint64,
		world.Meters(-1.5, 0, 2), -7, 1 << 60, you, 76561198000000001, 8, "é😀", [4]int16{0, -2, 3}, [2]string{"a"},
	}
	s.actor(world.Actor{ID: you, At: world.Meters(1, 0, -3), Player: 7, With: []world.Value{s.points.Value(health{80, "you"})}})
	s.actor(world.Actor{ID: cart, Class: world.Vehicle, At: world.Meters(20, 0, -10), Player: 8})
	s.actor(world.Actor{ID: bystander, Class: world.NPC, At: world.Meters(-9, 0, -4), With: []world.Value{s.kits.Value(kit{})}})
	s.must(s.SetSpeedLimit(you, world.Speed{Ground: 5 * world.Meter, Vertical: world.Meter}))
	_, err := s.Load(
		world.Object{ID: front, Kind: world.Door, Owner: 7, ClearAfter: 200 * time.Millisecond},
		world.Object{ID: vault, Kind: world.Door, At: world.Meters(3, 0, 0), Locked: true, Owner: 8, Code: "0451", With: []world.Value{s.points.Value(health{100, "steel"})}},
		world.Object{ID: board, Kind: world.Sign, At: world.Meters(-1, 1, -2), Owner: 7},
		world.Object{ID: chest, Kind: world.Storage, At: world.Meters(3, 0, -2)},
		world.Object{ID: dummy, Kind: world.Mannequin, At: world.Meters(4, 0, -3), Secret: true},
		world.Object{ID: button, Kind: world.Switch, At: world.Meters(0, 1, -5), Pressable: true},
		world.Object{ID: tailgate, Kind: world.Door, Mount: cart, At: world.Meters(0, 0.5, -2)},
		world.Object{ID: generator, Kind: world.Fixture, At: world.Meters(6, 0, -6), With: []world.Value{s.kits.Value(full)}},
	)
	s.must(err)
}

func (s *script2) survey(note string) {
	s.record(goldenTick{Note: note, Receive: s.made(), Objects: []goldenObject{}, Actors: []goldenActor{}}, false)
	require.Zero(s.t, s.replica.Unconfirmed(), "a client that does not predict would differ")
	for _, id := range s.replica.AppendActors(s.replica.AppendObjects(nil)) {
		want, wanted := s.kits.Get(id)
		got, held := must(replica.Bind[kit](s.replica, "kit")).Get(id)
		require.Equal(s.t, []any{want, wanted}, []any{got, held}, note)
	}
}

func (s *script2) idle(ticks int) {
	for range ticks {
		s.tick("")
	}
}

func (s *script2) join() {
	s.tick("A join. The setup does not fit in one packet, and nothing that needs it comes before it is whole.")
	s.record(goldenTick{Receive: s.made(), Blueprints: []goldenBlueprint{}, Credentials: &goldenCredentials{}}, false)
	s.tick("")
	s.survey("Components with every type of field, and actors.")
}

func (s *script2) actorsMove() {
	move := func(note string, lost bool, x, y, z world.Length, yaw world.Angle, submit ...goldenRequest) {
		s.record(goldenTick{Note: note, Receive: s.made(), Move: &goldenMove{[3]world.Length{x, y, z}, yaw}, Submit: submit}, lost)
	}
	move("An input, whose packet is lost.", true, 100, 0, -200, 0)
	move("The same again makes a run.", true, 100, 0, -200, 0)
	move("Each part can change. A request says which input it follows.", false, -200, 50, 400, world.QuarterTurn, goldenRequest{Action: "toggle", Target: front, Open: true})
	move("Inputs that the server has queued are not sent again.", false, 0, -50, 0, world.QuarterTurn)
	s.tick("")
	s.record(goldenTick{Note: "The door is open, and its barrier is still up.", Receive: s.made(), Objects: []goldenObject{}}, false)
	s.must(s.Place(bystander, world.Meters(-8.007, 0.5, -4.009)))
	s.must(s.Turn(bystander, 1000))
	s.must(s.Place(cart, world.Meters(20.003, 0, -9)))
	s.survey("A rounded pose with a height, and a vehicle's exact one.")
	s.must(s.Kill(bystander))
	s.idle(2)
	s.survey("At rest, a pose is exact.")
}

func (s *script2) requestsAreMade() {
	s.tick("The other requests of protocol 1, and a guest's.",
		goldenRequest{Action: "write", Target: board, Text: "Mine"},
		goldenRequest{Action: "open_storage", Target: chest},
		goldenRequest{Action: "close_storage", Target: chest},
		goldenRequest{Action: "dress", Target: dummy, Outfit: [7]uint32{2: 500}, Pose: 9},
		goldenRequest{Action: "enter_code", Target: vault, Code: "0451"},
	)
	s.tick("A guest is shown what only those who pass are. Then every other request of ours.",
		goldenRequest{Action: "set_lock", Target: front, Locked: true},
		goldenRequest{Action: "change_code", Target: front, NewCode: "sesame"},
		goldenRequest{Action: "grant", Target: front, Player: 76561198000000002},
		goldenRequest{Action: "revoke", Target: front, Player: 9},
		goldenRequest{Action: "dismantle", Target: board},
		goldenRequest{Action: "press", Target: button},
		goldenRequest{Action: "build_blueprint", Name: "fence", At: [3]world.Length{-2000, 0, -6000}, Yaw: 40000},
	)
	s.survey("")
	wishes := []goldenRequest{
		{Action: "custom", Name: "wish"},
		{Action: "custom", Name: "wish", Payload: map[string]any{"answer": 128.0, "loud": true, "by": -5e9, "words": []any{"", "né"}}},
	}
	for reason := world.ReasonRateLimited; reason <= world.ReasonListFull; reason++ {
		if reason != world.ReasonTimedOut && reason != world.ReasonUnknownTarget {
			wishes = append(wishes, goldenRequest{Action: "custom", Name: "wish", Payload: map[string]any{"answer": float64(reason)}})
		}
	}
	note := "A game's request, which here is answered with whatever reason it asks for."
	for some := range slices.Chunk(wishes, 8) {
		s.tick(note, some...)
		note = ""
	}
	s.tick("")
}

func (s *script2) credentialsChange() {
	change := func(note string, who world.Credentials) {
		s.must(s.SetCredentials(you, who))
		s.record(goldenTick{Note: note, Receive: append(s.made(), s.next()...), Credentials: &goldenCredentials{}}, false)
		require.Equal(s.t, who.Keys, s.replica.Me().Keys)
	}
	keys := strings.Fields("brass clé")
	for i := range 10 {
		keys = append(keys, strings.Repeat(string(rune('a'+i)), 128))
	}
	change("An admin is shown an owner that was hidden, which is no transfer. The keys take two packets.",
		world.Credentials{Player: 7, Group: math.MaxUint64, Admin: true, Keys: keys})
	change("The owner is hidden again, and the list of keys is cut.", world.Credentials{Player: 7, Keys: keys[1:2]})
	s.idle(10)
	s.must(s.Transfer(chest, 7, 0))
	s.tick("A real transfer.")
}

func (s *script2) theGameChanges() {
	s.must(s.kits.Set(generator, kit{I8: 1}))
	s.must(s.kits.Remove(bystander))
	s.must(s.Revoke(vault, 7))
	good := s.made()[0]
	with := func(records string) string { return good[:len(good)-2] + records + "ff" }
	s.record(goldenTick{
		Note: "Refused: the other version, an extension cut short, a component that the setup lacks, a value with a byte to spare. " +
			"Then components change and go, and an unknown extension and a longer heartbeat are passed over.",
		Refuse:  []string{"01efbeadde7fff", with("fe0405"), with("fe03050f01007f00"), with("fe03060f0100010101")},
		Receive: []string{with("fe7f02abcd" + "fe02020155")},
	}, false)

	must(world.Register[struct{ Fuel int32 }](s.World, "kit", world.VisibleToAll))
	rules := s.Rules()
	rules.Reach = 6 * world.Meter
	s.must(s.SetRules(rules))
	s.made()
	s.record(goldenTick{
		Note:    "The rules change and a component gains a field. The first part of the new setup is lost, so the packet with the second is not applied.",
		Receive: s.next(),
	}, false)
	s.idle(5)
	s.survey("")

	s.must(s.Open(tailgate))
	s.must(s.Bolt(vault, false))
	s.Step()
	s.record(goldenTick{Note: "The host sends no packet in this tick."}, false)
	s.survey("So the next has an age record, before a toggle and a door record.")

	s.must(s.Remove(bystander))
	s.must(s.Remove(generator))
	s.tick("An actor and an object are destroyed.")
	s.must(s.Place(you, world.Meters(5000, 0, 0)))
	s.idle(2)
	s.survey("All else has only left the view.")
}

// compact puts each event, object, actor, blueprint, move and request on a line of its own.
func compact(file golden) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	check(encoder.Encode(file))
	item := regexp.MustCompile(`\{\s+"(event|id|action|name|step)"([^{}]|\{[^{}]*\})*\}`)
	return item.ReplaceAllStringFunc(text.String(), func(object string) string {
		return strings.NewReplacer("{ ", "{", " }", "}", "[ ", "[", " ]", "]").Replace(regexp.MustCompile(`\n\s*`).ReplaceAllString(object, " "))
	})
}

func TestTheServerWritesAndReadsTheGoldenPacketsOfProtocol2(t *testing.T) {
	s := &script2{script: script{game: newGame(t, world.Config{TickRate: 10, Rules: world.HardenedRules()}), test: t, file: golden{Epoch: 0xDEADBEEF}}}
	s.furnish()
	s.client = must(s.Connect(you, world.Connection{Epoch: s.file.Epoch, Protocol: 2, Actors: true}))
	s.replica = must(replica.New(replica.Config{Epoch: s.file.Epoch}))
	s.join()
	s.actorsMove()
	s.requestsAreMade()
	s.credentialsChange()
	s.theGameChanges()
	usesEverything(t, s.file)

	if *create {
		file, err := os.OpenFile(golden2Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		require.NoError(t, err)
		must(file.WriteString(compact(s.file)))
		require.NoError(t, file.Close())
	}
	require.Equal(t, compact(readGolden(t, golden2Path)), compact(s.file))
}

func usesEverything(t *testing.T, file golden) {
	used := map[string]bool{}
	for _, tick := range file.Ticks {
		for _, e := range tick.Events {
			used[e.Event], used[e.Reason] = true, true
		}
		for _, q := range tick.Submit {
			used[q.Action] = true
		}
	}
	var u wire.Update
	for _, packet := range file.packets(t) {
		require.NoError(t, u.Decode(packet, file.Epoch))
		for record, there := range map[string]bool{
			"welcome": u.HasWelcome, "view": u.HasView, "object": len(u.Objects) > 0, "door": len(u.Doors) > 0, "gone": len(u.Gone) > 0,
			"page": len(u.Pages) > 0, "setup": u.HasSetup, "heartbeat": u.HasHeartbeat, "self": u.HasSelf,
			"destroyed": len(u.Destroyed) > 0, "values": len(u.Values) > 0, "actor": len(u.Actors) > 0, "poses": len(u.Poses) > 0,
			"credentials": len(u.Credentials) > 0,
		} {
			used[record] = used[record] || there
		}
	}
	wanted := strings.Fields(`welcome view object door gone page setup heartbeat self destroyed values actor poses credentials no_fuel
		accepted component_added component_changed component_removed actor_appeared actor_vanished`)
	for action := world.ActionToggle; action <= world.ActionCustom; action++ {
		wanted = append(wanted, action.String())
	}
	for reason := world.ReasonRateLimited; reason <= world.ReasonListFull; reason++ {
		wanted = append(wanted, reason.String())
	}
	unused := slices.DeleteFunc(wanted, func(name string) bool { return used[name] })
	assert.Equal(t, []string{"build", "unknown_target", "timed_out"}, unused, "no packet has these three")
}
