package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/internal/textfile"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// storageFlags say where a cluster keeps its logs.
type storageFlags struct {
	Data string `placeholder:"DIR" default:"latchkey-data" help:"Where the embedded NATS server keeps the worlds (default ${default}). Not used with --nats."`
	NATS string `name:"nats" placeholder:"URL" env:"LATCHKEY_NATS" help:"Outside NATS servers, with commas, in place of the embedded one."`
}

func (s storageFlags) dataDir() string {
	if s.NATS != "" {
		return ""
	}
	return s.Data
}

type nodeCommand struct {
	Files   []string     `arg:"" optional:"" name:"file" help:"A level or a scenario that seeds, once, a world named after the file. With none, the built-in map."`
	Storage storageFlags `embed:""`

	Listen    string  `placeholder:"ADDR" default:"127.0.0.1:8090" help:"The host and port for players and operators; port 0 is any free one. The default is ${default}."`
	Name      string  `placeholder:"NAME" help:"This node's own name. Under it, a restart takes its worlds back at once."`
	Advertise string  `placeholder:"ADDR" help:"The host and port at which other nodes reach this one, if not that of --listen."`
	Key       *string `placeholder:"FILE" help:"A public key in PEM, or a secret, to check players' tokens. Without it only guests on loopback can play."`
	Map       string  `placeholder:"MAP" help:"For levels: what their names mean, as for import."`
	Actors    bool    `help:"Send players the other actors that they can see. In a crowd, that costs the square of its size."`
	Retention span    `placeholder:"TIME" default:"24h" help:"How much of the past to keep for audits (default ${default})."`
	Snapshots span    `placeholder:"TIME" default:"1m" help:"How often to snapshot each world (default ${default})."`
}

const builtInWorld = "playground"

// seed is a file that has been read, and the world that it makes.
type seed struct {
	name     string
	scenario *tooling.Scenario
	world    *world.World
}

// Run serves until a signal, which is this command's normal end.
func (n *nodeCommand) Run(c *console) error {
	if n.Retention <= 0 || n.Snapshots <= 0 {
		return errors.New("--retention and --snapshots must be above zero")
	}
	key, err := n.key()
	if err != nil {
		return err
	}
	seeds, err := n.readSeeds(c)
	if err != nil {
		return err
	}
	scenarios := map[string]*tooling.Scenario{}
	for _, s := range seeds {
		scenarios[s.name] = s.scenario
	}
	log := slog.New(slog.NewJSONHandler(c.stderr, nil))
	node, err := cluster.Start(c.ctx, cluster.Config{
		Setup: func(w *cluster.World) (cluster.Game, error) {
			return walkingGame(w.World, scenarios[w.Name()], n.Actors), nil
		},
		NATS: n.Storage.NATS, Data: n.Storage.dataDir(), Name: n.Name, Listen: n.Listen, Advertise: n.Advertise,
		Key: key, Retention: time.Duration(n.Retention), SnapshotInterval: time.Duration(n.Snapshots), Log: log,
	})
	if err == nil {
		err = cmp.Or(serveWorlds(c, node, seeds, log), node.Close())
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// key refuses an empty name, which is what an unset variable leaves, and would let guests in.
func (n *nodeCommand) key() ([]byte, error) {
	if n.Key == nil {
		return nil, nil
	} else if *n.Key == "" {
		return nil, errors.New("--key names no file")
	}
	return readKey(*n.Key)
}

func serveWorlds(c *console, node *cluster.Node, seeds []seed, log *slog.Logger) error {
	for i, s := range seeds {
		created, err := node.Create(c.ctx, s.name, s.world, s.scenario.Names)
		if err != nil {
			return err
		}
		if seeds[i].world = nil; !created {
			log.Info("the world exists already, so its file is not used", "world", s.name)
		}
	}
	if err := c.print(fmt.Appendf(nil, "http://%s\n", node.Addr())); err != nil {
		return err
	}
	select {
	case <-c.ctx.Done():
	case <-node.Done():
	}
	return nil
}

// readSeeds reads every file before anything is stored, so that a bad one changes nothing.
func (n *nodeCommand) readSeeds(c *console) (seeds []seed, err error) {
	files, named := n.Files, map[string]string{}
	if slices.Contains(files, "") {
		return nil, errors.New("a file's name is empty")
	} else if len(files) == 0 {
		files = []string{""}
	}
	anyLevel := slices.ContainsFunc(files, func(file string) bool { return !namesScenario(file) })
	for _, file := range files {
		s := seed{name: builtInWorld}
		if file != "" {
			s.name = strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
		}
		if other, taken := named[s.name]; taken {
			return nil, fmt.Errorf("%s and %s would both be the world %q", other, file, s.name)
		}
		named[s.name] = file
		mapping := n.Map
		if anyLevel && namesScenario(file) {
			mapping = "" // it is for the levels beside this
		}
		if s.scenario, err = loadWorld(file, mapping); err != nil {
			return nil, err
		}
		c.warn(s.scenario.Warnings)
		if s.world, err = tooling.Build(s.scenario); err != nil {
			return nil, err
		}
		seeds = append(seeds, s)
	}
	return seeds, nil
}

// readKey returns nil for no file. In one of text, a byte-order mark and the last line break are no part of the key.
func readKey(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if text, err := textfile.Decode(data); err == nil {
		data = bytes.TrimRight(text, "\n")
	}
	if err == nil && len(data) == 0 {
		err = fmt.Errorf("the key file %s is empty", path)
	}
	return data, err
}
