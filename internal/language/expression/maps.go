package expression

import (
	"errors"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

// entriesOf copies the entries of maps. A later one's replace an earlier one's.
func (s *Scope) entriesOf(all ...ref.Val) map[ref.Val]ref.Val {
	entries := map[ref.Val]ref.Val{}
	s.hold(mapBytes)
	for _, value := range all {
		from, _ := value.(traits.Mapper)
		s.hold(whole(from.Size()) * 2 * itemBytes)
		for key := range items(from) {
			entries[key] = from.Get(key)
		}
	}
	return entries
}

func (s *Scope) merge(args []ref.Val) ref.Val {
	return types.NewRefValMap(types.DefaultTypeAdapter, s.entriesOf(args...))
}

func (s *Scope) omit(args []ref.Val) ref.Val {
	entries := s.entriesOf(args[0])
	keys, _ := args[1].(traits.Lister)
	for key := range items(keys) {
		if key.Type() == types.StringType {
			delete(entries, key)
		}
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, entries)
}

func (s *Scope) pick(args []ref.Val) ref.Val {
	from, _ := args[0].(traits.Mapper)
	keys, _ := args[1].(traits.Lister)
	s.hold(mapBytes + s.weigh(keys).values*2*itemBytes)
	entries := map[ref.Val]ref.Val{}
	for key := range items(keys) {
		if text, isText := key.(types.String); isText {
			if value, found := from.Find(text); found {
				entries[text] = value
			}
		}
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, entries)
}

// selectorSteps pays for checking one value of a selector, which Kubernetes does with patterns.
const selectorSteps = 20

func (s *Scope) selects(args []ref.Val) ref.Val {
	size := s.weigh(args[0])
	s.work(size.values*selectorSteps + size.bytes)
	stated, err := s.decoded(args[0])
	if err != nil {
		return types.WrapErr(err)
	}
	selector, err := selectorIn(stated)
	if err != nil {
		return types.WrapErr(err)
	}
	set, _ := args[1].(traits.Mapper)
	return types.Bool(selector.Matches(labelsIn{set}))
}

// selectorIn takes a selector's text, a map of labels, or a map with matchLabels and matchExpressions. Null selects nothing.
func selectorIn(stated any) (labels.Selector, error) {
	switch stated := stated.(type) {
	case nil:
		return labels.Nothing(), nil
	case string:
		if strings.TrimSpace(stated) != "" {
			return labels.Parse(stated)
		}
	case map[string]any:
		if stated["matchLabels"] == nil && stated["matchExpressions"] == nil {
			stated = map[string]any{"matchLabels": stated}
		}
		var selector metav1.LabelSelector
		if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(stated, &selector, true); err != nil {
			return nil, err
		}
		return metav1.LabelSelectorAsSelector(&selector)
	}
	return nil, errors.New("this is no selector; write one such as team=web, or {} for every object")
}

// labelsIn is a map as [labels.Labels].
type labelsIn struct{ entries traits.Mapper }

func (l labelsIn) Lookup(key string) (string, bool) {
	value, found := l.entries.Find(types.String(key))
	return textOf(value), found
}

func (l labelsIn) Has(key string) bool {
	_, found := l.Lookup(key)
	return found
}

func (l labelsIn) Get(key string) string {
	value, _ := l.Lookup(key)
	return value
}
