package inspect

import (
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

// StateOf returns what is underneath a world, which games cannot reach.
func StateOf(w *world.World) *server.State { return (*server.Handle)(w).State() }
