package yamltree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/latchkey/latchkey/internal/textfile"
)

// Parse reads one document in any encoding that [textfile.Decode] takes, and
// resolves its aliases and merge keys. Every error is an [*Error].
func Parse(data []byte) (*Node, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if err := checkCount(text); err != nil {
		return nil, err
	}
	isJSON := regexp.MustCompile(`\A\s*\{\s*"`).Match(text) // or meant to be: a trailing comma must not make null a word
	if json.Valid(text) {
		text, isJSON = jsonAsYAML(text), true
	}
	if err := checkPrintable(text); err != nil {
		return nil, err
	}
	joined, paired := joinSurrogates(withoutVersion(text))
	root, err := onlyDocument(joined)
	if err != nil {
		return nil, err
	}
	r := resolver{anchors: map[*yaml.Node]resolved{}, paired: paired, isJSON: isJSON}
	return r.resolve(root)
}

// Fits reports whether a text has no more values than [Parse] takes, without parsing it.
func Fits(text []byte) bool { return checkCount(text) == nil }

// jsonAsYAML respells the little of JSON that is not YAML, and keeps its lines.
func jsonAsYAML(text []byte) []byte {
	// Without the marker the library takes the whole for a possible key, and holds all its tokens.
	text = append([]byte("--- "), bytes.ReplaceAll(text, []byte("\t"), []byte(" "))...)
	text = regexp.MustCompile(`"( *\n\s*):`).ReplaceAll(text, []byte(`":$1`))
	return regexp.MustCompile(`[\x7f-\x9f\x{2028}\x{2029}\x{feff}\x{fffe}\x{ffff}]`).ReplaceAllFunc(text, func(char []byte) []byte {
		return fmt.Appendf(nil, `\u%04X`, bytes.Runes(char)[0])
	})
}

// checkCount estimates the values from their punctuation, before any takes memory.
func checkCount(text []byte) error {
	values, line := 0, 1
	for i, b := range text {
		switch b {
		case '\n':
			line++
		case ',', ':', '[', '{', '?':
			values++
		case '-':
			if i+1 < len(text) && text[i+1] <= ' ' {
				values++
			}
		}
		if values > MaxValues {
			return errorAt(line, "the file is too large: it has more than %d values", MaxValues)
		}
	}
	return nil
}

// checkPrintable finds what the library would refuse without a line, and
// U+0085, which it would turn into a space.
func checkPrintable(text []byte) error {
	at := bytes.IndexFunc(text, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF
	})
	if at < 0 {
		return nil
	}
	r := bytes.Runes(text[at:min(at+4, len(text))])[0]
	return errorAt(1+bytes.Count(text[:at], []byte("\n")),
		`the control character %U is not allowed; inside double quotes, write it as \u%04X`, r, r)
}

// withoutVersion blanks a "%YAML 1.2" directive, which the library refuses.
// The versions differ in how they type scalars, and nothing is typed here.
func withoutVersion(text []byte) []byte {
	if !bytes.Contains(text, []byte("%YAML")) {
		return text
	}
	return regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?\n)*)%YAML +1\.2`).ReplaceAll(text, []byte("$1"))
}

// joinSurrogates respells JSON's escape for a character such as an emoji in
// YAML's way, and reports whether there was one.
func joinSurrogates(text []byte) (joined []byte, paired bool) {
	if !bytes.Contains(text, []byte(`\ud`)) && !bytes.Contains(text, []byte(`\uD`)) {
		return text, false
	}
	escape := regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	joined = escape.ReplaceAllFunc(text, func(pair []byte) []byte {
		if string(pair) == `\\` {
			return pair
		}
		paired = true
		high, _ := strconv.ParseUint(string(pair[2:6]), 16, 16)
		low, _ := strconv.ParseUint(string(pair[8:]), 16, 16)
		return fmt.Appendf(nil, `\U%08X`, utf16.DecodeRune(rune(high), rune(low)))
	})
	return joined, paired
}

func onlyDocument(text []byte) (*yaml.Node, error) {
	var root *yaml.Node
	loader, err := yaml.NewLoader(bytes.NewReader(text), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth))))
	if err != nil {
		return nil, syntaxError(err, text)
	}
	for {
		var document yaml.Node
		switch err := loader.Load(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errorAt(1, "the file is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(err, text)
		case len(document.Content) == 0 || document.Content[0].Kind == yaml.ScalarNode && document.Content[0].Value == "":
		case root != nil:
			return nil, errorAt(document.Line, "a second document starts here; a file holds only one")
		default:
			root = document.Content[0]
		}
	}
}

func syntaxError(err error, text []byte) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return errorAt(1, "invalid YAML: %v", err)
	}
	line := max(bad.Mark.Line, 1)
	if strings.Contains(bad.Message, "max depth") {
		return errorAt(line, "values are nested more than %d deep", MaxDepth)
	}
	cause, start := bad.Message, bad.ContextMark.Line
	if bad.ContextMsg != "" && start > 0 && start != line {
		cause += fmt.Sprintf(", %s that starts on line %d", bad.ContextMsg, start)
	}
	return errorAt(line, "invalid YAML: %s%s", cause, pasteHint(text, line))
}

// pasteHint names what copying from a web page left on a line or the one before.
func pasteHint(text []byte, line int) string {
	hint, number := "", 0
	for content := range bytes.Lines(text) {
		switch number++; {
		case number > line:
			return hint
		case number < line-1:
		case bytes.HasPrefix(content, []byte("```")):
			hint = fmt.Sprintf("; remove the Markdown fence on line %d", number)
		case hint == "" && bytes.ContainsRune(content, noBreakSpace):
			hint = fmt.Sprintf("; line %d has a no-break space (U+00A0), which YAML does not take for a space", number)
		}
	}
	return hint
}

const noBreakSpace = '\u00A0'
