package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os/signal"
	"syscall"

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
	Record    string   `placeholder:"OUT" help:"Record the playground to this file as it is played."`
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
	c.warn(v.Warnings())
	listener, err := s.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	return s.serve(c.ctx, c, listener, "The viewer is ready.", v.Attend)
}

func (s *serveCommand) play(c *console) error {
	scenario, err := loadWorld(s.File, s.Map)
	if err != nil {
		return err
	}
	inputs := append([]inputFile{{s.File, "the file that is served"}, {s.Map, "the mapping"}}, inputsOf(scenario)...)
	if err := spareFromRecording(s.Record, inputs); err != nil {
		return err
	}
	c.warn(scenario.Warnings)
	runner, err := tooling.NewRunner(scenario)
	if err != nil {
		return err
	}
	p := playground.New(runner, playground.Options{Join: s.File == "", Warn: func(warning string) { c.warn([]string{warning}) }})
	listener, err := s.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	if s.Record == "" {
		return s.host(c, listener, p)
	}
	file, err := createLive(s.Record)
	if err != nil {
		return err
	}
	recorder, err := p.Record(file)
	if err != nil {
		return errors.Join(writeError(s.Record, err), file.discard())
	}
	if file.older != "" {
		c.say("The older recording is kept in " + tooling.Terminal(file.older) + " until this one is complete.")
	}
	gameErr := s.host(c, listener, p) // what was played is saved, whatever ended it
	if err = file.finish(recorder.Close()); err == nil {
		c.say("Saved the recording in " + tooling.Terminal(s.Record) + ".")
	}
	return errors.Join(gameErr, err)
}

// host ticks and serves a playground until either stops, or the terminal is closed.
func (s *serveCommand) host(c *console, listener net.Listener, p *playground.Playground) error {
	ctx, stop := context.WithCancel(c.ctx)
	defer stop()
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ticked := make(chan error, 1)
	go func() {
		defer stop()
		ticked <- p.Run(ctx)
	}()
	serveErr := s.serve(ctx, c, listener, "The playground is ready.", p.Attend)
	stop()
	return cmp.Or(<-ticked, serveErr)
}

func (s *serveCommand) listen() (net.Listener, error) {
	if _, _, err := net.SplitHostPort(s.Listen); err != nil {
		return nil, fmt.Errorf("--listen needs a host and a port, such as 127.0.0.1:8080: %w", err)
	}
	listener, err := net.Listen("tcp", s.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return listener, nil
}

func (s *serveCommand) serve(ctx context.Context, c *console, listener net.Listener, greeting string, attend func(*tabs.Tab) error) error {
	page, err := fs.Sub(web, "web")
	if err != nil {
		return err
	}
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
	server := tabs.Server{Page: page, Hosts: append(s.AllowHost, s.Listen), Limits: tabs.DefaultLimits(), Attend: attend}
	return server.Serve(ctx, listener)
}
