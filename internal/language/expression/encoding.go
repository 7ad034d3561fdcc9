package expression

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	kjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/clusterfn/clusterfn/internal/text/yamlfile"
)

const (
	// punctuationBytes is the most memory that one comma, colon, bracket or line of a document becomes while it is read.
	punctuationBytes = mapBytes + itemBytes
	// parsedPerStep is how many bytes of a document one step reads or writes.
	parsedPerStep = 8
)

func (s *Scope) toJSON(args []ref.Val) ref.Val {
	decoded, err := s.decoded(args[0])
	if err != nil {
		return types.WrapErr(err)
	}
	encoded, _ := json.Marshal(decoded) // It has only JSON's types.
	return types.String(encoded)
}

func (s *Scope) toYAML(args []ref.Val) ref.Val {
	decoded, err := s.decoded(args[0])
	if err != nil {
		return types.WrapErr(err)
	}
	size := indentedSize(decoded, 0)
	s.work(size / parsedPerStep)
	s.roomForText(size)
	s.room(s.weigh(args[0]).values * punctuationBytes)
	encoded, err := yaml.Marshal(decoded)
	if err != nil {
		return types.WrapErr(err)
	}
	return types.String(encoded)
}

// indentedSize is about the most that a value takes as YAML, in which each line of a text is indented too.
func indentedSize(decoded any, indent int) (size int) {
	switch value := decoded.(type) {
	case string:
		size = len(value) + indent*(len(value)/parsedPerStep)
	case []any:
		for _, item := range value {
			size += indentedSize(item, indent+2)
		}
	case map[string]any:
		for key, field := range value {
			size += len(key) + indentedSize(field, indent+2)
		}
	}
	return size + indent + parsedPerStep
}

// payToParse charges for a document before it is read.
func (s *Scope) payToParse(document []byte) {
	values := 1
	for _, mark := range []string{",", ":", "[", "- ", "\n"} {
		values += bytes.Count(document, []byte(mark))
	}
	s.work(values + len(document)/parsedPerStep)
	s.room(len(document) + values*punctuationBytes)
}

func (s *Scope) fromJSON(args []ref.Val) ref.Val { return s.parsedJSON([]byte(textOf(args[0]))) }

func (s *Scope) parsedJSON(document []byte) ref.Val {
	s.payToParse(document)
	var decoded any
	if err := kjson.UnmarshalCaseSensitivePreserveInts(document, &decoded); err != nil {
		return types.WrapErr(err)
	}
	s.hold(Footprint(decoded))
	return Data(decoded).Val
}

func (s *Scope) fromYAML(args []ref.Val) ref.Val {
	text := []byte(textOf(args[0]))
	s.payToParse(text)
	documents, err := yamlfile.Split("the YAML", text)
	switch {
	case err != nil:
		return types.WrapErr(err)
	case len(documents) == 0:
		return types.NullValue
	case len(documents) > 1:
		return types.WrapErr(errors.New("the YAML has several documents"))
	}
	return s.parsedJSON(documents[0].JSON)
}
