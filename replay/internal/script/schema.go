package script

import (
	"encoding/json"
	"fmt"
)

// schema is the part of JSON Schema that the key tables need.
type schema struct {
	Dialect       string            `json:"$schema,omitempty"`
	Title         string            `json:"title,omitempty"`
	Description   string            `json:"description,omitempty"`
	Ref           string            `json:"$ref,omitempty"`
	Type          []string          `json:"type,omitempty"`
	Const         string            `json:"const,omitempty"`
	Enum          []string          `json:"enum,omitempty"`
	Minimum       json.Number       `json:"minimum,omitempty"`
	Maximum       json.Number       `json:"maximum,omitempty"`
	MinLength     int               `json:"minLength,omitempty"`
	Items         *schema           `json:"items,omitempty"`
	MinItems      int               `json:"minItems,omitempty"`
	MaxItems      int               `json:"maxItems,omitempty"`
	Properties    map[string]schema `json:"properties,omitempty"`
	Patterns      map[string]schema `json:"patternProperties,omitempty"`
	Others        *schema           `json:"additionalProperties,omitempty"`
	PropertyNames *schema           `json:"propertyNames,omitempty"`
	MinProperties int               `json:"minProperties,omitempty"`
	Required      []string          `json:"required,omitempty"`
	Not           *schema           `json:"not,omitempty"`
	If            *schema           `json:"if,omitempty"`
	Then          *schema           `json:"then,omitempty"`
	AnyOf         []schema          `json:"anyOf,omitempty"`
	AllOf         []schema          `json:"allOf,omitempty"`
	Defs          map[string]schema `json:"$defs,omitempty"`

	target  *schema // what Ref names
	nothing bool    // the schema false
}

const defsPrefix = "#/$defs/"

func never() *schema { return &schema{nothing: true} }

func numeric(kind, least, most string) schema {
	return schema{Type: []string{kind}, Minimum: json.Number(least), Maximum: json.Number(most)}
}

func (s schema) described(doc string) schema {
	s.Description = doc
	return s
}

// shared returns a reference to s, which is then printed once.
func (s schema) shared(name string) schema { return schema{Ref: defsPrefix + name, target: &s} }

// MarshalJSON adds the one schema that is not an object.
func (s schema) MarshalJSON() ([]byte, error) {
	if s.nothing {
		return []byte("false"), nil
	}
	type fields schema
	return json.Marshal(fields(s))
}

func (s *schema) collect(defs map[string]schema) {
	if s == nil {
		return
	}
	if s.target != nil {
		defs[s.Ref[len(defsPrefix):]] = *s.target
	}
	for _, child := range []*schema{s.target, s.Items, s.Others} {
		child.collect(defs)
	}
	for _, child := range s.Properties {
		child.collect(defs)
	}
	for _, child := range s.AnyOf {
		child.collect(defs)
	}
}

// Schema returns the JSON Schema of a scenario file. It describes the tidy
// spellings, of which the loader accepts more.
func Schema() ([]byte, error) {
	root := tables().file.schema()
	root.Dialect = "https://json-schema.org/draft/2020-12/schema"
	root.Title = "Latchkey scenario"
	root.Patterns = map[string]schema{"^" + sparePrefix: {Description: "Ignored; a place for YAML anchors."}}
	root.Properties[schemaKey] = schema{Type: []string{"string"}}
	root.Defs = map[string]schema{}
	root.collect(root.Defs)
	data, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		return nil, fmt.Errorf("writing the schema: %w", err)
	}
	return append(data, '\n'), nil
}
