package kube

import (
	"context"
	"regexp"

	"github.com/clusterfn/clusterfn/functions"
)

// unknownFields matches the end of an API server's refusal of a strict write.
var unknownFields = regexp.MustCompile(`strict decoding error: (unknown field "(?:[^"\\]|\\.)*"(?:, )?)+$`)

// HasUnknownField reports whether a write was refused only for fields that its kind lacks.
func HasUnknownField(err error) bool {
	return Code(err) != 0 && !Denied(err) && unknownFields.MatchString(err.Error())
}

// Strict returns a client whose writes fail on a field that their kind lacks. An API server would otherwise drop it, and
// store the rest. If dropping is not nil, it is told of such a refusal, and the write is sent again without the check.
func Strict(client Client, dropping func(refusal error)) Client { return strict{client, dropping} }

type strict struct {
	Client
	dropping func(error)
}

func (s strict) Write(ctx context.Context, request Request) (functions.Object, error) {
	request.Strict = request.Verb != functions.VerbDelete && request.Verb != functions.VerbEvict
	stored, err := s.Client.Write(ctx, request)
	if s.dropping == nil || !HasUnknownField(err) {
		return stored, err
	}
	s.dropping(err)
	request.Strict = false
	return s.Client.Write(ctx, request)
}
