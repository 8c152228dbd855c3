package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cmd/sim/internal/crowd"
)

// crowdFlags turn sim bench on a running cluster.
type crowdFlags struct {
	Nodes   []string `placeholder:"ADDR" help:"Play on these running nodes instead, with real clients, and check that nothing confirmed is lost."`
	World   string   `placeholder:"NAME" help:"With --nodes: the world, if there are several."`
	Seconds float64  `placeholder:"S" default:"10" help:"With --nodes: how long to play (default ${default})."`
	Key     string   `placeholder:"FILE" help:"With --nodes: the secret that signs the players' tokens. Without it they are guests."`
}

const crowdReport = `%d players, %.1f s
  confirmed    %8d changes
  lost         %8d
  longest gap  %8d ms
  answer       %8d ms, p99 %d ms
  reconnects   %8d
`

func (f *crowdFlags) run(c *console, players int, asJSON bool) error {
	secret, err := readKey(f.Key)
	switch {
	case err != nil:
		return err
	case players < 1 || players > 100_000:
		return fmt.Errorf("--players is %d, and must be from 1 to 100000", players)
	case !(f.Seconds > 0 && f.Seconds <= 1e6):
		return fmt.Errorf("--seconds is %v, and must be above 0 and at most 1000000", f.Seconds)
	case secret != nil && f.World == "":
		return errors.New("--key needs --world, since a token names its world")
	case secret != nil:
		if _, err := cluster.SignToken(secret, cluster.Player{}, f.World, time.Now()); err != nil {
			return err
		}
	}
	r, err := crowd.Run(c.ctx, crowd.Options{
		Nodes: f.Nodes, World: f.World, Players: players, Secret: secret,
		Over: func() <-chan time.Time { return time.After(time.Duration(f.Seconds * float64(time.Second))) },
	})
	switch {
	case err != nil:
		return err
	case asJSON:
		err = json.NewEncoder(c.stdout).Encode(r)
	default:
		err = c.print(fmt.Appendf(nil, crowdReport, r.Players, r.Seconds, r.Confirmed, r.Lost, r.LongestGapMS, r.AnswerP50MS, r.AnswerP99MS, r.Reconnects))
	}
	if r.Confirmed == 0 {
		c.say("warning: nothing was confirmed; the players need a door or a sign that they can reach and change")
	}
	if err == nil && r.Lost > 0 {
		return exitFailed
	}
	return err
}
