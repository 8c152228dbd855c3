package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/netip"
	"time"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

type client struct {
	view    *replica.Replica
	socket  *net.UDPConn
	epoch   uint32
	door    world.ID
	request world.RequestID
	packet  []byte
}

// play runs until the client has seen a door swing open.
func play(ctx context.Context, server *net.UDPAddr, out io.Writer) (err error) {
	c := client{epoch: rand.Uint32()}
	if c.view, err = replica.New(replica.Config{Epoch: c.epoch}); err != nil {
		return err
	}
	if c.socket, err = net.DialUDP("udp", nil, server); err != nil {
		return err
	}
	defer c.socket.Close()

	for tick := time.Now(); c.view.Progress(c.door, 0) < 1; {
		tick = nextTick(tick)
		if err := c.tick(tick, out); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintln(out, "the door stands open")
	return err
}

func (c *client) tick(deadline time.Time, out io.Writer) (err error) {
	if err = receiveUntil(c.socket, deadline, c.receive); err != nil {
		return err
	}
	for _, e := range c.view.Step() {
		fmt.Fprintf(out, "%v %d %q immediate=%t\n", e.Kind, e.Target, e.Text, e.Immediate)
	}

	me := c.view.Me()
	if c.door, _ = c.view.NearestFor(me); c.door == 0 {
		if err = c.view.Move(world.Vec{Z: speed / tickRate}, 0); err != nil {
			return err
		}
	}
	open := world.Request{Action: world.ActionToggle, Target: c.door, Open: true}
	if c.view.Self() != 0 && c.view.Can(me, open) == world.Allowed && !c.view.Pending(c.request) {
		if c.request, err = c.view.Submit(open); err != nil {
			return err
		}
	}

	if welcomed := c.view.TickRate() > 0; welcomed {
		c.packet, err = c.view.AppendPacket(c.packet[:0], 0)
	} else {
		c.packet = binary.LittleEndian.AppendUint32(c.packet[:0], c.epoch)
	}
	if len(c.packet) > 0 {
		_, _ = c.socket.Write(c.packet) // a failure is a loss, which is repaired
	}
	return err
}

func (c *client) receive(_ netip.AddrPort, packet []byte) error {
	if err := c.view.Receive(packet); err != nil {
		log.Print(err) // a bad packet changes nothing, so carry on
	}
	return nil
}
