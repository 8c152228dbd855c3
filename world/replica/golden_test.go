package replica_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// The golden connections, one for each protocol.
const goldenPath, golden2Path = "testdata/golden.json", "testdata/golden2.json"

// The form of the golden file, which docs/protocol.md explains.
type (
	golden struct {
		Epoch uint32       `json:"epoch"`
		Ticks []goldenTick `json:"ticks"`
	}
	goldenTick struct {
		Note        string             `json:"note,omitempty"`
		Refuse      []string           `json:"refuse,omitempty"`
		Receive     []string           `json:"receive,omitempty"`
		Tick        world.Tick         `json:"tick"`
		Events      []goldenEvent      `json:"events,omitempty"`
		Objects     []goldenObject     `json:"objects,omitzero"`
		Actors      []goldenActor      `json:"actors,omitzero"`
		Blueprints  []goldenBlueprint  `json:"blueprints,omitzero"`
		Credentials *goldenCredentials `json:"credentials,omitempty"`
		Move        *goldenMove        `json:"move,omitempty"`
		Submit      []goldenRequest    `json:"submit,omitempty"`
		Send        string             `json:"send,omitempty"`
	}
	goldenEvent struct {
		Event     string          `json:"event"`
		Target    world.ID        `json:"target"`
		Immediate bool            `json:"immediate,omitzero"`
		Text      string          `json:"text,omitzero"`
		Request   world.RequestID `json:"request,omitzero"`
		Reason    string          `json:"reason,omitzero"`
		Destroyed bool            `json:"destroyed,omitzero"`
	}
	goldenObject struct {
		ID          world.ID          `json:"id"`
		Kind        string            `json:"kind"`
		Type        uint32            `json:"type,omitzero"`
		At          [3]world.Length   `json:"at"`
		Yaw         world.Angle       `json:"yaw,omitzero"`
		Size        [3]world.Length   `json:"size"`
		Vehicle     world.ID          `json:"vehicle,omitzero"`
		Locked      bool              `json:"locked,omitzero"`
		Owner       world.PlayerID    `json:"owner,omitzero,string"`
		Group       world.GroupID     `json:"group,omitzero,string"`
		Key         string            `json:"key,omitzero"`
		Coded       bool              `json:"coded,omitzero"`
		Open        bool              `json:"open,omitzero"`
		Bolted      bool              `json:"bolted,omitzero"`
		Double      bool              `json:"double,omitzero"`
		Link        world.ID          `json:"link,omitzero"`
		Automatic   bool              `json:"automatic,omitzero"`
		TriggerSize [3]world.Length   `json:"trigger_size,omitzero"`
		Barrier     bool              `json:"barrier,omitzero"`
		Colliders   bool              `json:"colliders,omitzero"`
		Progress    float64           `json:"progress,omitzero"`
		Text        string            `json:"text,omitzero"`
		Outfit      [7]uint32         `json:"outfit,omitzero"`
		Pose        uint8             `json:"pose,omitzero"`
		Guest       bool              `json:"guest,omitzero"`
		With        map[string]string `json:"with,omitzero"`
	}
	goldenActor struct {
		ID      world.ID          `json:"id"`
		Class   string            `json:"class"`
		At      [3]world.Length   `json:"at"`
		Yaw     world.Angle       `json:"yaw,omitzero"`
		Size    [3]world.Length   `json:"size"`
		Radius  world.Length      `json:"radius,omitzero"`
		Dead    bool              `json:"dead,omitzero"`
		Foreign bool              `json:"foreign,omitzero"`
		Player  world.PlayerID    `json:"player,omitzero,string"`
		With    map[string]string `json:"with,omitzero"`
	}
	goldenBlueprint struct {
		Name   string          `json:"name"`
		Kind   string          `json:"kind"`
		Type   uint32          `json:"type,omitzero"`
		Size   [3]world.Length `json:"size"`
		Double bool            `json:"double,omitzero"`
	}
	goldenCredentials struct {
		Player world.PlayerID `json:"player,omitzero,string"`
		Group  world.GroupID  `json:"group,omitzero,string"`
		Admin  bool           `json:"admin,omitzero"`
		Keys   []string       `json:"keys,omitempty"`
	}
	goldenMove struct {
		Step [3]world.Length `json:"step"`
		Yaw  world.Angle     `json:"yaw"`
	}
	goldenRequest struct {
		Action  string          `json:"action"`
		Target  world.ID        `json:"target"`
		Open    bool            `json:"open,omitzero"`
		Code    string          `json:"code,omitzero"`
		Text    string          `json:"text,omitzero"`
		Outfit  [7]uint32       `json:"outfit,omitzero"`
		Pose    uint8           `json:"pose,omitzero"`
		Locked  bool            `json:"locked,omitzero"`
		NewCode string          `json:"new_code,omitzero"`
		Player  world.PlayerID  `json:"player,omitzero,string"`
		Name    string          `json:"name,omitzero"`
		At      [3]world.Length `json:"at,omitzero"`
		Yaw     world.Angle     `json:"yaw,omitzero"`
		Payload map[string]any  `json:"payload,omitzero"`
	}
)

func triple(v world.Vec) [3]world.Length { return [3]world.Length{v.X, v.Y, v.Z} }

func goldenObjectOf(s world.ObjectState) goldenObject {
	if s.Mount.Vehicle != 0 {
		s.At, s.Yaw = s.Mount.At, s.Mount.Yaw
	}
	return goldenObject{
		s.ID, s.Kind.String(), s.Type, triple(s.At), s.Yaw, triple(s.Size), s.Mount.Vehicle,
		s.Locked, s.Owner, s.Group, s.Key, s.Coded,
		s.Open, s.Bolted, s.Double, s.Link, s.Automatic, triple(s.TriggerSize), s.Barrier, s.Colliders, s.Progress,
		s.Text, s.Outfit.Items, s.Outfit.Pose, false, nil,
	}
}

