package main

import (
	"context"
	"encoding/binary"
	"log"
	"net"
	"net/netip"
	"time"

	"github.com/latchkey/latchkey/world"
)

type server struct {
	world   *world.World
	socket  *net.UDPConn
	clients map[netip.AddrPort]world.ClientID // the sender's address says who it is, never its packet
	packet  []byte
}

func serve(ctx context.Context, socket *net.UDPConn) (err error) {
	s := server{socket: socket, clients: map[netip.AddrPort]world.ClientID{}}
	if s.world, err = world.New(world.Config{TickRate: tickRate, Rules: world.HardenedRules()}); err != nil {
		return err
	}
	_, err = s.world.Load(
		world.Object{Kind: world.Door},
		world.Object{Kind: world.Sign, At: world.Meters(2, 1, 0), Text: "Come in"},
	)
	for tick := time.Now(); err == nil && ctx.Err() == nil; {
		tick = nextTick(tick)
		if err = receiveUntil(socket, tick, s.receive); err == nil {
			s.world.Step()
			err = s.send()
		}
	}
	return err
}

func (s *server) receive(from netip.AddrPort, packet []byte) error {
	client, known := s.clients[from]
	switch hello := len(packet) == helloSize; {
	case hello && !known:
		return s.join(from, binary.LittleEndian.Uint32(packet))
	case known && !hello:
		if err := s.world.Receive(client, packet); err != nil {
			log.Printf("from %v: %v", from, err) // a bad packet changes nothing, so carry on
		}
	}
	return nil
}

func (s *server) join(from netip.AddrPort, epoch uint32) error {
	player, err := s.world.AddActor(world.Actor{At: world.Meters(0, 0, -6)})
	if err != nil {
		return err
	}
	if s.clients[from], err = s.world.Connect(player, world.Connection{Epoch: epoch, Protocol: 2}); err != nil {
		return err
	}
	return s.world.SetSpeedLimit(player, world.Speed{Ground: speed})
}

func (s *server) send() (err error) {
	for address, client := range s.clients {
		if s.packet, err = s.world.AppendPacket(s.packet[:0], client, 0); err != nil {
			return err
		}
		if len(s.packet) > 0 {
			_, _ = s.socket.WriteToUDPAddrPort(s.packet, address) // a failure is a loss, which is repaired
		}
	}
	return nil
}
