package script

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

func config() codec[Config] {
	markup := oneOf("markup", func(lenient bool) string { return when(lenient, "lenient") + when(!lenient, "strict") }, false, true)
	keys := record[Config]{what: "config", fields: []field[Config]{
		key("tick_rate", "Ticks in a second; by default 50.", whole(1, store.MaxTickRate), func(c *Config) *int { return &c.TickRate }),
		key("singleplayer", "Players pass every lock and no rate limit applies.", boolean(), func(c *Config) *bool { return &c.Singleplayer }),
		key("markup", "Whether sign text may leave tags open.", markup, func(c *Config) *bool { return &c.LenientMarkup }),
		key("seed", "Decides which packets the links lose and delay.", whole[uint64](0, math.MaxUint64), func(c *Config) *uint64 { return &c.Seed }),
		key("rules", "The numbers of the simulation, as in world.Rules.", rules(), func(c *Config) **world.Rules { return &c.Rules }),
	}}
	return codec[Config]{write: keys.write, schema: keys.schema(), read: func(r *reader, n *node) Config {
		c := Config{Line: n.Line}
		keys.readInto(r, n, &c)
		return c
	}}
}

// rules takes its keys from [world.Rules] itself, so that a new rule needs no edit here.
func rules() codec[*world.Rules] {
	keys := record[world.Rules]{what: "rules"}
	wordStart := regexp.MustCompile(`\B[A-Z]`)
	for f := range reflect.TypeFor[world.Rules]().Fields() {
		name := strings.ToLower(wordStart.ReplaceAllString(f.Name, "_$0"))
		switch f.Type {
		case reflect.TypeFor[world.Vec]():
			keys.fields = append(keys.fields, rule(name, f, size()))
		case reflect.TypeFor[world.Length]():
			keys.fields = append(keys.fields, rule(name, f, meters(0, world.MaxSize)))
		case reflect.TypeFor[time.Duration]():
			keys.fields = append(keys.fields, rule(name, f, seconds(store.MaxDuration)))
		case reflect.TypeFor[int]():
			keys.fields = append(keys.fields, rule(name, f, whole(0, math.MaxInt32)))
		}
	}
	return codec[*world.Rules]{
		read: func(r *reader, n *node) *world.Rules {
			changed := world.DefaultRules()
			keys.readInto(r, n, changed)
			return changed
		},
		write:  func(w *writer, r *world.Rules) *node { return keys.write(w, *r) },
		schema: keys.schema(),
	}
}

// rule is written only where it differs from the default.
func rule[V comparable](name string, of reflect.StructField, c codec[V]) field[world.Rules] {
	part := func(r *world.Rules) *V {
		v, _ := reflect.TypeAssert[*V](reflect.ValueOf(r).Elem().FieldByIndex(of.Index).Addr())
		return v
	}
	standard := *part(world.DefaultRules())
	f := key(name, fmt.Sprintf("By default %v.", standard), c, part)
	f.write = func(w *writer, r *world.Rules) *node {
		if *part(r) == standard {
			return nil
		}
		return c.write(w, *part(r))
	}
	return f
}
