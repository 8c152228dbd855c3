package script

import (
	"slices"
	"time"

	"github.com/latchkey/latchkey/world"
)

type stepKeys = []field[Step]

// takes lists a verb with its keys, besides those that every step has.
type takes struct {
	verbs []Verb
	keys  stepKeys
}

func verbTable(definition codec[Object]) []takes {
	var (
		actor  = required("actor", "Who does it.", actorName(), func(s *Step) *world.ID { return &s.Actor })
		target = required("target", "What it is done to.", anyName(), func(s *Step) *world.ID { return &s.Target })
		open   = required("open", "The state that is wanted.", boolean(), func(s *Step) *bool { return &s.Open })
		words  = required("text", "The new text.", text(), func(s *Step) *string { return &s.Text })
		newKey = required("key", "The new key; empty is none.", text(), func(s *Step) *string { return &s.Key })
		code   = required("code", "The code to try, or the new one.", text(), func(s *Step) *string { return &s.Code })
		object = required("object", "The new object.", definition, func(s *Step) *Object { return &s.Object })
		from   = required("from", "Where the shot starts.", point(), func(s *Step) *world.Vec { return &s.From })
		to     = required("to", "Where it goes.", point(), func(s *Step) *world.Vec { return &s.To })

		mayOpen = key("open", open.schema.Description, boolean(), func(s *Step) *bool { return &s.Open })
		mayCode = key("code", code.schema.Description, text(), func(s *Step) *string { return &s.Code })
		yaw     = key("yaw", "The new yaw in degrees.", optional(degrees()), func(s *Step) **world.Angle { return &s.Yaw })
		speed   = key("speed", "Metres a second; by default 4.", meters(world.Millimeter, world.MaxCoordinate),
			func(s *Step) *world.Length { return &s.Speed })
		owner  = key("owner", "The new owner.", optional(playerID()), func(s *Step) **world.PlayerID { return &s.Owner })
		group  = key("group", "The new group.", optional(groupID()), func(s *Step) **world.GroupID { return &s.Group })
		admin  = key("admin", "Whether it is now an admin.", optional(boolean()), func(s *Step) **bool { return &s.Admin })
		keys   = key("keys", "All the keys it now holds.", optional(listOf(word())), func(s *Step) **[]string { return &s.Keys })
		tags   = key("tags", "All the tags it now carries.", optional(listOf(word())), func(s *Step) **[]string { return &s.Tags })
		filter = key("filter", "Whether the client masks profanity.", boolean(), func(s *Step) *bool { return &s.Filter })
		client = key("client", "Whose replica to ask; by default the server.", clientName(), func(s *Step) *world.ID { return &s.Client })
		remote = key("remote", "Whether it goes by way of the actor's client.", boolean(), func(s *Step) *bool { return &s.Remote })
		veto   = key("veto", "Whether the host's hooks refuse requests for it.", boolean(), func(s *Step) *bool { return &s.Veto })
		edit   = key("rewrite", "What the host's hook makes of any text written on it.", optional(text()),
			func(s *Step) **string { return &s.Rewrite })
		outfit = outfitKeys(func(s *Step) *world.Outfit { return &s.Outfit })
	)
	return []takes{
		{[]Verb{Toggle}, stepKeys{actor, target, open, mayCode, remote}},
		{[]Verb{Write}, stepKeys{actor, target, words, mayCode, remote}},
		{[]Verb{OpenStorage, CloseStorage}, stepKeys{actor, target, mayCode, remote}},
		{[]Verb{Dress}, append(stepKeys{actor, target, mayCode, remote}, outfit...)},
		{[]Verb{Build}, stepKeys{actor, object, mayCode}},
		{[]Verb{Open, Close, Lock, Unlock, Unbolt, Arm, Disarm}, stepKeys{target}},
		{[]Verb{Remove}, removeKeys(target, actor)},
		{[]Verb{Bolt}, stepKeys{target, mayOpen}},
		{[]Verb{Transfer}, stepKeys{target, owner, group}},
		{[]Verb{SetText}, stepKeys{target, words}},
		{[]Verb{SetKey}, stepKeys{target, newKey}},
		{[]Verb{SetCode}, stepKeys{target, code}},
		{[]Verb{Spawn}, stepKeys{object}},
		{[]Verb{Place}, stepKeys{actor, to, yaw}},
		{[]Verb{Move}, stepKeys{actor, to}},
		{[]Verb{Walk}, stepKeys{actor, to, speed}},
		{[]Verb{Kill, Revive, Leave}, stepKeys{actor}},
		{[]Verb{Update}, stepKeys{actor, group, admin, keys, tags}},
		{[]Verb{Shoot}, stepKeys{from, to}},
		{[]Verb{Join}, append(stepKeys{actor, filter}, networkKeys()...)},
		{[]Verb{SetNetwork}, append(stepKeys{actor}, networkKeys()...)},
		{[]Verb{Probe}, stepKeys{target, client}},
		{[]Verb{Hook}, stepKeys{target, veto, edit}},
		{[]Verb{Restore}, nil},
	}
}

// removeKeys lets a removal name an actor under either key. It is always written as a target.
func removeKeys(target, actor field[Step]) stepKeys {
	target.required, actor.required = false, false
	actor.read = func(r *reader, n *node, s *Step) { s.Target = actorName().read(r, n) }
	actor.write = func(*writer, *Step) *node { return nil }
	return stepKeys{target, actor}
}

func networkKeys() stepKeys {
	return stepKeys{
		key("loss", "The chance that a packet is lost.", chance(), func(s *Step) *Chance { return &s.Network.Loss }),
		key("duplicate", "The chance that a packet arrives twice.", chance(), func(s *Step) *Chance { return &s.Network.Duplicate }),
		key("latency", "Seconds that a packet takes, each way.", seconds(MaxDelay),
			func(s *Step) *time.Duration { return &s.Network.Latency }),
		key("jitter", "The most seconds added to a packet's latency, at random.", seconds(MaxDelay),
			func(s *Step) *time.Duration { return &s.Network.Jitter }),
	}
}

func (g *grammar) stepKeys() union[Step, Verb] {
	var verbs []Verb
	keys := map[Verb]stepKeys{}
	for _, t := range verbTable(g.object()) {
		verbs = append(verbs, t.verbs...)
		for _, verb := range t.verbs {
			keys[verb] = t.keys
		}
	}
	tick := required("tick", "When it happens. The first tick is 1.", g.tick, func(s *Step) *world.Tick { return &s.Tick })
	tag := required("do", "What happens.", oneOf("action", func(v Verb) string { return string(v) }, verbs...),
		func(s *Step) *Verb { return &s.Do })
	say := key("say", "A remark for the timeline.", text(), func(s *Step) *string { return &s.Say })
	return newUnion("a step", tag, func(s *Step) Verb { return s.Do }, func(v Verb) record[Step] {
		return record[Step]{what: "the step " + string(v), fields: slices.Concat(stepKeys{tick, tag}, keys[v], stepKeys{say})}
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
	joined := map[world.ID]bool{}
	for _, s := range r.Steps {
		if s.Tick > r.Ticks {
			r.failAt(s.Line, "this step at tick %d would never run, since ticks is %d", s.Tick, r.Ticks)
		}
		if (s.Do == SetNetwork || s.Do == Leave || s.Remote) && !joined[s.Actor] {
			r.failAt(s.Line, "%s has no client at tick %d; it needs a join step first", excerpt(r.Names.Of(s.Actor)), s.Tick)
		}
		if s.Do == Join || s.Do == Leave {
			joined[s.Actor] = s.Do == Join
		}
	}
}
