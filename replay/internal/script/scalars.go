package script

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/yamltree"
	"github.com/latchkey/latchkey/world"
)

// maxNumberBytes keeps the exact arithmetic on a number cheap.
const maxNumberBytes = 64

// text reads a scalar as it was spelt, so 0451 and 1.10 keep their zeros.
// Bytes that are not UTF-8 have a form of their own, since JSON cannot hold them.
func text() codec[string] {
	encoded := record[string]{what: "encoded text", fields: []field[string]{{
		name: "base64", required: true, schema: schema{Type: []string{"string"}},
		read: func(r *reader, n *node, s *string) {
			data, err := base64.StdEncoding.DecodeString(n.Text)
			if *s = string(data); err != nil || !n.IsScalar() {
				r.refuse(n, "in base 64")
			}
		},
		write: func(_ *writer, s *string) *node { return quoted(base64.StdEncoding.EncodeToString([]byte(*s))) },
	}}}
	return codec[string]{
		read: func(r *reader, n *node) (s string) {
			if n.Get("base64") != nil {
				encoded.readInto(r, n, &s)
				return s
			}
			if !n.IsScalar() {
				r.refuse(n, "text (put it in quotes)")
			}
			return n.Text
		},
		write: func(w *writer, s string) *node {
			if !utf8.ValidString(s) {
				return encoded.write(w, s)
			}
			return quoted(s)
		},
		schema: schema{AnyOf: []schema{{Type: []string{"string", "number", "boolean", "null"}}, encoded.schema()}}.shared("text"),
	}
}

// word is text that names something.
func word() codec[string] {
	c := checked(text(), fmt.Sprintf("a name of 1 to %d bytes", MaxNameBytes), func(s string) bool {
		return strings.TrimSpace(s) != "" && len(s) <= MaxNameBytes && utf8.ValidString(s)
	})
	c.schema = schema{Type: []string{"string", "number", "boolean"}, MinLength: 1}.shared("name")
	return c
}

func boolean() codec[bool] {
	return codec[bool]{
		read: func(r *reader, n *node) bool {
			value, ok := parseBool(n.Text)
			if !ok {
				r.failAt(n.Line, "%s must be true or false, not %s", r.key, describe(n))
			}
			return value
		},
		write:  func(_ *writer, v bool) *node { return literal(strconv.FormatBool(v)) },
		schema: schema{Type: []string{"boolean"}},
	}
}

