// Udp runs a server and a client that talk over real UDP on the loopback
// interface. The client walks until a door is in reach, asks to open it and
// watches it swing.
//
// Joining is the host's business. Here a client repeats a datagram that holds
// only its epoch until the first packet comes. A real host authenticates its
// clients first, and protects the packets with something like DTLS or QUIC.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/latchkey/latchkey/world"
)

const (
	tickRate  = 50
	speed     = 4 * world.Meter // a second
	helloSize = 4               // shorter than any of Latchkey's packets
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer socket.Close()

	served := make(chan error)
	go func() {
		err := serve(ctx, socket)
		stop()
		served <- err
	}()
	err = play(ctx, socket.LocalAddr().(*net.UDPAddr), out)
	stop()
	return errors.Join(err, <-served)
}

// receiveUntil hands over each datagram that arrives before a deadline.
func receiveUntil(socket *net.UDPConn, deadline time.Time, handle func(from netip.AddrPort, packet []byte) error) error {
	var buffer [1500]byte
	err := socket.SetReadDeadline(deadline)
	for err == nil {
		var n int
		var from netip.AddrPort
		if n, from, err = socket.ReadFromUDPAddrPort(buffer[:]); err == nil {
			err = handle(from, buffer[:n])
		}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	}
	return err
}

// nextTick keeps the tick rate, but does not race to catch up after a stall, which would leave no time to read.
func nextTick(last time.Time) time.Time {
	const period = time.Second / tickRate
	if time.Since(last) > period/2 {
		last = time.Now()
	}
	return last.Add(period)
}
