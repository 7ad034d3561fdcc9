// Package realcluster has only tests. They install clusterfn into a throwaway cluster, with either runtime, give each
// function real work, and time it along the real path of events. They are behind the build tag cluster, which
// make test-cluster sets.
package realcluster
