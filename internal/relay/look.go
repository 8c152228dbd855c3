package relay

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/prefetch"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// look schedules the secrets that have come into a client's sight, and the going of those long out of it.
func (r *Relay) look(client *Client) {
	now, reach := r.store.Tick, r.settings.secretRange
	// Clients take turns, so that a crowd that joined together does not look together.
	period := max(1, components.Tick(lookMilliseconds*r.store.Rules.TickRate/1000))
	client.lookedAt, client.lookAt = now, now+period-(now+components.Tick(client.id))%period
	if reach == 0 && len(client.secrets) == 0 {
		client.lookAt = never
		return
	}

	r.Lock()
	defer r.Unlock()
	if client.viewer != nil {
		r.lookAround(client)
	}
	for i := range client.secrets {
		s := &client.secrets[i]
		if s.state == secretShown && s.seenAt != now && (now-s.seenAt >= r.milliseconds(lingerMilliseconds) || !s.home.Meets(client.view)) {
			client.dismiss(s, secretHidden)
		}
	}
}

func (r *Relay) lookAround(client *Client) {
	r.sought = r.appendUnscreened(r.sought[:0], client)
	r.objects = r.store.AppendObjects(r.objects[:0], r.sought)
	for _, o := range store.Prefetching(r.objects) {
		if client.protocol.HasKind(o.Kind()) && r.sees(client.viewer, o) {
			if s := r.show(client, o); s.stale || !s.home.Meets(client.view) {
				client.schedule(note{id: s.id, topic: topicSecret})
			}
		}
	}
}

// appendUnscreened appends the secrets in a client's view that neither distance nor their horizons hide from it.
func (r *Relay) appendUnscreened(dst []components.ID, client *Client) []components.ID {
	at, eye, reach := client.at(), query.Eye(client.viewer), r.settings.secretRange
	regions := r.watched(r.areaOf(geom.Around(at, reach+r.stray)).Within(client.view))
	for _, g := range regions {
		prefetch.Each(g.secrets[:min(len(g.secrets), headroom)])
	}
	for _, g := range regions {
		for i := range g.secrets {
			s := &g.secrets[i]
			if !s.fixed || geom.CompareDistance(at, components.Vec{X: s.x, Y: at.Y, Z: s.z}, reach) <= 0 && !r.behindHorizon(s, eye) {
				dst = append(dst, s.id)
			}
		}
	}
	return dst
}
