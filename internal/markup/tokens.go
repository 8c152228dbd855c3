package markup

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Kind says what a [Token] is.
type Kind uint8

// The kinds of token.
const (
	Text      Kind = iota
	Break          // <br>
	Open           // an opening tag
	Close          // a closing tag, whether or not it was opened
	Malformed      // a known tag with a bad parameter
)

// Token is one tag, or a piece of the text between tags.
type Token struct {
	Kind   Kind
	Source string
	tag    tag
	value  value
}

// maxTagLength is the most characters that TextMeshPro reads after a '<'; it shows more as text.
const maxTagLength = 128

// Tokens splits text into tokens whose sources, joined, are the text. Text
// tokens may follow one another.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		literal := false
		for rest := text; rest != ""; {
			token := firstToken(rest)
			switch {
			case token.Kind == Close && token.tag == tagNoParse:
				literal = false
			case literal:
				token = Token{Kind: Text, Source: token.Source}
			case token.Kind == Open && token.tag == tagNoParse:
				literal = true
			}
			if !yield(token) {
				return
			}
			rest = rest[len(token.Source):]
		}
	}
}

// firstToken never reads past a second '<', which no tag can contain.
func firstToken(text string) Token {
	if next := strings.IndexByte(text[1:], '<'); next >= 0 {
		text = text[:1+next]
	}
	end := strings.IndexByte(text, '>')
	if text[0] != '<' || end < 0 {
		return Token{Kind: Text, Source: text}
	}
	token := readTag(text[1:end])
	token.Source = text[:end+1]
	return token
}

// readTag classifies what stands between '<' and '>'.
func readTag(body string) Token {
	if equalFold(body, "br") {
		return Token{Kind: Break}
	}
	if shorthand, ok := parseHexColor(body); ok {
		return Token{Kind: Open, tag: tagColor, value: value{color: shorthand}}
	}
	name, closing := strings.CutPrefix(body, "/")
	parameters := ""
	if end := strings.IndexAny(name, "= "); end >= 0 {
		name, parameters = name[:end], name[end:]
	}
	token := Token{Kind: Malformed, tag: tagNamed(name)}
	switch {
	case token.tag == noTag || token.tag >= firstLooseTag || isProse(parameters):
		return Token{Kind: Text}
	case token.tag == tagAnchor && !closing && !hasPrefixFold(parameters, " href="):
		return Token{Kind: Text} // "press <A>"
	case utf8.RuneCountInString(body) > maxTagLength || strings.ContainsAny(body, "\r\n"):
	case closing && strings.Trim(parameters, " ") == "":
		token.Kind = Close
	case !closing:
		if v, ok := parseParameters(token.tag, parameters); ok {
			token.Kind, token.value = Open, v
		}
	}
	return token
}

// isProse reports whether several words follow a tag's name, as in
// "<i love you>". TextMeshPro gives up on such a tag and shows it.
func isProse(parameters string) bool {
	return strings.Count(parameters, " ") > 1 && !strings.Contains(parameters, "=")
}

// equalFold compares s with a lower-case ASCII word. Unlike [strings.EqualFold]
// and like TextMeshPro, it does not take 'ſ' for an s.
func equalFold(s, word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) }

func hasPrefixFold(s, word string) bool { return len(s) >= len(word) && equalFold(s[:len(word)], word) }