func parseBool(s string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// negated is for a key that is true by default and so is stored as its opposite.
func negated() codec[bool] {
	not := func(v bool) bool { return !v }
	return convert(boolean(), not, not)
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// whole reads a whole number exactly. Neither bound is negative.
func whole[V integer](least, most V) codec[V] {
	want := fmt.Sprintf("a whole number from %d to %d", least, most)
	return codec[V]{
		read: func(r *reader, n *node) V {
			v, ok := parseWhole(n.Text)
			if !ok || v < uint64(least) || v > uint64(most) {
				r.refuse(n, want)
				return least
			}
			return V(v)
		},
		write:  func(_ *writer, v V) *node { return literal(strconv.FormatUint(uint64(v), 10)) },
		schema: numeric("integer", fmt.Sprintf("%d", least), fmt.Sprintf("%d", most)),
	}
}

// parseWhole reads 010 as ten. It takes 1e3 and 7.0, but nothing in those forms
// so large that whatever wrote it has probably rounded it.
func parseWhole(s string) (uint64, bool) {
	s = strings.TrimPrefix(strings.TrimSpace(s), "+")
	if v, err := strconv.ParseUint(s, 10, 64); err == nil {
		return v, true
	}
	if strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0o") || strings.Contains(s, "_") && s[0] != '0' {
		v, err := strconv.ParseUint(s, 0, 64)
		return v, err == nil
	}
	v, ok := parseReal(s)
	if !ok || v < 0 || v >= 1<<53 || v != math.Trunc(v) {
		return 0, false
	}
	exact, _, err := big.ParseFloat(s, 10, 8*maxNumberBytes, big.ToNearestEven)
	return uint64(v), err == nil && exact.Cmp(big.NewFloat(v)) == 0
}

func parseReal(s string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	return v, err == nil && len(s) <= maxNumberBytes && !math.IsNaN(v) && !math.IsInf(v, 0)
}

func formatReal(v float64) string {
	if v == 0 {
		return "0" // never -0
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func number(unit string, least, most float64) codec[float64] {
	want := fmt.Sprintf("%s from %s to %s", unit, formatReal(least), formatReal(most))
	return codec[float64]{
		read: func(r *reader, n *node) float64 {
			v, ok := parseReal(n.Text)
			if !ok || v < least || v > most {
				r.refuse(n, want)
				return least
			}
			return v
		},
		write:  func(_ *writer, v float64) *node { return literal(formatReal(v)) },
		schema: numeric("number", formatReal(least), formatReal(most)),
	}
}

func meters(least, most world.Length) codec[world.Length] {
	return convert(number("a number of metres", least.Meters(), most.Meters()), components.LengthOf, world.Length.Meters)
}

// extent is never zero, which the world would take for the default.
func extent() codec[world.Length] { return meters(world.Millimeter, world.MaxSize) }

func vector(c codec[world.Length], name, want string) codec[world.Vec] {
	v := convert(tupleOf(c, 3, want),
		func(l []world.Length) world.Vec { return world.Vec{X: l[0], Y: l[1], Z: l[2]} },
		func(v world.Vec) []world.Length { return []world.Length{v.X, v.Y, v.Z} })
	v.schema = v.schema.shared(name)
	return v
}

func point() codec[world.Vec] {
	return vector(meters(-world.MaxCoordinate, world.MaxCoordinate), "point", "three numbers, [x, y, z]")
}

func size() codec[world.Vec] {
	return vector(extent(), "size", "three numbers, [width, height, thickness]")
}

func degrees() codec[world.Angle] {
	return convert(number("a number of degrees", -1e9, 1e9), world.Degrees, func(a world.Angle) float64 {
		// The fewest places that read back as the same angle; three always do.
		for scale := 1.0; ; scale *= 10 {
			if d := math.Round(a.Normalized().Degrees()*scale) / scale; world.Degrees(d) == a.Normalized() {
				return d
			}
		}
	})
}

func seconds(most time.Duration) codec[time.Duration] {
	return convert(number("a number of seconds", 0, most.Seconds()), func(s float64) time.Duration {
		if s == 0 {
			return 0
		}
		return max(1, time.Duration(math.Round(s*float64(time.Second))))
	}, func(d time.Duration) float64 { return float64(d) / float64(time.Second) })
}

// timer is for a definition's duration, where an explicit 0 has a value of its own.
func timer(zero time.Duration) codec[time.Duration] {
	swap := func(from, to time.Duration) func(time.Duration) time.Duration {
		return func(d time.Duration) time.Duration {
			if d == from {
				return to
			}
			return d
		}
	}
	return convert(seconds(store.MaxDuration), swap(0, zero), swap(zero, 0))
}

func chance() codec[Chance] {
	return convert(number("a chance", 0, 1),
		func(p float64) Chance { return Chance(math.Round(p * float64(Certain))) },
		func(c Chance) float64 { return float64(c) / float64(Certain) })
}

func playerID() codec[world.PlayerID] { return whole[world.PlayerID](0, math.MaxUint64) }

func groupID() codec[world.GroupID] { return whole[world.GroupID](0, math.MaxUint64) }

// mapOf is for a map whose keys are the user's own.
func mapOf[V any](c codec[V]) codec[map[string]V] {
	return codec[map[string]V]{
		read: func(r *reader, n *node) map[string]V {
			values := map[string]V{}
			for _, e := range r.entries(n) {
				values[e.Key] = c.read(r, e.Value)
			}
			return values
		},
		write: func(w *writer, values map[string]V) *node {
			n := &node{Kind: yamltree.Map}
			for _, name := range slices.Sorted(maps.Keys(values)) {
				n.Set(name, c.write(w, values[name]))
			}
			return n
		},
		schema: schema{Type: []string{"object"}, Others: &c.schema},
	}
}
