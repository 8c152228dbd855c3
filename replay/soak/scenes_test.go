package soak

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/relay"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/audit"
	"github.com/latchkey/latchkey/world"
)

// scene is a fault with the scenario that shows it, which is quicker than searching the seeds.
// Every scene is hardened and has the player ada, 3 m in front of the origin.
type scene struct {
	plantedFault
	objects, steps, more string
}

func (s *scene) yaml() string {
	return "ticks: 300\nconfig: {hardened: true, rules: {lock_tries: 1}}\n" + s.more + "\nobjects: [" + s.objects + "]\nsteps: [" + s.steps + "]\n" +
		"actors: [{id: ada, player: 1, at: [0, 0, -3]}, {id: van, class: vehicle, player: 9, at: [20, 0, -3]}]"
}

func dropping(column func(*store.BuiltIn) store.Column) audit.Meddler {
	return inDoors(func(s *server.State, o store.Object) { s.RemoveValue(o.ID(), column(&s.BuiltIn)) })
}

func inClients(fault func(*server.State, *play.Client)) audit.Meddler {
	return func(s *server.State, clients []*play.Client) {
		for _, c := range clients {
			fault(s, c)
		}
	}
}

const (
	door   = "{id: a, kind: door}"
	chest  = "{id: a, kind: storage}"
	screen = ", {id: w, kind: wall, at: [0, 0, -1], size: [9, 4, 0.2]}"
	joins  = "{tick: 1, do: join, actor: ada}"
	opens  = "{tick: 1, do: open, target: a}"
	loot   = "components: {loot: {fields: {gold: int}, visible: passers}}"
)

func scenesOfTheRules() []scene {
	return []scene{
		{plantedFault{"an interlock that forgets", "interlock", "both open or swinging", inDoors((*server.State).LeaveInterlock)},
			"{id: a, kind: door, interlock: x}, {id: b, kind: door, at: [0, 0, 4], interlock: x}", opens + ", {tick: 2, do: open, target: b}", ""},
		{plantedFault{"a lock that forgets wrong codes", "codes", "its cap is 1", dropping(func(b *store.BuiltIn) store.Column { return b.WrongCodes.Column })},
			"{id: a, kind: door, locked: true, code: right}",
			"{tick: 1, do: enter_code, actor: ada, target: a, code: x}, {tick: 50, do: enter_code, actor: ada, target: a, code: z}", ""},
		{plantedFault{"sight through a wall", "authority", "holder", inRules(func(r *store.Rules) { r.Sight = false })},
			chest + screen, "{tick: 1, do: open_storage, actor: ada, target: a}", ""},
		{plantedFault{"a claim that is too short", "authority", "exists without cause", inRules(func(r *store.Rules) { r.ClaimRange = 2600 })},
			"{id: a, kind: door, locked: true}", "{tick: 1, do: build, actor: ada, object: {id: b, kind: sign, at: [0, 0, -3.3]}}", ""},
		{plantedFault{"a timer that closes on someone", "triggers", "open", inRules(func(r *store.Rules) { r.TimersWait = false })},
			"{id: a, kind: slider, at: [0, 0, -3], locked: true}", opens, ""},
		{plantedFault{"a vehicle that does not stop", "movement", "ada entered its a", inRules(func(r *store.Rules) { r.VehiclesStop = false })},
			"{id: a, kind: wall, mount: van, size: [1, 2, 1]}", "{tick: 1, do: move, actor: van, to: [0, 0, -3]}", ""},
		{plantedFault{"a holder that is not looked at again", "authority", "holder", inRules(func(r *store.Rules) { r.StorageRecheck = 0 })},
			chest, "{tick: 1, do: open_storage, actor: ada, target: a}, {tick: 2, do: lock, target: a}", ""},
		{plantedFault{"storage that outlasts its client", "authority", "has disconnected", inState(func(s *server.State) { clear(s.Holders) })},
			chest, joins + ", {tick: 1, do: open_storage, actor: ada, target: a}, {tick: 3, do: leave, actor: ada}", ""},
		{plantedFault{"a dropped relock", "authority", "locked", dropping(func(b *store.BuiltIn) store.Column { return b.RelockTimer })},
			"{id: a, kind: door, locked: true, relock_after: 1}", "{tick: 1, do: unlock, target: a}", ""},
		{plantedFault{"a barrier that clears early", "seal", "barrier", dropping(func(b *store.BuiltIn) store.Column { return b.ClearTimer })},
			"{id: a, kind: door, clear_after: 1}", opens, ""},
		{plantedFault{"a lost guest", "authority", "guests", dropping(func(b *store.BuiltIn) store.Column { return b.Guests.Column })},
			door, "{tick: 1, do: add_guest, target: a, player: 2}", ""},
		{plantedFault{"a lost component", "authority", "lacks one of the components", inState(func(s *server.State) {
			column, _ := s.Manifest.Column("loot")
			s.RemoveValue(1, column)
		})}, "{id: a, kind: fixture, with: {loot: {gold: 1}}}", "", loot},
		{plantedFault{"a plate that is not looked at", "triggers", "switch_pressed", inState(func(s *server.State) { s.Reviews = nil })},
			"{id: a, kind: switch, at: [0, 0, -3], trigger: {}}", "", ""},
		{plantedFault{"an event with the wrong author", "authority", `"by":"ada"`, inState(func(s *server.State) {
			for i := range s.Events {
				s.Events[i].By = 2
			}
		})}, door, opens, ""},
		{plantedFault{"a change that is not recorded", "recording", "tick 1", inState(func(s *server.State) {
			if s.Now() == 1 {
				s.IDs.Retire(99)
			}
		})}, door, "", ""},
		{plantedFault{"a stranger who is said to pass", "queries", "Passes", inState(func(s *server.State) {
			s.Query.Guest = func(store.Object, components.PlayerID) bool { return true }
		})}, "{id: a, kind: door, locked: true}", "{tick: 2, do: open, target: a}", ""},
		{plantedFault{"a prompt that is wrong", "queries", "Can said vetoed", inState(func(s *server.State) {
			s.Hooks.Allow = func(a world.Attempt) bool { return !a.DryRun }
		})}, door, "{tick: 2, do: toggle, actor: ada, target: a, open: true}", ""},
	}
}

