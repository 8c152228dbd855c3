package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"

	"github.com/latchkey/latchkey/cmd/sim/internal/playground"
	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/viewer"
	"github.com/latchkey/latchkey/replay/tooling"
)

//go:embed web/index.html web/icon.svg web/style web/page web/client
var web embed.FS

type serveCommand struct {
	File      string   `arg:"" optional:"" help:"A scenario or a level to play in, or a recording to watch."`
	Listen    string   `placeholder:"ADDR" default:"127.0.0.1:8080" help:"The host and port to listen on; port 0 is any free one. The default is ${default}."`
	AllowHost []string `placeholder:"NAME" help:"A further host name by which browsers may reach the server."`
	Map       string   `placeholder:"MAP" help:"For a level: what its names mean, as for import."`
	Record    string   `placeholder:"OUT" help:"Save a recording of the playground here when the server stops."`
}

// Run serves until a signal, which is this command's normal end.
func (s *serveCommand) Run(c *console) error {
	err := s.view(c)
	if errors.Is(err, errNoRecording) {
		err = s.play(c)
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (s *serveCommand) view(c *console) error {
	file, err := openRecording(s.File)
	if err != nil {
		return err
	}
	defer file.Close()
	if s.Record != "" || s.Map != "" {
		return fmt.Errorf("%s is a recording, so --record and --map do not apply", s.File)
	}
	v, err := viewer.New(c.ctx, file, s.File)
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	c.warn(v.Warnings)
	return s.serve(c.ctx, c, "The viewer is ready.", v.Attend)
}

func (s *serveCommand) play(c *console) error {
	scenario, err := loadWorld(s.File, s.Map)
	if err != nil {
		return err
	}
	inputs := []inputFile{{s.File, "the file that is served"}, {scenario.Level, "the scenario's level"}, {s.Map, "the mapping"}}
	if err := spare("--record", s.Record, inputs...); err != nil {
		return err
	}
	c.warn(scenario.Warnings)
	runner, err := tooling.NewRunner(scenario)
	if err != nil {
		return err
	}
	p, err := playground.New(runner)
	if err != nil {
		return err
	}
	if s.Record == "" {
		stepErr, err := s.host(c, p)
		return cmp.Or(stepErr, err)
	}
	var stepErr error // it ends the game, and what was played is still saved
	err = replaceFile(s.Record, func(w io.Writer) error {
		recorder, err := p.Record(w)
		if err != nil {
			return writeError(s.Record, err)
		}
		stepErr, err = s.host(c, p)
		return cmp.Or(err, writeError(s.Record, recorder.Close()))
	})
	if err == nil {
		c.say("Saved the recording in " + tooling.Terminal(s.Record) + ".")
	}
	return errors.Join(stepErr, err)
}

// host ticks and serves a playground until either stops.
func (s *serveCommand) host(c *console, p *playground.Playground) (stepErr, serveErr error) {
	ctx, stop := context.WithCancel(c.ctx)
	ticked := make(chan error, 1)
	go func() {
		defer stop()
		ticked <- p.Run(ctx)
	}()
	serveErr = s.serve(ctx, c, "The playground is ready, and each tab is a player.", p.Attend)
	stop()
	return <-ticked, serveErr
}

func (s *serveCommand) serve(ctx context.Context, c *console, greeting string, attend func(*tabs.Tab) error) error {
	page, err := fs.Sub(web, "web")
	if err != nil {
		return err
	}
	host, _, err := net.SplitHostPort(s.Listen)
	if err != nil {
		return fmt.Errorf("--listen needs a host and a port, such as 127.0.0.1:8080: %w", err)
	}
	listener, err := net.Listen("tcp", s.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		c.say("warning: anyone who can reach this address can join; there is no login and no encryption")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if err := c.print(fmt.Appendln(nil, &url.URL{Scheme: "http", Host: address.String(), Path: "/"})); err != nil {
		return err
	}
	c.say(greeting + " Open that address in a browser. Ctrl-C stops the server.")
	server := tabs.Server{Page: page, Hosts: append(s.AllowHost, host), Limits: tabs.DefaultLimits(), Attend: attend}
	return server.Serve(ctx, listener)
}
