// Package reserved has what a function in YAML declares beyond the contract of package functions. It is internal, so that
// it can change with the language.
package reserved

import "k8s.io/apimachinery/pkg/runtime/schema"

// Declaration is empty for a function in Go.
type Declaration struct {
	// StatedMode is "report" or "apply". The function reports if either this or CLUSTERFN_MODE says so.
	StatedMode string
	// PrunesOutside says that subjects outside a chore's namespaces should have no children. Otherwise they keep those they have.
	PrunesOutside bool
	// ReadsManagedFields are the subjects' kinds for which a replay, and a plan from files, keep managedFields if they have the CRD.
	ReadsManagedFields []schema.GroupKind
	// Overwritten are the paths of the plain fields that the function patches and never reads. Until it has, they may hold anything.
	Overwritten map[schema.GroupKind][]string
}
