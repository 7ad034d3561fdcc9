package manifests

import "github.com/clusterfn/clusterfn/events"

// Match is a set of event attributes that a Trigger passes. An empty one matches anything.
type Match struct {
	Kind      string `json:"kind,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name,omitempty"`
	Type      string `json:"type,omitempty"`
}

// matches returns the events that a source's watches ask for. byNamespace is for a source that may be pooled with wider ones.
func (s *Source) matches(byNamespace bool) (matches []Match) {
	for _, resource := range s.Resources {
		var types, namespaces []string
		for _, action := range resource.Only {
			types = append(types, events.Type(action, s.WithObject))
		}
		if byNamespace && resource.Kind.Namespaced {
			namespaces = s.Namespaces
		}
		for _, eventType := range orAny(types) {
			for _, name := range orAny(resource.Names) {
				for _, namespace := range orAny(namespaces) {
					matches = append(matches, Match{resource.Kind.Name, namespace, name, eventType})
				}
			}
		}
	}
	return matches
}

func orAny(values []string) []string {
	if len(values) == 0 {
		return []string{""}
	}
	return values
}