func vec(v [3]world.Length) world.Vec { return world.Vec{X: v[0], Y: v[1], Z: v[2]} }

// goldenValues spells each field of each component, and an array with all its elements.
func goldenValues(s *store.Store, id world.ID) (with map[string]string) {
	for column, data := range s.Values(id) {
		if with == nil {
			with = map[string]string{}
		}
		layout := s.Manifest.Layout(column)
		if len(layout.Fields) == 0 {
			with[layout.Name] = "true"
		}
		for i, elements := range layout.Decode(data) {
			f := layout.Fields[i]
			texts := make([]string, max(1, f.Count))
			for j, d := range append(elements, make([]schema.Datum, len(texts)-len(elements))...) {
				if texts[j] = d.Text; f.Type == schema.Length {
					texts[j] = schema.Int32.Format(d)
				} else if f.Type != schema.Text {
					texts[j] = f.Type.Format(d)
				}
			}
			with[layout.Name+"."+f.Name] = strings.Join(texts, ",")
		}
	}
	return with
}

func datums(value any) (all []schema.Datum) {
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			all = append(all, datums(element)...)
		}
	case string:
		all = append(all, schema.Datum{Text: v})
	case float64:
		all = append(all, schema.Datum{Number: uint64(int64(v))})
	case bool:
		all = append(all, schema.Datum{Number: map[bool]uint64{true: 1}[v]})
	}
	return all
}

func (q goldenRequest) request(manifest *store.Manifest) world.Request {
	request := world.Request{
		Target: q.Target, Open: q.Open, Code: q.Code, Text: q.Text, Outfit: world.Outfit{Items: q.Outfit, Pose: q.Pose},
		Locked: q.Locked, NewCode: q.NewCode, Player: q.Player, Name: q.Name, At: vec(q.At), Yaw: q.Yaw,
	}
	for action := world.ActionToggle; action <= world.ActionCustom; action++ {
		if action.String() == q.Action {
			request.Action = action
		}
	}
	if index, ok := manifest.RequestNamed(q.Name); ok {
		layout, fields := manifest.Requests[index].Layout, [][]schema.Datum{}
		for _, f := range layout.Fields {
			fields = append(fields, datums(q.Payload[f.Name]))
		}
		request.Payload = string(must(layout.Encode(fields)))
	}
	return request
}

// list fills in the lists that a tick asks for.
func (tick *goldenTick) list(r *replica.Replica) {
	if tick.Objects != nil {
		tick.Objects = []goldenObject{}
		for _, id := range r.AppendObjects(nil) {
			state, _ := r.Object(id)
			o := goldenObjectOf(state)
			o.Guest, o.With = r.IsGuest(id), goldenValues(r.Store(), id)
			tick.Objects = append(tick.Objects, o)
		}
	}
	if tick.Actors != nil {
		tick.Actors = []goldenActor{}
		for _, id := range r.AppendActors(nil) {
			a, _ := r.Actor(id)
			tick.Actors = append(tick.Actors, goldenActor{
				id, a.Class.String(), triple(a.At), a.Yaw, triple(a.Size), a.Radius, a.Dead, r.IsForeign(id), a.Player, goldenValues(r.Store(), id),
			})
		}
	}
	if me := r.Me(); tick.Credentials != nil {
		tick.Credentials = &goldenCredentials{me.Player, me.Group, me.Admin, me.Keys}
	}
	if tick.Blueprints != nil {
		tick.Blueprints = []goldenBlueprint{}
		for _, b := range r.Blueprints() {
			tick.Blueprints = append(tick.Blueprints, goldenBlueprint{b.Name, b.Object.Kind.String(), b.Object.Type, triple(b.Object.Size), b.Object.Double})
		}
	}
}

func unhex(t testing.TB, text string) []byte {
	packet, err := hex.DecodeString(text)
	require.NoError(t, err)
	return packet
}

// play gives a replica a tick's inputs, and returns the tick with the replica's own outputs.
func play(t *testing.T, r *replica.Replica, tick goldenTick) goldenTick {
	for _, packet := range tick.Refuse {
		require.Error(t, r.Receive(unhex(t, packet)), packet)
	}
	for _, packet := range tick.Receive {
		require.NoError(t, r.Receive(unhex(t, packet)))
	}
	tick.Events = nil
	for _, e := range r.Step() {
		event := goldenEvent{e.Kind.String(), e.Target, e.Immediate, e.Text, e.Request, "", e.Destroyed}
		if e.Kind == world.EventDenied {
			event.Text, event.Reason = "", r.ReasonName(e.Reason)
		}
		tick.Events = append(tick.Events, event)
	}
	tick.Tick = r.Tick()
	tick.list(r)
	if tick.Move != nil {
		require.NoError(t, r.Move(vec(tick.Move.Step), tick.Move.Yaw))
	}
	for _, request := range tick.Submit {
		_, err := r.Submit(request.request(&r.Store().Manifest))
		require.NoError(t, err)
	}
	packet, err := r.AppendPacket(nil, 0)
	require.NoError(t, err)
	tick.Send = hex.EncodeToString(packet)
	return tick
}

func readGolden(t testing.TB, path string) (file golden) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &file))
	return file
}

func TestAReplicaReadsAndWritesTheGoldenPackets(t *testing.T) {
	for _, path := range []string{goldenPath, golden2Path} {
		file := readGolden(t, path)
		r, err := replica.New(replica.Config{Epoch: file.Epoch})
		require.NoError(t, err)
		for _, tick := range file.Ticks {
			require.Equal(t, tick, play(t, r, tick))
		}
	}
}
