package main

import (
	"context"
	"log"
	"math/rand/v2"
	"strconv"
	"syscall/js"

	"example.com/raid/ui"
	"github.com/latchkey/latchkey/world"
)

// A browser keeps its player's number, and so their base.
func main() {
	storage := js.Global().Get("localStorage")
	id, err := strconv.ParseUint(storage.Call("getItem", "player").String(), 10, 64)
	if err != nil {
		id = 1000 + rand.Uint64N(9000)
		storage.Call("setItem", "player", id)
	}
	if err := ui.Run(context.Background(), js.Global().Get("location").Get("origin").String(), world.PlayerID(id)); err != nil {
		log.Fatal(err)
	}
}
