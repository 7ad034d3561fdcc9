package volumeclaim

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/clusterfn/clusterfn/config"
)

func without(all, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(all), sets.New(unwanted...).Has)
}

func distinct(names ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(names...))))
}

func sameSet(a, b []string) bool { return slices.Equal(distinct(a), distinct(b)) }

func spelled(names []string) string { return strings.Join(names, ", ") }

// recorded reads a list of pools from an annotation.
func recorded(object metav1.Object, annotation string) []string {
	var pools config.List
	_ = pools.Decode(object.GetAnnotations()[annotation]) // Decoding a List never fails.
	return pools
}

// record writes a list of pools to an annotation, or removes the annotation if the list is empty.
func record(object *metav1.ObjectMeta, annotation string, pools []string) {
	if delete(object.Annotations, annotation); len(pools) > 0 {
		metav1.SetMetaDataAnnotation(object, annotation, strings.Join(pools, ","))
	}
}
