package script

import (
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

type stepKeys = []field[Step]

// keyring holds the keys that verbs choose theirs from.
type keyring struct {
	actor, target, client, remote, action          field[Step]
	open, text, key, code, outfit, pose, object    field[Step]
	locked, newCode, player, secret                field[Step]
	blueprint, builtID, at, mount, with, component field[Step]
	from, to, yaw, speed                           field[Step]
	owner, group, admin, keys, tags                field[Step]
	filter, veto, rewrite                          field[Step]
	rules                                          stepKeys
}

func newKeyring(definition codec[Object]) *keyring {
	outfit := outfitKeys(func(s *Step) *world.Outfit { return &s.Outfit })
	return &keyring{
		actor:  required("actor", "Who does it.", actorName(), func(s *Step) *world.ID { return &s.Actor }),
		target: required("target", "What it is done to.", anyName(), func(s *Step) *world.ID { return &s.Target }),
		client: key("client", "Whose replica to ask; by default the server.", clientName(), func(s *Step) *world.ID { return &s.Client }),
		remote: key("remote", "Whether it goes by way of the actor's client.", boolean(), func(s *Step) *bool { return &s.Remote }),
		action: key("action", "The type of request; by default any.", enumeration("request", world.ActionToggle),
			func(s *Step) *world.Action { return &s.Action }),

		open:   required("open", "The state that is wanted.", boolean(), func(s *Step) *bool { return &s.Open }),
		text:   required("text", "The new text.", text(), func(s *Step) *string { return &s.Text }),
		key:    required("key", "The new key; empty is none.", text(), func(s *Step) *string { return &s.Key }),
		code:   required("code", "The code to try, or the new one.", text(), func(s *Step) *string { return &s.Code }),
		outfit: outfit[0],
		pose:   outfit[1],
		object: required("object", "The new object.", definition, func(s *Step) *Object { return &s.Object }),

		locked:  required("locked", "Whether to lock it or unlock it.", boolean(), func(s *Step) *bool { return &s.Locked }),
		newCode: required("new_code", "The new code; empty is none.", text(), func(s *Step) *string { return &s.NewCode }),
		player: required("player", "The guest's player id.", whole[world.PlayerID](1, math.MaxUint64),
			func(s *Step) *world.PlayerID { return &s.Player }),
		secret: required("secret", secretDoc, boolean(), func(s *Step) *bool { return &s.Secret }),

		blueprint: required("blueprint", "The blueprint's name.", blueprintName(), func(s *Step) *string { return &s.Blueprint }),
		builtID:   builtIDKey(),
		at:        required("at", "Where to build it.", point(), func(s *Step) *world.Vec { return &s.To }),
		mount:     key("mount", mountDoc, vehicleName(), func(s *Step) *world.ID { return &s.Target }),
		with:      required("with", "The components to add or replace.", values(), func(s *Step) *[]world.Value { return &s.With }),
		component: required("component", "The component to take off.", componentName(), func(s *Step) *string { return &s.Component }),

		from: required("from", "Where the shot starts.", point(), func(s *Step) *world.Vec { return &s.From }),
		to:   required("to", "Where it goes.", point(), func(s *Step) *world.Vec { return &s.To }),
		yaw:  key("yaw", "The new yaw in degrees.", optional(degrees()), func(s *Step) **world.Angle { return &s.Yaw }),
		speed: key("speed", "Metres a second; by default 4.", meters(world.Millimeter, world.MaxCoordinate),
			func(s *Step) *world.Length { return &s.Speed }),

		owner: key("owner", "The new owner.", optional(playerID()), func(s *Step) **world.PlayerID { return &s.Owner }),
		group: key("group", "The new group.", optional(groupID()), func(s *Step) **world.GroupID { return &s.Group }),
		admin: key("admin", "Whether it is now an admin.", optional(boolean()), func(s *Step) **bool { return &s.Admin }),
		keys:  key("keys", "All the keys it now holds.", optional(listOf(word())), func(s *Step) **[]string { return &s.Keys }),
		tags:  key("tags", "All the tags it now carries.", optional(listOf(word())), func(s *Step) **[]string { return &s.Tags }),

		filter: key("filter", "Whether the client masks profanity.", boolean(), func(s *Step) *bool { return &s.Filter }),
		veto:   key("veto", "Whether the host's hooks refuse requests for it.", boolean(), func(s *Step) *bool { return &s.Veto }),
		rewrite: key("rewrite", "What the host's hook makes of any text written on it.", optional(text()),
			func(s *Step) **string { return &s.Rewrite }),
		rules: rulesKeys(func(s *Step) **world.Rules { return &s.Rules }),
	}
}

// mayOmit makes a required key optional. It is then not written where a zero step would have the same.
func mayOmit(f field[Step]) field[Step] {
	write := f.write
	f.required = false
	f.write = func(w *writer, s *Step) *node {
		if n := write(w, s); !reflect.DeepEqual(n, write(w, &Step{})) {
			return n
		}
		return nil
	}
	return f
}

// removeKeys lets a removal name an actor under either key. It is always written as a target.
func removeKeys(k *keyring) stepKeys {
	actor := mayOmit(k.actor)
	actor.read = func(r *reader, n *node, s *Step) { s.Target = actorName().read(r, n) }
	return stepKeys{mayOmit(k.target), actor}
}

func connectionKeys() stepKeys {
	return stepKeys{
		key("protocol", "The version that the server speaks; by default 2.", whole(1, 2), func(s *Step) *int { return &s.Connection.Protocol }),
		key("reliable", "Whether the link delivers every packet in order, unacknowledged.", boolean(),
			func(s *Step) *bool { return &s.Connection.Reliable }),
		key("actors", "Whether the client is sent actors; by default only if the file has components.", optional(boolean()),
			func(s *Step) **bool { return &s.Connection.Actors }),
		key("predict", "Whether the client predicts its own toggles.", boolean(), func(s *Step) *bool { return &s.Connection.Predict }),
		key("speed_limit", "The metres a second at which the client may move its actor; by default not at all.",
			meters(world.Millimeter, world.MaxSize), func(s *Step) *world.Length { return &s.Connection.SpeedLimit }),
	}
}

func networkKeys() stepKeys {
	return stepKeys{
		key("loss", "The chance that a packet is lost.", chance(), func(s *Step) *Chance { return &s.Network.Loss }),
		key("duplicate", "The chance that a packet arrives twice.", chance(), func(s *Step) *Chance { return &s.Network.Duplicate }),
		key("latency", "Seconds that a packet takes, each way.", seconds(MaxDelay),
			func(s *Step) *time.Duration { return &s.Network.Latency }),
		key("jitter", "The most seconds added to a packet's latency, at random.", seconds(MaxDelay),
			func(s *Step) *time.Duration { return &s.Network.Jitter }),
		key("max_bytes", "The size of the largest packet; by default the library's.", whole(1, wire.MaxPacket),
			func(s *Step) *int { return &s.Network.MaxBytes }),
		key("interval", "Seconds between packets, one each way; by default each tick sends all that it has.", seconds(MaxDelay),
			func(s *Step) *time.Duration { return &s.Network.Interval }),
	}
}

func (g *grammar) stepKeys() union[Step, Verb] {
	k := newKeyring(g.object())
	var names []Verb
	g.verbs = map[Verb]verb{}
	for _, v := range slices.Concat(requests(k), commands(k), runnersVerbs(k)) {
		names, g.verbs[v.name] = append(names, v.name), v
	}
	tick := required("tick", "When it happens. The first tick is 1.", g.tick, func(s *Step) *world.Tick { return &s.Tick })
	tag := required("do", "What happens.", oneOf("action", func(v Verb) string { return string(v) }, names...),
		func(s *Step) *Verb { return &s.Do })
	say := key("say", "A remark for the timeline.", text(), func(s *Step) *string { return &s.Say })
	return newUnion("a step", tag, func(s *Step) Verb { return s.Do }, func(v Verb) record[Step] {
		return record[Step]{what: "the step " + string(v), fields: slices.Concat(stepKeys{tick, tag}, g.verbs[v].keys, stepKeys{say})}
	})
}

func (g *grammar) step() codec[Step] {
	return codec[Step]{
		read: func(r *reader, n *node) Step {
			s := Step{Line: n.Line}
			if g.steps.readInto(r, n, &s); r.err != nil {
				return s
			}
			switch {
			case s.Do == Transfer && s.Owner == nil && s.Group == nil:
				r.failAt(n.Line, `the step transfer needs the key "owner" or "group"`)
			case s.Do == Update && s.Group == nil && s.Admin == nil && s.Keys == nil && s.Tags == nil:
				r.failAt(n.Line, `the step update needs one of the keys "group", "admin", "keys" and "tags"`)
			case s.Do == SetRules && s.Rules == nil:
				r.failAt(n.Line, `the step set_rules needs the key "hardened" or "rules"`)
			case s.Do == Set && len(s.With) == 0:
				r.failAt(n.Line, `the step set needs a component under "with"`)
			case s.Do == Remove && (n.Get("target") == nil) == (n.Get("actor") == nil):
				r.failAt(n.Line, `the step remove needs exactly one of the keys "target" and "actor"`)
			case s.Do == Build && n.Get("object").Get("link") != nil:
				r.failAt(s.Object.Line, "a player cannot build a door with a link")
			}
			return s
		},
		write:  g.steps.write,
		schema: g.steps.schema(),
	}
}

// checkSteps refuses steps that could not run.
func (r *reader) checkSteps() {
	joined := map[world.ID]*Connection{}
	for i := range r.Steps {
		s := &r.Steps[i]
		if s.Tick > r.Ticks {
			r.failAt(s.Line, "this step at tick %d would never run, since ticks is %d", s.Tick, r.Ticks)
		}
		if s.Do == Join {
			joined[s.Actor] = &s.Connection
		}
		if s.Do == Join || s.Do == SetNetwork || s.Do == Leave || s.Remote {
			r.checkClient(s, joined[s.Actor])
		}
		if s.Do == Leave {
			delete(joined, s.Actor)
		}
	}
}

// checkClient refuses a step that its actor's client, if it has one, could not take.
func (r *reader) checkClient(s *Step, c *Connection) {
	who := excerpt(r.Names.Of(s.Actor))
	switch request, _ := s.Request(); {
	case c == nil:
		r.failAt(s.Line, "%s has no client at tick %d; it needs a join step first", who, s.Tick)
	case c.Reliable && (s.Network.Loss > 0 || s.Network.Duplicate > 0):
		r.failAt(s.Line, "%s's link is reliable, so it can have no loss and no duplicates", who)
	case c.Protocol == 1 && (c.Predict || c.SpeedLimit > 0 || given(c.Actors, false)):
		r.failAt(s.Line, "actors, predict and speed_limit need protocol 2")
	case c.Protocol == 1 && request.Action > world.ActionBuild:
		r.failAt(s.Line, "%s's client speaks protocol 1, which has no %s", who, s.Do)
	case s.Do == Walk && c.SpeedLimit == 0:
		r.failAt(s.Line, "%s's client cannot walk, since its join step has no speed_limit", who)
	}
}
