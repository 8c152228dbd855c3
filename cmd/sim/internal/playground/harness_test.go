package playground

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// game is a playground that the test steps, and the tabs that keep up with it.
type game struct {
	*Playground
	t        *testing.T
	address  string
	browsers []*browser
}

// browser does what the page does, with the Go replica.
type browser struct {
	tabstest.Tab
	replica *replica.Replica
	you     world.ID
	actors  map[world.ID]view.Actor
	latest  news
	signs   []view.Sign
	notices []string
	server  []string      // the sentences of the server's events
	seen    []world.Event // by the replica
}

func parse(t *testing.T, yaml string) *tooling.Scenario {
	t.Helper()
	s, err := tooling.Parse("test.yaml", []byte(yaml))
	require.NoError(t, err)
	return s
}

func start(t *testing.T, yaml string) *game {
	t.Helper()
	runner, err := tooling.NewRunner(parse(t, yaml))
	require.NoError(t, err)
	p := New(runner, Options{})
	limits := tabs.DefaultLimits()
	limits.Rate, limits.Backlog = 1e6, 64 // the test's ticks outrun the clock
	return &game{Playground: p, t: t, address: tabstest.Serve(t, tabs.Server{Attend: p.Attend, Limits: limits})}
}

// enter opens a bare socket.
func (g *game) enter() *browser {
	tab := tabstest.Open(g.t, g.address)
	tabstest.NextJSON[view.Hello](tab)
	return g.adopt(tab)
}

// open opens a socket as the page does.
func (g *game) open() (tabstest.Tab, watching) {
	tab := tabstest.Open(g.t, g.address, "watch")
	tabstest.NextJSON[view.Hello](tab)
	return tab, tabstest.NextJSON[watching](tab)
}

// openAndJoin is enter for the page.
func (g *game) openAndJoin() *browser {
	tab, _ := g.open()
	tab.Say(`{"join": true}`)
	return g.adopt(tab)
}

func (g *game) adopt(tab tabstest.Tab) *browser {
	j := tabstest.NextJSON[joined](tab)
	guest := &browser{Tab: tab, you: j.You, signs: j.Signs, actors: map[world.ID]view.Actor{}}
	for _, a := range j.Actors {
		guest.actors[a.ID] = a
	}
	guest.connect(g.t, j.Epoch)
	g.browsers = append(g.browsers, guest)
	g.step()
	return guest
}

// abandon leaves a tab unread.
func (g *game) abandon(gone *browser) {
	g.browsers = slices.DeleteFunc(g.browsers, func(other *browser) bool { return other == gone })
}

func (g *game) step() {
	require.NoError(g.t, g.Step())
	for _, guest := range g.browsers {
		guest.keepUp(g.t)
	}
}

// until steps until something is so, since a tab's message reaches the server in its own time.
func (g *game) until(what string, done func() bool) {
	g.t.Helper()
	for deadline := time.Now().Add(tabstest.Patience); !done(); g.step() {
		require.True(g.t, time.Now().Before(deadline), "waiting until %s", what)
	}
}

// say sends a message and waits until the server has heard it, by way of a later one that it must refuse.
func (g *game) say(from *browser, message string) {
	heard := len(from.notices)
	from.Say(message)
	from.Say(`{"identity": {"name": "a name that is far too long to be taken"}}`)
	for len(from.notices) == heard || from.notices[len(from.notices)-1] != "a name has at most 24 characters" {
		from.hear(g.t)
	}
}

func (c *browser) connect(t *testing.T, epoch uint32) {
	var err error
	c.replica, err = replica.New(replica.Config{Epoch: epoch})
	require.NoError(t, err)
}

func (c *browser) keepUp(t *testing.T) {
	for tick := c.latest.Tick; c.latest.Tick == tick; {
		c.hear(t)
	}
	c.seen = append(c.seen, c.replica.Step()...)
	packet, err := c.replica.AppendPacket(nil, 0)
	require.NoError(t, err)
	if len(packet) > 0 {
		require.NoError(t, c.Write(t.Context(), websocket.MessageBinary, packet))
	}
}

func (c *browser) hear(t *testing.T) {
	m, err := c.Next()
	require.NoError(t, err)
	if m.Binary {
		require.NoError(t, c.replica.Receive(m.Data))
		return
	}
	var got struct {
		news
		notice
		Epoch *uint32 `json:"epoch"`
	}
	require.NoError(t, json.Unmarshal(m.Data, &got))
	switch {
	case got.Notice != "":
		c.notices = append(c.notices, got.Notice)
	case got.Epoch != nil:
		c.connect(t, *got.Epoch)
	default:
		c.learn(got.news)
	}
}

func (c *browser) learn(n news) {
	c.latest, c.signs = n, append(c.signs, n.Signs...)
	for _, a := range n.Actors {
		c.actors[a.ID] = a
	}
	for _, id := range n.Gone {
		delete(c.actors, id)
	}
	for _, e := range n.Events {
		c.server = append(c.server, e.Sentence)
	}
}

func (c *browser) me() view.Actor { return c.actors[c.you] }

func (c *browser) sawDoorOpen() bool {
	return slices.ContainsFunc(c.seen, func(e world.Event) bool { return e.Kind == world.EventDoorOpened && !e.Immediate })
}