func scenesOfReplicas() []scene {
	reconnects := inClients(func(s *server.State, c *play.Client) {
		if s.Now() == 20 {
			_ = c.Replica.Reconnect(world.Connection{Epoch: 99})
		}
	})
	return []scene{
		{plantedFault{"a component for all", "replicas", "may not see", inState(func(s *server.State) {
			column, _ := s.Manifest.Column("loot")
			s.Manifest.Components[column].Visibility = components.VisibleToAll
			s.Relay.Reconfigure()
		})}, "{id: a, kind: door, locked: true, with: {loot: {gold: 1}}}", joins, loot},
		{plantedFault{"a component that is not withdrawn", "replicas", "component loot", inState(func(s *server.State) { s.Observer = forgetChanges{s.Relay} })},
			"{id: a, kind: door, with: {loot: {gold: 1}}}", joins + ", {tick: 5, do: unset, target: a, component: loot}", loot},
		{plantedFault{"an owner for all", "replicas", `owner "7", not "0"`, inRules(func(r *store.Rules) { r.HideOwners = false })},
			"{id: a, kind: door, owner: 7}", joins, ""},
		{plantedFault{"a secret through a wall", "replicas", "out of view", inRules(func(r *store.Rules) { r.SecretRange = 0 })}, chest + screen, joins, ""},
		{plantedFault{"a secret that never comes", "replicas", "has not appeared", inRules(func(r *store.Rules) { r.SecretRange = 1 })}, chest, joins, ""},
		{plantedFault{"a secret that never goes", "replicas", "still held", inRules(func(r *store.Rules) { r.SecretRange = 99 * world.Meter })},
			chest, joins + ", {tick: 30, do: place, actor: ada, to: [0, 0, -60]}", ""},
		{plantedFault{"a secret that flickers", "replicas", "flickers", reconnects}, chest, "{tick: 9, do: join, actor: ada}", ""},
		{plantedFault{"an object that vanishes in view", "replicas", "has vanished", reconnects}, door, "{tick: 1, do: join, actor: ada, latency: 0.1}", ""},
		{plantedFault{"a change that starves", "replicas", "starved", inState(func(s *server.State) { s.Observer = forgetChanges{s.Relay} })},
			"{id: a, kind: sign}", "{tick: 1, do: join, actor: ada, interval: 0.1}, {tick: 50, do: set_text, target: a, text: one}, " +
				"{tick: 140, do: set_text, target: a, text: two}, {tick: 230, do: set_text, target: a, text: three}", ""},
		{plantedFault{"a request that starves", "requests", "timed out", inClients(func(_ *server.State, c *play.Client) { c.Up.Network.Loss = script.Certain })},
			door, "{tick: 1, do: join, actor: ada, reliable: true}, {tick: 9, do: toggle, actor: ada, target: a, open: true, remote: true}", ""},
		{plantedFault{"a client that is too fast", "movement", "its stride is", inClients(func(s *server.State, c *play.Client) {
			_ = s.Relay.SetSpeed(c.Actor, relay.Speed{Ground: 5 * world.Meter})
		})}, door, "{tick: 1, do: join, actor: ada, speed_limit: 4}, {tick: 5, do: walk, actor: ada, to: [9, 0, -3], speed: 9, remote: true}", ""},
		{plantedFault{"a replica with other rules", "queries", "on the replica", inState(func(s *server.State) {
			if s.Now() == 5 {
				s.Rules.Reach = world.Meter
			}
		})}, door, joins + ", {tick: 9, do: set_key, target: a, key: brass}", ""},
	}
}

func TestAPlantedFaultIsCaughtInItsScene(t *testing.T) {
	for _, s := range append(scenesOfTheRules(), scenesOfReplicas()...) {
		t.Run(s.name, func(t *testing.T) {
			scenario, err := script.Parse(s.name, []byte(s.yaml()))
			require.NoError(t, err)
			var tally audit.Tally
			broken, err := audit.Run(t.Context(), scenario, &tally, nil)
			require.NoError(t, err)
			require.Nil(t, broken, "without the fault")

			broken, err = audit.Run(t.Context(), scenario, &tally, s.meddle)
			require.NoError(t, err)
			require.NotNil(t, broken)
			assert.Equal(t, s.invariant, string(broken.Invariant), broken.Detail)
			assert.Contains(t, broken.Detail, s.detail)
		})
	}
}
