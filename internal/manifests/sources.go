package manifests

import (
	"fmt"
	"hash/crc32"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/events"
	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/loaded"
)

// source is a source and its Trigger. Each watch has its own, since one absent kind takes a whole
// source down. The sweep's has no Watch.
type source struct {
	Name     string
	Watch    *functions.Watch
	Selector *metav1.LabelSelector
	Types    []string
}

// SourceNames returns the names of a function's ApiServerSources, and last that of its PingSource.
// Each has a Trigger of the same name.
func SourceNames(function *loaded.Function) (names []string) {
	taken := map[string]bool{function.Name + "-sweep": true}
	for i, watch := range function.Watches {
		name := function.Name + "-" + watch.Kind.Resource
		if taken[name] || len(name) > validation.DNS1123LabelMaxLength {
			name = fmt.Sprintf("%.54s-%08x", name, crc32.ChecksumIEEE(fmt.Append(nil, name, i)))
		}
		taken[name], names = true, append(names, name)
	}
	return append(names, function.Name+"-sweep")
}

func sourcesOf(function *loaded.Function) (sources []source, err error) {
	names := SourceNames(function)
	for i, watch := range function.Watches {
		s := source{Name: names[i], Watch: &watch}
		if guess, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: watch.Kind.Name}); guess.Resource != watch.Kind.Resource {
			return nil, fmt.Errorf("%s: an ApiServerSource cannot watch %s, since it takes the plural of %s to be %s",
				function.Name, watch.Kind.Resource, watch.Kind.Name, guess.Resource)
		}
		if watch.Selector != "" {
			if s.Selector, err = metav1.ParseToLabelSelector(watch.Selector); err != nil {
				return nil, fmt.Errorf("%s: the selector on %s: %w", function.Name, watch.Kind.Name, err)
			}
		}
		for _, action := range watch.Only {
			s.Types = append(s.Types, events.Type(action, watch.WithObject))
		}
		sources = append(sources, s)
	}
	return append(sources, source{Name: names[len(names)-1]}), nil
}
