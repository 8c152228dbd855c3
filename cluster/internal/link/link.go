// Package link is what a client and a node say to each other over a WebSocket,
// around the packets of the replication protocol. docs/cluster.md describes it.
package link

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/latchkey/latchkey/world"
)

// The terms of a link.
const (
	Path = "/play"
	// MaxMessageBytes limits a message in either direction.
	MaxMessageBytes = 8 << 10
	// Beat is the longest that a node stays silent: it then sends an empty binary message.
	Beat = 500 * time.Millisecond
	// Silence is how long a client waits for any message before it tries another node.
	Silence = 6 * Beat
)

// Hello is a client's first message, and its only one in text.
type Hello struct {
	World   string         `json:"world,omitempty"` // by default the token's, or the only one
	Token   string         `json:"token,omitempty"`
	Guest   world.PlayerID `json:"guest,omitempty,string"`
	Relayed bool           `json:"relayed,omitempty"` // by a node, so it is not to be passed on again
}

// Notice is a node's message in text. All but a welcome end the link.
type Notice struct {
	Type   NoticeType     `json:"type"`
	World  string         `json:"world,omitempty"`
	Actor  world.ID       `json:"actor,omitempty"`
	Player world.PlayerID `json:"player,omitempty,string"`
	Epoch  uint32         `json:"epoch,omitempty"`
	Reason string         `json:"reason,omitempty"`
}

// NoticeType says what a [Notice] means.
type NoticeType string

// The types of notice.
const (
	Welcome NoticeType = "welcome" // packets follow
	Moved   NoticeType = "moved"   // the player is in another world
	Retry   NoticeType = "retry"   // try again, at any node
	Refused NoticeType = "refused" // trying again will not help
)

// URL returns the socket of a node, given as host:port or as a URL.
func URL(node string) (string, error) {
	address := node
	if !strings.Contains(node, "://") {
		address = "ws://" + node
	}
	u, err := url.Parse(address)
	if err == nil {
		u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	}
	if err != nil || u.Host == "" || u.Scheme != "ws" && u.Scheme != "wss" {
		return "", fmt.Errorf("%q is no node's address; give host:port, or a ws, wss, http or https URL", node)
	}
	if !strings.HasSuffix(u.Path, Path) {
		u = u.JoinPath(Path)
	}
	return u.String(), nil
}

// Dial opens a link to a node and says hello.
func Dial(ctx context.Context, node string, hello Hello) (*websocket.Conn, error) {
	address, err := URL(node)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, Silence)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(MaxMessageBytes)
	if err := wsjson.Write(ctx, conn, hello); err != nil {
		_ = conn.CloseNow()
		return nil, err
	}
	return conn, nil
}
