package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

type auditCommand struct {
	World   string       `placeholder:"NAME" help:"The world to look into, if there are several."`
	Storage storageFlags `embed:""`

	Object string `placeholder:"NAME" help:"Only what happened to this object, by name or id."`
	Player uint64 `placeholder:"ID" help:"Only what this player did."`
	Since  moment `placeholder:"TIME" help:"From this time: RFC 3339, a local \"2006-01-02 15:04\", or how long ago, such as 90m or 7d."`
	Until  moment `placeholder:"TIME" help:"Up to this time."`
	First  uint64 `placeholder:"TICK" help:"From this tick."`
	Last   uint64 `placeholder:"TICK" help:"Up to this tick."`
	All    bool   `help:"Also list noises, alerts, barriers and colliders."`
	JSON   bool   `help:"Print a JSON object on each line."`
	Export string `placeholder:"OUT" help:"Save the stretch as a recording, and list nothing."`
}

func (a *auditCommand) Run(c *console) error {
	switch {
	case a.Export != "" && (a.Object != "" || a.Player != 0):
		return errors.New("a recording holds the whole world, so --object and --player do not apply to --export")
	case a.Last != 0 && a.First > a.Last || !a.Until.at.IsZero() && a.Since.at.After(a.Until.at):
		return errors.New("the stretch ends before it starts")
	}
	const lastPossible = 1 << 53
	history, err := cluster.OpenHistory(c.ctx, cluster.Stretch{
		NATS: a.Storage.NATS, Data: a.Storage.dataDir(), World: a.World, Since: a.Since.at, Until: a.Until.at,
		First: world.Tick(min(a.First, lastPossible)), Last: world.Tick(min(a.Last, lastPossible)),
	})
	if err != nil {
		return err
	}
	defer history.Close()
	if a.Export != "" {
		err = replaceFile(a.Export, history.Export)
	} else {
		err = a.list(c, history)
	}
	// An empty answer means little unless it says what was searched.
	if first, last := history.Ticks(); err == nil && first <= last {
		c.say(fmt.Sprintf("That covers ticks %d to %d.", first, last))
	} else if err == nil {
		c.say("warning: the log has no tick in that stretch")
	}
	return err
}

func (a *auditCommand) list(c *console, history *cluster.History) error {
	names := history.Names()
	object, err := findObject(a.Object, names)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.stdout)
	for h, err := range history.Events(c.ctx) {
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		if (object == 0 || h.Target == object) && (a.Player == 0 || uint64(h.ByPlayer) == a.Player) && (a.All || !incidental(h.Kind)) {
			if err := a.write(out, describeEvent(h, names)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func findObject(name string, names map[world.ID]string) (world.ID, error) {
	if name == "" {
		return 0, nil
	}
	for id, known := range names {
		if known == name {
			return id, nil
		}
	}
	if id, err := strconv.ParseUint(strings.TrimPrefix(name, "#"), 10, 32); err == nil && id != 0 {
		return world.ID(id), nil
	}
	return 0, fmt.Errorf("nothing in the world is named %q; give a name from its file, or an id", name)
}

// incidental events only follow from others.
func incidental(kind world.EventKind) bool {
	switch kind {
	case world.EventNoise, world.EventAlerted, world.EventBarrierOn, world.EventBarrierOff, world.EventCollidersOn, world.EventCollidersOff:
		return true
	}
	return false
}

type auditLine struct {
	Time    string         `json:"time"`
	Tick    world.Tick     `json:"tick"`
	Event   string         `json:"event"`
	Object  world.ID       `json:"object,omitempty"`
	Name    string         `json:"name,omitempty"`
	Actor   world.ID       `json:"actor,omitempty"`
	Player  world.PlayerID `json:"player,omitempty"`
	Subject world.PlayerID `json:"subject,omitempty"` // who was granted or revoked
	Cause   string         `json:"cause,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	Text    string         `json:"text,omitempty"`
}

func describeEvent(h cluster.TimedEvent, names map[world.ID]string) auditLine {
	line := auditLine{
		Time: h.Time.Format("2006-01-02T15:04:05.000Z07:00"), Tick: h.Tick, Event: h.Kind.String(),
		Object: h.Target, Name: names[h.Target], Actor: h.By, Player: h.ByPlayer, Subject: h.Player, Text: h.Text,
	}
	if h.Cause != 0 {
		line.Cause = h.Cause.String()
	}
	if h.Reason != world.Allowed {
		line.Reason = h.Reason.String()
	}
	return line
}

func (a *auditCommand) write(out io.Writer, l auditLine) error {
	if a.JSON {
		return json.NewEncoder(out).Encode(l)
	}
	text := fmt.Sprintf("%s  tick %d  %s", l.Time, l.Tick, l.Event) +
		ifSet(" %s", cmp.Or(l.Name, ifSet("#%d", l.Object))) + ifSet(" by player %d", l.Player) + ifSet(" (actor %d)", l.Actor) +
		ifSet(" for player %d", l.Subject) + ifSet(" cause=%s", l.Cause) + ifSet(" reason=%s", l.Reason) + ifSet(" %q", l.Text)
	_, err := fmt.Fprintln(out, tooling.Terminal(text))
	return err
}

func ifSet[T comparable](format string, value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprintf(format, value)
}
