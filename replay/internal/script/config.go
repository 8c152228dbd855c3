package script

import (
	"cmp"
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
	keys := record[Config]{what: "config", fields: append([]field[Config]{
		key("tick_rate", "Ticks in a second; by default 50.", whole(1, store.MaxTickRate), func(c *Config) *int { return &c.TickRate }),
		key("singleplayer", "Players pass every lock and no rate limit applies.", boolean(), func(c *Config) *bool { return &c.Singleplayer }),
		key("markup", "Whether sign text may leave tags open.", markup, func(c *Config) *bool { return &c.LenientMarkup }),
		key("seed", "Decides which packets the links lose and delay.", whole[uint64](0, math.MaxUint64), func(c *Config) *uint64 { return &c.Seed }),
	}, rulesKeys(func(c *Config) **world.Rules { return &c.Rules })...)}
	return codec[Config]{write: keys.write, schema: keys.schema(), read: func(r *reader, n *node) Config {
		c := Config{Line: n.Line}
		keys.readInto(r, n, &c)
		return c
	}}
}

// rulesKeys are the two keys that change the rules in force, which the reader and the writer keep track of.
func rulesKeys[T any](part func(*T) **world.Rules) []field[T] {
	flag, each := boolean(), eachRule()
	changes := func(from, to *world.Rules) *node { return each.write(&writer{rules: from}, *to) }
	return []field[T]{{
		name:   "hardened",
		schema: flag.schema.described("Whether to start from world.HardenedRules, or else from the defaults."),
		read: func(r *reader, n *node, t *T) {
			if r.rules = world.DefaultRules(); flag.read(r, n) {
				r.rules = world.HardenedRules()
			}
			*part(t) = r.rules
		},
		write: func(w *writer, t *T) *node {
			rules := *part(t)
			if rules == nil || len(changes(world.HardenedRules(), rules).Entries) >= len(changes(w.rules, rules).Entries) {
				return nil
			}
			w.rules, w.justHardened = world.HardenedRules(), true
			return flag.write(w, true)
		},
	}, {
		name:   "rules",
		schema: each.schema().shared("rules").described("The fields of world.Rules to change."),
		read: func(r *reader, n *node, t *T) {
			r.rules = new(*cmp.Or(r.rules, world.DefaultRules()))
			each.readInto(r, n, r.rules)
			*part(t) = r.rules
		},
		write: func(w *writer, t *T) *node {
			if *part(t) == nil {
				return nil
			}
			n, saysAll := changes(w.rules, *part(t)), w.justHardened
			if w.rules, w.justHardened = *part(t), false; saysAll && len(n.Entries) == 0 {
				return nil
			}
			return n
		},
	}}
}

// eachRule takes its keys from [world.Rules] itself, so that a new rule needs no edit here.
func eachRule() record[world.Rules] {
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
		case reflect.TypeFor[bool]():
			keys.fields = append(keys.fields, rule(name, f, boolean()))
		}
	}
	return keys
}

// rule is written only where it differs from the rules in force.
func rule[V comparable](name string, of reflect.StructField, c codec[V]) field[world.Rules] {
	part := func(r *world.Rules) *V {
		v, _ := reflect.TypeAssert[*V](reflect.ValueOf(r).Elem().FieldByIndex(of.Index).Addr())
		return v
	}
	standard, hardened := *part(world.DefaultRules()), *part(world.HardenedRules())
	f := key(name, fmt.Sprintf("By default %v%s.", standard, when(hardened != standard, fmt.Sprintf(", hardened %v", hardened))), c, part)
	f.write = func(w *writer, r *world.Rules) *node {
		if *part(r) == *part(w.rules) {
			return nil
		}
		return c.write(w, *part(r))
	}
	return f
}
