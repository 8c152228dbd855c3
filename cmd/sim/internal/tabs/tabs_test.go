package tabs_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
)

func echo(tab *tabs.Tab) error {
	for {
		m, err := tab.Read()
		if err != nil {
			return err
		}
		tab.Send(m)
	}
}

func limited(change func(*tabs.Limits), attend func(*tabs.Tab) error) tabs.Server {
	limits := tabs.DefaultLimits()
	change(&limits)
	return tabs.Server{Limits: limits, Attend: attend}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// get always connects to the test's own server, whatever the headers claim.
func get(t *testing.T, address, path, host, origin string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+path, nil)
	require.NoError(t, err)
	request.Host = host
	if origin != "" {
		request.Header.Set("Origin", origin)
	}
	if path == tabs.SocketPath {
		request.Header.Set("Connection", "Upgrade")
		request.Header.Set("Upgrade", "websocket")
		request.Header.Set("Sec-WebSocket-Version", "13")
		request.Header.Set("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	}
	response, err := (&http.Transport{}).RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	var body []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		body, err = io.ReadAll(response.Body)
		require.NoError(t, err)
	}
	return answer{response.StatusCode, response.Header, string(body)}
}

func TestOnlyTheServersOwnHostsAndOriginAreAnswered(t *testing.T) {
	address := tabstest.Serve(t, tabs.Server{Hosts: []string{"Game.test", ""}, Attend: echo})
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{address, "", true},
		{address, "http://" + address, true},
		{"localhost:9", "http://localhost:9", true}, // through a tunnel
		{"[::1]:9", "http://[::1]:9", true},
		{"game.test", "https://game.test", true}, // behind a proxy
		{"other.test", "", false},
		{"other.test", "http://other.test", false}, // a rebound name
		{"localhost.other.test", "", false},
		{"192.0.2.1", "", false},
		{":9", "", false},
		{address, "http://other.test", false},
		{address, "http://127.0.0.1:9", false}, // another program on the same machine
		{address, "null", false},
	} {
		want := []int{http.StatusForbidden, http.StatusForbidden}
		if c.allowed {
			want = []int{http.StatusOK, http.StatusSwitchingProtocols}
		}
		got := []int{get(t, address, "/", c.host, c.origin).status, get(t, address, tabs.SocketPath, c.host, c.origin).status}
		assert.Equal(t, want, got, "Host %s, Origin %s", c.host, c.origin)
	}
}

func TestFilesComeWithTheirTypeAndAStrictPolicy(t *testing.T) {
	address := tabstest.Serve(t, tabs.Server{Page: fstest.MapFS{"index.html": {Data: []byte("page")}, "js/a.js": {}}})
	page := get(t, address, "/", address, "")
	assert.Equal(t, "page", page.body)
	assert.Contains(t, page.header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
	assert.Equal(t, "text/javascript; charset=utf-8", get(t, address, "/js/a.js", address, "").header.Get("Content-Type"))
	for _, path := range []string{"/js", "/js/", "/missing.js"} {
		assert.Equal(t, http.StatusNotFound, get(t, address, path, address, "").status, path)
	}
}

func TestAMessageOverTheCapClosesTheTab(t *testing.T) {
	tab := tabstest.Open(t, tabstest.Serve(t, tabs.Server{Attend: echo}))
	largest := strings.Repeat("x", int(tabs.DefaultLimits().MessageBytes))
	tab.Say(largest)
	m, err := tab.Next()
	require.NoError(t, err)
	assert.Equal(t, largest, string(m.Data))

	tab.Say(largest + "x")
	assert.Equal(t, websocket.StatusMessageTooBig, tab.Closing().Code)
}

func TestATabOverTheRateIsClosedAndToldWhy(t *testing.T) {
	tab := tabstest.Open(t, tabstest.Serve(t, limited(func(l *tabs.Limits) { l.Rate, l.Burst = 1, 5 }, echo)))
	for range 5 {
		tab.Say("1")
		require.Equal(t, 1, tabstest.NextJSON[int](tab))
	}
	for range 100 {
		tab.Say("1")
	}
	assert.Equal(t, websocket.CloseError{Code: websocket.StatusPolicyViolation, Reason: "more than 1 messages a second"}, tab.Closing())
}

func TestAFullServerTakesATabOnceOneHasLeft(t *testing.T) {
	address := tabstest.Serve(t, limited(func(l *tabs.Limits) { l.Tabs = 2 }, echo))
	first, _ := tabstest.Open(t, address), tabstest.Open(t, address)
	assert.Equal(t, http.StatusServiceUnavailable, get(t, address, tabs.SocketPath, address, "").status)

	require.NoError(t, first.CloseNow())
	assert.Eventually(t, func() bool {
		return get(t, address, tabs.SocketPath, address, "").status == http.StatusSwitchingProtocols
	}, tabstest.Patience, time.Millisecond)
}

func TestConnectionsThatAskNothingAreCappedAndTimeOut(t *testing.T) {
	for name, change := range map[string]func(*tabs.Limits){
		"over the cap": func(l *tabs.Limits) { l.Connections, l.Patience = 1, time.Hour },
		"too slow":     func(l *tabs.Limits) { l.Patience = 10 * time.Millisecond },
	} {
		address := tabstest.Serve(t, limited(change, echo))
		var last net.Conn
		for range 2 {
			conn, err := net.Dial("tcp", address)
			require.NoError(t, err)
			t.Cleanup(func() { _ = conn.Close() })
			last = conn
		}
		require.NoError(t, last.SetDeadline(time.Now().Add(tabstest.Patience)))
		_, err := last.Read(make([]byte, 1))
		assert.ErrorIs(t, err, io.EOF, name)
	}
}

func TestATabThatDoesNotReadIsDroppedAndNeverBlocksTheSender(t *testing.T) {
	for name, c := range map[string]struct {
		patience time.Duration
		messages int
	}{
		"its backlog fills":   {time.Hour, 1000},
		"it answers no pings": {time.Second, 0}, // the handshake too must fit in it, on a busy machine
	} {
		why, megabyte := make(chan error, 1), make([]byte, 1<<20)
		server := limited(func(l *tabs.Limits) { l.Backlog, l.Patience = 4, c.patience }, func(tab *tabs.Tab) error {
			for range c.messages {
				tab.Send(tabs.Message{Binary: true, Data: megabyte})
			}
			_, err := tab.Read()
			why <- err
			return err
		})
		tabstest.Open(t, tabstest.Serve(t, server))
		assert.ErrorIs(t, <-why, tabs.ErrStalled, name)
	}
}

func TestStoppingClosesEveryTabAndWaitsForIt(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	left := false
	server := tabs.Server{Limits: tabs.DefaultLimits(), Attend: func(tab *tabs.Tab) error {
		defer func() { left = true }()
		return echo(tab)
	}}
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx, listener) }()
	tab := tabstest.Open(t, listener.Addr().String())
	tab.Say("1")
	tabstest.NextJSON[int](tab)

	stop()
	require.NoError(t, <-stopped)
	assert.True(t, left)
	_, err = tab.Next()
	assert.Error(t, err)
}
