package markup

import (
	"image/color"
	"strings"

	"github.com/latchkey/latchkey/components"
)

// value is what a span needs of an opening tag's parameters.
type value struct {
	color color.NRGBA
	align components.Align
	heavy bool
}

// parseParameters reads what follows a tag's name: an optional "=v", then any " name=v".
func parseParameters(t tag, parameters string) (v value, ok bool) {
	if t == tagMark {
		v.color = defaultMark()
	}
	rest, hasValue := strings.CutPrefix(parameters, "=")
	if hasValue {
		if rest, ok = v.read(t.syntax(), rest); !ok {
			return v, false
		}
	}
	rest = strings.Trim(rest, " ")
	if !hasValue && t.needsValue(rest != "") {
		return v, false
	}
	for rest != "" {
		name, after, _ := strings.Cut(rest, "=")
		if rest, ok = v.read(t.attributeSyntax(name), after); !ok {
			return v, false
		}
		rest = strings.TrimLeft(rest, " ")
	}
	return v, true
}

// read parses the value that text starts with and returns what follows it.
func (v *value) read(form syntax, text string) (rest string, ok bool) {
	if text != "" && (text[0] == '"' || text[0] == '\'') {
		quoted, rest, closed := strings.Cut(text[1:], text[:1])
		return rest, closed && (rest == "" || rest[0] == ' ') && v.parse(form, quoted)
	}
	if form != syntaxName { // a bare name may hold spaces, and so runs to the end
		text, rest, _ = strings.Cut(text, " ")
	}
	return rest, v.parse(form, text)
}

func (v *value) parse(form syntax, text string) (ok bool) {
	switch form {
	case syntaxName:
		ok = text != ""
	case syntaxNumber:
		ok = isNumber(text)
	case syntaxSpacing:
		ok = isNumber(text, "px", "em")
	case syntaxWidth:
		ok = isNumber(text, "px", "%")
	case syntaxLength:
		ok = isNumber(text, "px", "em", "%")
	case syntaxPadding:
		ok = isPadding(text)
	case syntaxColor:
		v.color, ok = parseColor(text)
	case syntaxAlign:
		v.align, ok = parseAlign(text)
	case syntaxWeight:
		ok = len(text) == 3 && text[0] >= '1' && text[0] <= '9' && text[1:] == "00"
		v.heavy = text >= "600"
	}
	return ok
}

// isNumber reports whether text is a signed decimal, bare or with one of the units.
func isNumber(text string, units ...string) bool {
	for _, unit := range units {
		if start := len(text) - len(unit); start >= 0 && equalFold(text[start:], unit) {
			text = text[:start]
			break
		}
	}
	if text != "" && (text[0] == '+' || text[0] == '-') {
		text = text[1:]
	}
	const digits = "0123456789"
	whole, fraction, _ := strings.Cut(text, ".")
	return len(whole)+len(fraction) > 0 && strings.Trim(whole, digits) == "" && strings.Trim(fraction, digits) == ""
}

func isPadding(text string) bool {
	for side := range strings.SplitSeq(text, ",") {
		if !isNumber(strings.Trim(side, " ")) {
			return false
		}
	}
	return strings.Count(text, ",") == 3
}

func parseAlign(text string) (components.Align, bool) {
	for align := components.AlignLeft; align <= components.AlignFlush; align++ {
		if equalFold(text, align.String()) {
			return align, true
		}
	}
	return components.AlignDefault, false
}
