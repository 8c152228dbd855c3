// Wasm runs the Go replica as WebAssembly, which is how a web page predicts
// moves and toggles. It builds ./replica, starts player.mjs under Node in place
// of a page, and is its server on a link with a round trip of 200 ms.
//
// Run it in this folder. A page needs replica.mjs, the build, and Go's wasm_exec.js.
package main

import (
	"bufio"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/latchkey/latchkey/world"
)

const (
	epoch   = 1
	latency = 5 // ticks each way
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	folder, err := os.MkdirTemp("", "latchkey")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	wasm := filepath.Join(folder, "replica.wasm")
	build := exec.Command("go", "build", "-o", wasm, "./replica")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err := cmp.Or(err, build.Run()); err != nil {
		return err
	}

	runtime := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")
	page := exec.Command("node", "player.mjs", runtime, wasm, fmt.Sprint(epoch))
	page.Stderr = out
	down, downErr := page.StdinPipe()
	up, upErr := page.StdoutPipe()
	if err := cmp.Or(downErr, upErr, page.Start()); err != nil {
		return err
	}
	end, err := serve(down, bufio.NewScanner(up))
	if err := errors.Join(err, down.Close(), page.Wait()); err != nil {
		return err
	}
	_, err = fmt.Fprintln(out, "the server has the player at", end)
	return err
}

// serve runs for two seconds of ticks, and returns where the player ends.
func serve(down io.Writer, up *bufio.Scanner) (end world.Vec, err error) {
	w, err := world.New(world.Config{Rules: world.HardenedRules()})
	if err != nil {
		return end, err
	}
	_, doorErr := w.Spawn(world.Object{Kind: world.Door})
	player, playerErr := w.AddActor(world.Actor{At: world.Meters(0.1, 0, -3)})
	client, err := w.Connect(player, world.Connection{Epoch: epoch, Protocol: 2})
	err = errors.Join(doorErr, playerErr, err, w.SetSpeedLimit(player, world.Speed{Ground: 5 * world.Meter}))

	sent, replies := make([][]byte, latency), make([][]byte, latency)
	for tick := 0; err == nil && tick < 2*w.TickRate(); tick++ {
		w.Step()
		packet, packetErr := w.AppendPacket(nil, client, 0)
		sent = append(sent, packet)
		if fmt.Fprintf(down, "%x\n", sent[tick]); !up.Scan() {
			return end, errors.New("the page has stopped")
		}
		reply, replyErr := hex.DecodeString(up.Text())
		if replies, err = append(replies, reply), errors.Join(packetErr, replyErr); err == nil && len(replies[tick]) > 0 {
			err = w.Receive(client, replies[tick])
		}
	}
	state, _ := w.Actor(player)
	return state.At, err
}
