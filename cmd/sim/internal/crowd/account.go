package crowd

import (
	"slices"
	"strconv"
	"time"

	"github.com/latchkey/latchkey/world"
)

// account is what the crowd has been told of one door or sign. Only one bot at
// a time asks to change it, so there is always a last value that it must have.
type account struct {
	values []string // the first that was seen, then each that was confirmed
	maybe  []string // asked for since the last of those, and not refused
	author *bot     // who asked last
	holder *bot     // whose request may yet apply
	shared bool     // something else changes it too, so it proves nothing

	witness *bot // who is to look at it
	since   time.Time
}

// settleTime is how long a witness's view may lag behind what another bot has been told.
const settleTime = 3 * time.Second

func valueOf(o world.ObjectState) string {
	if o.Kind.IsDoor() {
		return strconv.FormatBool(o.Open)
	}
	return o.Text
}

func (a *account) allows(value string) bool {
	return a.shared || value == a.values[len(a.values)-1] || slices.Contains(a.maybe, value)
}

// lostBy counts the confirmed changes that came after the value that was found, and forgets them.
func (a *account) lostBy(found string) int {
	kept := len(a.values) - 1
	for kept > 0 && a.values[kept] != found {
		kept--
	}
	lost := len(a.values) - 1 - kept
	a.values, a.maybe = append(a.values[:kept], found), nil
	return lost
}

// doubt keeps everyone off an object until a bot has seen that it is as it should be.
func (c *crowd) doubt(id world.ID, witness *bot) {
	if a := c.accounts[id]; a != nil {
		a.witness, a.since, c.doubted[id] = witness, time.Now(), a
	}
}

func (c *crowd) judge() {
	for id, a := range c.doubted {
		o, seen := a.witness.Replica().Object(id)
		switch {
		case a.witness.Err() != nil:
			a.since = time.Now()
		case seen && a.allows(valueOf(o)):
			delete(c.doubted, id)
		case !seen && c.playing && time.Since(a.since) > settleTime: // it has left the view, and is doubted again when it returns
			delete(c.doubted, id)
		case time.Since(a.since) > settleTime:
			c.Lost += a.lostBy(valueOf(o))
			delete(c.doubted, id)
		}
	}
}
