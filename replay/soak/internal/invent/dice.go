package invent

import (
	"math/rand/v2"
	"strings"
	"time"

	"github.com/latchkey/latchkey/world"
)

// dice draws from the generator's raw words, whose sequence no release of Go may change.
type dice struct{ source *rand.PCG }

func (d dice) below(n int) int { return int(d.source.Uint64() % uint64(n)) }

func (d dice) between(least, most int) int { return least + d.below(most-least+1) }

func (d dice) oneIn(n int) bool { return d.below(n) == 0 }

func oneOf[T any](d dice, choices ...T) T { return choices[d.below(len(choices))] }

// rarely returns the value one time in n, and otherwise zero.
func rarely[T any](d dice, n int, value T) (zero T) {
	if d.oneIn(n) {
		return value
	}
	return zero
}

// length is round half of the time, so that things touch exactly.
func (d dice) length(least, most world.Length) world.Length {
	l := world.Length(d.between(int(least), int(most)))
	return max(least, l-rarely(d, 2, l%(50*world.Millimeter)))
}

func (d dice) around(radius world.Length) world.Length { return d.length(-radius, radius) }

func (d dice) offset(radius world.Length) world.Vec {
	return world.Vec{X: d.around(radius), Y: rarely(d, 5, d.around(min(radius, 2*world.Meter))), Z: d.around(radius)}
}

func (d dice) size(least, most world.Length) world.Vec {
	return world.Vec{X: d.length(least, most), Y: d.length(least, most), Z: d.length(least, most)}
}

func (d dice) yaw() world.Angle {
	const quarter = int(world.QuarterTurn)
	square := quarter * d.below(4)
	return world.Angle(oneOf(d, square, square, square+oneOf(d, 1, quarter/2, quarter-1), d.below(4*quarter)))
}

func (d dice) duration() time.Duration { return time.Duration(d.between(1, 1200)) * ms }

func (d dice) player() world.PlayerID { return oneOf[world.PlayerID](d, 0, 1, 2, 3, 1<<64-1) }

func (d dice) guest() world.PlayerID { return max(1, d.player()) }

func (d dice) group() world.GroupID { return oneOf[world.GroupID](d, 0, 0, 1, 2, 1<<63) }

func (d dice) key() string { return oneOf(d, "brass", "iron") }

func (d dice) code() string { return oneOf(d, "0451", "1234") }

func (d dice) tag() string { return oneOf(d, "crew", "guest") }

// some returns an empty list, or one of a few draws.
func some[T any](d dice, draw func() T) []T {
	list := []T{}
	for range oneOf(d, 0, 0, 1, 1, 2) {
		list = append(list, draw())
	}
	return list
}

func (d dice) outfit() (o world.Outfit) {
	o.Items[d.below(len(o.Items))], o.Pose = uint32(d.source.Uint64()), uint8(d.below(3))
	return o
}

// fairText fits on any sign, and is as the checks would leave it.
func (d dice) fairText() string {
	return oneOf(d, "", "Keep out", "<b>Shop</b>", "I <3 you", "one\ntwo", "Größe: \"门\" #1", strings.Repeat("é", 115))
}

func (d dice) text() string {
	if d.oneIn(2) {
		return d.fairText()
	}
	return oneOf(d, " \t", " a\r\nb ", "bell\a", "\xff", strings.Repeat("x", 231), strings.Repeat("x<br>", 9), "<i>open", "<SIZE=9>", "sh<b></b>it",
		"a\vb", "\u3164", "\u202eabc", "<space=9>x")
}
