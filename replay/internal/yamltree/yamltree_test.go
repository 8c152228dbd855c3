package yamltree_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/latchkey/latchkey/replay/internal/yamltree"
)

func TestReads(t *testing.T) {
	for source, tree := range map[string]string{
		"a: 0451\nb: 1.10\nc: yes\nd: ~\n":                       `{a: 0451, b: 1.10, c: yes, d: ~}`,
		"{a: why?, b: http://x}":                                 `{a: why?, b: http://x}`,
		"\uFEFFa:\r\n  - 1\r\n":                                  `{a: [1]}`,
		"# note\n%YAML 1.2\n---\na: 1\n...\n---\n":               `{a: 1}`,
		"a: |\n  x\n  z\n":                                       `{a: "x\nz\n"}`,
		"a: &p {x: 1, z: 2}\nb: {z: 3, <<: *p}":                  `{a: {x: 1, z: 2}, b: {z: 3, x: 1}}`,
		"a: &p {x: 1}\nb: &q {x: 2, z: 2}\nc: {<<: [*p, *q]}":    `{a: {x: 1}, b: {x: 2, z: 2}, c: {x: 1, z: 2}}`,
		"a: !!str 12\nb: !!binary aGk=":                          `{a: 12, b: hi}`,
		"[null,\"null\",\"a \u2028 \x7f\\\" :\",-1E+2,{}]":       `[, "null", "a \u2028 \x7f\" :", -1E+2, {}]`,
		`{"a": null,}`:                                           `{a: }`,
		`a: "\ud83d\ude00 \\ud83d"`:                              `{a: "😀 \\ud83d"}`,
		"{\n\t\"a\"\n:\"\\ud83d\\ude00\\/\u0085\",\t\"b\":1.10}": `{a: "😀/\u0085", b: 1.10}`,
	} {
		root, err := yamltree.Parse([]byte(source))
		require.NoError(t, err, source)
		assert.Equal(t, tree, yamltree.Flow(root))
	}
}

func TestKeepsLines(t *testing.T) {
	for _, source := range []string{"a: 1\n\nb:\n  - 2\n", "{\"a\": 1,\n\n\"b\": [\n2]}"} {
		root, err := yamltree.Parse([]byte(source))
		require.NoError(t, err)
		assert.Equal(t, 3, root.Entries[1].Line)
		assert.Equal(t, 4, root.Get("b").Items[0].Line)
	}
}

func TestRefuses(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	longText := "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a, ", 1000) + "]"
	for _, c := range []struct{ source, message string }{
		{"# nothing\n", "line 1: the file is empty"},
		{"a: 1\nb: 2\na: 3", `line 3: duplicate key "a"; the first is on line 1`},
		{"{\"a\": 1,\n\"a\": 2}", `line 2: duplicate key "a"`},
		{"a: 1\n---\nb: 2", "line 2: a second document"},
		{"a: 1\nb: *x", "line 2: invalid YAML: unknown anchor 'x'"},
		{"a: &x [*x]", "line 1: the alias *x is inside its own anchor"},
		{"a: [1,\n  2\nb: 3", "line 3: invalid YAML: did not find expected ',' or ']', while parsing a flow sequence that starts on line 1"},
		{"a: 1\n\tb: 2", "line 2: invalid YAML: found a tab"},
		{"a: 1\nb: \"\x1b\"", "line 2: the control character U+001B"},
		{"a: 1\nb: caf\xe9", "line 2: byte 0xE9 is not UTF-8"},
		{"a: !shout hello", `line 1: unknown tag "!shout"`},
		{"a: {<<: 3}", "line 1: << merges a map"},
		{"[1]: 2", "line 1: a key must be a word"},
		{`a: '\ud83d\ude00'`, `line 1: a \u escape needs double quotes`},
		{`{"a": "\ud83d"}`, `line 1: invalid YAML: found invalid Unicode character escape`},
		{strings.Repeat("[", 100) + strings.Repeat("]", 100), "nested more than 64 deep"},
		{strings.Repeat("- ", 100) + "a", "nested more than 64 deep"},
		{strings.Repeat("[", 1<<20), "nested more than 64 deep"},
		{"```yaml\na: 1\n```", "remove the Markdown fence on line 1"},
		{"a:\u00a01\nb: 2", "line 1 has a no-break space"},
		{"[" + strings.Repeat("1,", yamltree.MaxValues) + "]", "line 1: the file is too large"},
		{bomb, "line 7: aliases expand to more than 10000000 values"},
		{longText, "line 2: aliases expand"},
	} {
		_, err := yamltree.Parse([]byte(c.source))
		assert.ErrorContains(t, err, c.message)
	}
}

func TestAnyTextSurvivesWriting(t *testing.T) {
	texts := []string{"", "null", "No", "a ", "0451", "a: b", "- x", "a\u2028 b", "\uFEFF", `\ud83d\ude00`, "\U000e0041"}
	for seed := range 300 {
		texts = append(texts, rapid.String().Example(seed))
	}
	for _, text := range texts {
		root := &yamltree.Node{Kind: yamltree.Map}
		root.Set("text", &yamltree.Node{Kind: yamltree.String, Text: text})
		for _, written := range [][]byte{yamltree.AppendYAML(nil, root), yamltree.AppendJSON(nil, root)} {
			read, err := yamltree.Parse(written)
			require.NoError(t, err, "%s", written)
			assert.Equal(t, text, read.Get("text").Text)
			assert.False(t, read.Get("text").IsNull())
		}
	}
}
