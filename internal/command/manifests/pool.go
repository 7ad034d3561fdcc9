package manifests

import (
	"fmt"
	"hash/adler32"
	"slices"
	"strings"

	"github.com/clusterfn/clusterfn/functions"
)

// pooled returns as few sources as serve all of a group's functions. The chart's _sources.tpl does the same.
//
// If one watches all namespaces, it takes in the others, and the Trigger leaves out the namespaces that nobody has asked
// for. Otherwise those with the same namespaces are joined.
func pooled(group string, sources []Source) (pools []Source) {
	wide := slices.DeleteFunc(slices.Clone(sources), func(s Source) bool { return !s.canPool() || !s.rolls() })
	anyWideSecrets := slices.ContainsFunc(wide, func(s Source) bool { return s.hasSecrets() })
	for _, source := range sources {
		pool := Source{Name: group, Namespaced: source.Namespaced, Namespaces: source.Namespaces, customAPI: source.customAPI}
		switch {
		case !source.canPool():
			pool.Name += "-" + source.Name
		case len(wide) > 0 && (anyWideSecrets || !source.hasSecrets()):
			pool.Namespaced, pool.Namespaces = true, nil
		case source.Namespaced:
			pool.Name += fmt.Sprint("-in-", adler32.Checksum([]byte(strings.Join(source.Namespaces, ","))))
		default:
			pool.Name += "-cluster"
		}
		pool.Name = names{}.take(pool.Name)
		i := slices.IndexFunc(pools, func(other Source) bool { return other.Name == pool.Name })
		if i < 0 {
			i = len(pools)
			pools = append(pools, pool)
		}
		pools[i].take(source)
	}
	return pools
}

// canPool is false for a source whose API may be absent, which would stop the others, and for one that sends whole objects.
func (s *Source) canPool() bool { return s.customAPI == "" && !s.WithObject }

// hasSecrets keeps a source from being widened, unless that gives the account no more Secrets than it has.
func (s *Source) hasSecrets() bool {
	return slices.ContainsFunc(s.Resources, func(r Resource) bool { return r.Kind.GroupKind() == functions.Secrets.GroupKind() })
}
