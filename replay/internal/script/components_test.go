package script_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func TestMistakesWithComponentsBlueprintsAndClients(t *testing.T) {
	const head = "components: {health: {fields: {points: int, cause: text}}}\nblueprints: {fence: {kind: wall, size: [1, 1, 1]}}\n"
	const joined = "actors: [{id: a}]\nsteps:\n- {tick: 1, do: join, actor: a"
	for text, message := range map[string]string{
		"actors: [{id: a, with: {helth: {}}}]":                                               `3: unknown component "helth"; did you mean "health"?`,
		"actors: [{id: a, with: {health: {pints: 1}}}]":                                      `3: unknown field of health "pints"; did you mean "points"?`,
		"actors: [{id: a, with: {health: {points: 1.5}}}]":                                   `3: health.points must be a whole number`,
		"actors: [{id: a, with: {health: {points: 9223372036854775808}}}]":                   `3: health.points must be a whole number`,
		"actors: [{id: a, with: {health: {points: -9223372036854775809}}}]":                  `3: health.points must be a whole number`,
		"actors: [{id: a, with: {health: 5}}]":                                               `3: health must be a map`,
		"actors: [{id: a, with: {health: {cause: " + strings.Repeat("x", 989) + "}}}]":       `3: health.cause`,
		"expect: [{health.pont: 1}]":                                                         `3: unknown field of health "pont"`,
		"expect: [{health.points: {min: -1, max: -2}}]":                                      `3: the range for health.points is empty`,
		joined + "}\n- {tick: 1, do: unset, target: a, component: x}":                        `6: unknown component "x"`,
		joined + "}\n- {tick: 1, do: build_blueprint, actor: a, blueprint: fense}":           `6: unknown blueprint "fense"`,
		joined + "}\n- {tick: 1, do: walk, actor: a, to: [0, 0, 1], remote: true}":           `6: "a"'s client cannot walk`,
		joined + "}\n- {tick: 1, do: set, target: a, with: {}}":                              `6: the step set needs a component`,
		joined + "}\n- {tick: 1, do: set_rules}":                                             `6: the step set_rules needs`,
		joined + ", reliable: true}\n- {tick: 1, do: network, actor: a, loss: 1}":            `6: "a"'s link is reliable`,
		joined + ", protocol: 1, predict: true}":                                             `5: actors, predict and speed_limit need protocol 2`,
		joined + ", protocol: 1}\n- {tick: 1, do: press, actor: a, target: a, remote: true}": `6: "a"'s client speaks protocol 1`,
	} {
		_, err := script.Parse("s.yaml", []byte(head+text))
		require.ErrorContains(t, err, "s.yaml:"+message)
	}
	for text, message := range map[string]string{
		"components: {a.b: {}}":                      `the name "a.b" must be`,
		"components: {a: {fields: {x: float}}}":      `unknown type "float"`,
		"components: {a: {visible: passer}}":         `did you mean "passers"?`,
		"blueprints: {a: {kind: door, at: [0,0,0]}}": `the blueprint of a door does not take "at"`,
		"components: {latchkey: {}}":                 `a component cannot be named latchkey`,
		"never: [{component: latchkey.gests}]":       `did you mean "latchkey.guests"?`,
	} {
		_, err := script.Parse("s.yaml", []byte(text))
		assert.ErrorContains(t, err, message)
	}
}

func TestRulesBuildOnThoseInForce(t *testing.T) {
	s := parse(t, `
config: {rules: {reach: 3}, hardened: true}
steps:
  - {tick: 9, do: set_rules, hardened: false}
  - {tick: 5, do: set_rules, rules: {sight: false}}`)
	want := world.HardenedRules()
	want.Reach = 3 * world.Meter
	for _, s := range []*script.Scenario{s, parse(t, string(s.YAML()))} {
		want.Sight = true
		assert.Equal(t, want, s.Config.Rules)
		want.Sight = false
		assert.Equal(t, want, s.Steps[0].Rules)
		assert.Equal(t, world.DefaultRules(), s.Steps[1].Rules)
	}
}
