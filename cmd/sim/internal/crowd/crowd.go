// Package crowd plays in a cluster's world with real clients, and checks that it keeps what it confirmed.
package crowd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
)

// Options describe a run.
type Options struct {
	Nodes   []string
	World   string
	Players int
	Secret  []byte // signs the players' tokens; with none they are guests
	// Over is called when all have connected, and returns what ends the play.
	Over func() <-chan time.Time
}

// Result is what a crowd saw.
type Result struct {
	Players      int     `json:"players"`
	Seconds      float64 `json:"seconds"`
	Confirmed    int     `json:"confirmed"`      // changes that a client was told were made
	Lost         int     `json:"lost"`           // those of them that the world turned out not to hold
	LongestGapMS int64   `json:"longest_gap_ms"` // in which no client had an answer
	Denied       int     `json:"denied"`
	Unanswered   int     `json:"unanswered"`
	Reconnects   int     `json:"reconnects"`
	AnswerP50MS  int64   `json:"answer_p50_ms"`
	AnswerP99MS  int64   `json:"answer_p99_ms"`
	WalkedMeters float64 `json:"walked_m"`
}

// patience outlasts a takeover during an election.
const patience = 45 * time.Second

type crowd struct {
	Options
	Result
	bots       []*bot
	accounts   map[world.ID]*account
	doubted    map[world.ID]*account // those that a bot has yet to find in order
	playing    bool
	lastAnswer time.Time
	waits      []time.Duration
	label      string // sets this run's signs apart from an earlier one's
	written    int
}

// Run connects the players, plays, and then connects them all afresh to see what the world holds.
func Run(ctx context.Context, o Options) (Result, error) {
	c := &crowd{Options: o, accounts: map[world.ID]*account{}, doubted: map[world.ID]*account{}, label: fmt.Sprintf("%06d", rand.N(1_000_000))}
	defer func() {
		for _, b := range c.bots {
			b.Close()
		}
	}()
	first := world.PlayerID(1<<32 + rand.Uint64N(1<<40))
	for i := range o.Players {
		link, err := c.dial(first+world.PlayerID(i), i)
		if err != nil {
			return c.Result, err
		}
		c.bots = append(c.bots, &bot{Client: link, crowd: c})
	}
	if err := c.connect(ctx); err != nil {
		return c.Result, err
	}
	if err := c.play(ctx); err != nil {
		return c.Result, err
	}
	return c.Result, c.inspect(ctx)
}

func (c *crowd) dial(player world.PlayerID, turn int) (*client.Client, error) {
	turn %= max(1, len(c.Nodes))
	config := client.Config{Nodes: slices.Concat(c.Nodes[turn:], c.Nodes[:turn]), World: c.World, Guest: player}
	if c.Secret != nil {
		config.Token = func(context.Context) (string, error) {
			return cluster.SignToken(c.Secret, cluster.Player{ID: player}, c.World, time.Now().Add(time.Hour))
		}
	}
	return client.New(config)
}

func (c *crowd) play(ctx context.Context) error {
	began, over := time.Now(), c.Over()
	c.playing, c.lastAnswer = true, began
	err := c.stepUntil(ctx, func() bool {
		select {
		case <-over:
			return true
		default:
			return false
		}
	})
	c.answered()
	c.playing, c.Result.Players, c.Seconds = false, len(c.bots), time.Since(began).Round(time.Millisecond).Seconds()
	c.WalkedMeters = math.Round(c.WalkedMeters)
	if slices.Sort(c.waits); len(c.waits) > 0 {
		c.AnswerP50MS, c.AnswerP99MS = c.waits[len(c.waits)/2].Milliseconds(), c.waits[len(c.waits)*99/100].Milliseconds()
	}
	return err
}

func (c *crowd) answered() {
	if c.playing {
		c.LongestGapMS, c.lastAnswer = max(c.LongestGapMS, time.Since(c.lastAnswer).Milliseconds()), time.Now()
	}
}

// inspect has every changed object looked at through a new connection.
func (c *crowd) inspect(ctx context.Context) (err error) {
	settled := func() bool { return !slices.ContainsFunc(c.bots, func(b *bot) bool { return b.pending != 0 }) }
	if err := c.await(ctx, "waiting for the last answers", settled); err != nil {
		return err
	}
	for i, b := range c.bots {
		link, err := c.dial(b.Player(), i)
		if err != nil {
			return err
		}
		b.Close()
		b.Client, b.connectedAt = link, time.Time{}
	}
	for id, a := range c.accounts {
		c.doubt(id, a.author)
	}
	return c.await(ctx, "checking what the world holds", func() bool { return len(c.doubted) == 0 })
}

// connect waits out a takeover, but not a mistyped address or world.
func (c *crowd) connect(ctx context.Context) error {
	hopeful := time.Now()
	var hopeless error
	err := c.await(ctx, "connecting", func() bool {
		i := slices.IndexFunc(c.bots, func(b *bot) bool { return b.Err() != nil })
		if i < 0 {
			return true
		}
		if err := c.bots[i].Err(); !errors.Is(err, syscall.ECONNREFUSED) && !strings.Contains(err.Error(), "no world named") {
			hopeful = time.Now()
		} else if time.Since(hopeful) > 5*time.Second {
			hopeless = err
		}
		return hopeless != nil
	})
	return cmp.Or(err, hopeless)
}

func (c *crowd) await(ctx context.Context, doing string, done func() bool) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := c.stepUntil(limited, done)
	if errors.Is(err, context.DeadlineExceeded) {
		for _, b := range c.bots {
			err = cmp.Or(b.Err(), err)
		}
		return fmt.Errorf("gave up %s after %v: %w", doing, patience, err)
	}
	return err
}

// stepUntil is the game loop of all the clients.
func (c *crowd) stepUntil(ctx context.Context, done func() bool) error {
	for due := time.Now(); !done(); {
		for _, b := range c.bots {
			if b.step(); errors.Is(b.Err(), client.ErrRefused) {
				return b.Err()
			}
		}
		c.judge()
		if due = due.Add(time.Second / time.Duration(cmp.Or(c.bots[0].Replica().TickRate(), 50))); time.Since(due) > time.Second/10 {
			due = time.Now()
		}
		select {
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
