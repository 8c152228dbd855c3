package markup

import (
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"
)

// looseTag is what stands between '<' and '>', split as TextMeshPro splits it.
// TextMeshPro obeys much that [wellFormed] refuses, such as <b=3> and <#shop>.
type looseTag struct {
	tag      tag
	closing  bool
	value    string // of the tag itself, without quotes
	hasValue bool
	color    string // of the attribute
	padded   bool   // it has a padding attribute
	prose    bool   // two of its words have no value, so it is shown
}

func splitTag(body string) (l looseTag) {
	bareWords := 0
	for rest, first := body, true; first || rest != ""; first = false {
		name, text, hasValue := rest, "", false
		if end := strings.IndexAny(rest, "= "); end < 0 {
			rest = ""
		} else if name, rest, hasValue = rest[:end], rest[end+1:], rest[end] == '='; hasValue {
			hasValue = rest != ""
			text, rest = cutValue(rest)
		} else {
			bareWords++
		}
		switch hash := hashName(name); {
		case first:
			l.tag, l.closing = tagHashed(hash)
			l.value, l.hasValue = text, hasValue
		case hash == hashName("color"):
			l.color = text
		case hash == hashName("padding"):
			l.padded = true
		}
	}
	l.prose = bareWords > 1
	return l
}

// cutValue ends a number at a space or a unit, a colour at a space, and anything
// else at a quote. What follows is passed over, up to a space or another '='.
func cutValue(text string) (value, rest string) {
	ends := `"`
	if strings.IndexAny(text, "+-.0123456789") == 0 {
		ends = " pe%"
	} else if strings.HasPrefix(text, "#") {
		ends = " "
	}
	value = strings.TrimPrefix(text, `"`)
	if end := strings.IndexAny(value, ends); end >= 0 {
		value, rest = value[:end], value[end:]
	}
	if next := strings.IndexAny(rest, "= "); next >= 0 {
		return value, strings.TrimPrefix(rest[next:], " ")
	}
	return value, ""
}

// readLoosely returns the Open or Close token that TextMeshPro takes body for, or a Text token.
func readLoosely(body string) Token {
	if shorthand, ok := looseHexColor(body); ok {
		return Token{Kind: Open, tag: tagColor, value: value{color: shorthand}}
	}
	l := splitTag(body)
	token, ok := Token{Kind: Open, tag: l.tag}, true
	switch {
	case l.tag == noTag || l.prose:
		ok = false
	case l.closing:
		token.Kind, ok = Close, !slices.Contains([]tag{tagAlpha, tagPage, tagSpace, tagSprite}, l.tag)
	case l.tag == tagColor:
		if token.value.color, ok = looseHexColor(body[min(len(body), len("color=")):]); !ok {
			token.value.color, ok = namedColor(l.value)
		}
	case l.tag == tagAlpha:
		if ok = utf8.RuneCountInString(l.value) == len("#FF"); ok {
			_, mark := utf8.DecodeRuneInString(l.value)
			grey, _ := looseHexColor("#0000" + l.value[mark:])
			token.value.color.A = grey.B
		}
	case l.tag == tagMark:
		token.value.color = defaultMark()
		for _, text := range [...]string{l.value, l.color} {
			if given, isColor := looseHexColor(text); isColor {
				token.value.color = given
			}
		}
	case l.tag == tagAlign:
		token.value.align, ok = parseAlign(l.value)
	case l.tag == tagLink || l.tag == tagMargin:
	default:
		ok = l.hasValue || l.tag.syntax() == syntaxNone
	}
	if !ok {
		return Token{Kind: Text}
	}
	return token
}

// looseHexColor reads a colour in which any character but a hexadecimal digit is an F.
func looseHexColor(text string) (color.NRGBA, bool) {
	digits, ok := strings.CutPrefix(text, "#")
	if !ok {
		return color.NRGBA{}, false
	}
	return parseHexColor("#" + strings.Map(func(r rune) rune {
		if strings.ContainsRune(hexDigits, r) {
			return r
		}
		return 'f'
	}, digits))
}
