package markup

// tag is one of TextMeshPro's tags.
type tag uint8

const (
	noTag tag = iota
	tagAnchor
	tagAlign
	tagAllCaps
	tagBold
	tagCharacterSpace
	tagColor
	tagFont
	tagFontWeight
	tagGradient
	tagIndent
	tagItalic
	tagLineHeight
	tagLineIndent
	tagLink
	tagLowercase
	tagMargin
	tagMark
	tagMaterial
	tagMonospace
	tagNoBreak
	tagNoParse
	tagRotate
	tagScale
	tagSize
	tagSmallCaps
	tagSprite
	tagStrike
	tagStyle
	tagSubscript
	tagSuperscript
	tagUnderline
	tagUppercase
	tagVerticalOffset
	tagWidth
	tagAction
	tagAlpha
	tagPage
	tagPosition
	tagSpace
	tagCount

	firstLooseTag = tagAction // from here on they need no closing, and are plain text to [Tokens]
)

// names yields each name with its tag.
func names(yield func(string, tag) bool) {
	for t, name := range [tagCount]string{
		tagAnchor: "a", tagAlign: "align", tagAllCaps: "allcaps", tagBold: "b", tagCharacterSpace: "cspace",
		tagColor: "color", tagFont: "font", tagFontWeight: "font-weight", tagGradient: "gradient",
		tagIndent: "indent", tagItalic: "i", tagLineHeight: "line-height", tagLineIndent: "line-indent",
		tagLink: "link", tagLowercase: "lowercase", tagMargin: "margin", tagMark: "mark", tagMaterial: "material",
		tagMonospace: "mspace", tagNoBreak: "nobr", tagNoParse: "noparse", tagRotate: "rotate", tagScale: "scale",
		tagSize: "size", tagSmallCaps: "smallcaps", tagSprite: "sprite", tagStrike: "s", tagStyle: "style",
		tagSubscript: "sub", tagSuperscript: "sup", tagUnderline: "u", tagUppercase: "uppercase",
		tagVerticalOffset: "voffset", tagWidth: "width",
		tagAction: "action", tagAlpha: "alpha", tagPage: "page", tagPosition: "pos", tagSpace: "space",
	} {
		if !yield(name, tag(t)) {
			return
		}
	}
	_ = yield("margin-left", tagMargin) && yield("margin-right", tagMargin) // </margin> closes all three
}

func tagNamed(name string) tag {
	for known, t := range names {
		if equalFold(name, known) {
			return t
		}
	}
	return noTag
}

// tagHashed returns the tag whose name, or whose name after a slash, has the hash.
func tagHashed(hash uint32) (t tag, closing bool) {
	for name, t := range names {
		if opens := hash == hashName(name); opens || hash == hashName("/"+name) {
			return t, !opens
		}
	}
	return noTag, false
}

// syntax is the form of a parameter's value.
type syntax uint8

const (
	syntaxNone    syntax = iota // no value is right
	syntaxName                  // anything but nothing
	syntaxNumber                // 1, -0.5
	syntaxSpacing               // a number, in px or em
	syntaxWidth                 // a number, in px or %
	syntaxLength                // a number, in px, em or %
	syntaxPadding               // four numbers with commas between
	syntaxColor
	syntaxAlign
	syntaxWeight
)

// syntax returns the form of v in <tag=v>.
func (t tag) syntax() syntax {
	switch t {
	case tagFont, tagGradient, tagLink, tagMaterial, tagSprite, tagStyle:
		return syntaxName
	case tagRotate, tagScale:
		return syntaxNumber
	case tagCharacterSpace, tagMonospace, tagSpace, tagVerticalOffset:
		return syntaxSpacing
	case tagWidth:
		return syntaxWidth
	case tagIndent, tagLineHeight, tagLineIndent, tagMargin, tagPosition, tagSize:
		return syntaxLength
	case tagColor, tagMark:
		return syntaxColor
	case tagAlign:
		return syntaxAlign
	case tagFontWeight:
		return syntaxWeight
	}
	return syntaxNone
}

// attributeSyntax returns the form of v in <tag name=v>.
func (t tag) attributeSyntax(name string) syntax {
	for _, a := range [...]struct {
		tag    tag
		name   string
		syntax syntax
	}{
		{tagAnchor, "href", syntaxName},
		{tagFont, "material", syntaxName},
		{tagGradient, "tint", syntaxNumber},
		{tagItalic, "angle", syntaxNumber},
		{tagMargin, "left", syntaxLength},
		{tagMargin, "right", syntaxLength},
		{tagMark, "color", syntaxColor},
		{tagMark, "padding", syntaxPadding},
		{tagMonospace, "duospace", syntaxNumber},
		{tagSprite, "color", syntaxColor},
		{tagSprite, "index", syntaxNumber},
		{tagSprite, "name", syntaxName},
		{tagSprite, "tint", syntaxNumber},
		{tagStrike, "color", syntaxColor},
		{tagUnderline, "color", syntaxColor},
	} {
		if a.tag == t && equalFold(name, a.name) {
			return a.syntax
		}
	}
	return syntaxNone
}

// needsValue reports whether <tag> is incomplete without "=v".
func (t tag) needsValue(hasAttributes bool) bool {
	if t == tagMargin || t == tagSprite {
		return !hasAttributes
	}
	return t != tagMark && t.syntax() != syntaxNone
}
