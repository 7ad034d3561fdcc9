package kube

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/clusterfn/clusterfn/functions"
)

var plainWord = regexp.MustCompile(`^[A-Za-z0-9._:/-]+$`)

// Resource names a kind as kubectl takes it.
func Resource(kind functions.Kind) string {
	return schema.GroupResource{Group: kind.Group(), Resource: kind.Resource}.String()
}

// Arguments names an object in a kubectl command that people may paste. The name of a role can hold any character.
func Arguments(ref functions.Ref) string {
	named := Resource(ref.Kind) + "/" + ref.Name
	if !plainWord.MatchString(named) {
		named = "'" + strings.ReplaceAll(named, "'", `'\''`) + "'"
	}
	if ref.Namespace != "" {
		named += " -n " + ref.Namespace
	}
	return named
}
