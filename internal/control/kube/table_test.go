package kube_test

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/control/reconcile"
	"github.com/clusterfn/clusterfn/internal/dev/testbed"
)

func TestRowsOfManyPagesAndWholeObjectsWhereAColumnIsMissing(t *testing.T) {
	const count = 2*kube.PageSize + 1
	cluster := testbed.Start(t)
	name := func(i int) string { return fmt.Sprintf("c%04d", i) }
	var creating errgroup.Group
	creating.SetLimit(16)
	for i := range count {
		creating.Go(func() error {
			_, err := testbed.Typed(cluster).CoreV1().ConfigMaps("default").Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name(i)}}, metav1.CreateOptions{})
			return err
		})
	}
	testbed.Must(t, creating.Wait())

	for columns, wantRows := range map[string]int{"Data,Name": count, "NotPrinted,Name": 0} {
		rows := 0
		query := functions.Query{Kind: functions.ConfigMaps, Namespace: "default", Columns: columns}
		listed := 0
		for c, err := range functions.Rows(t.Context(), reconcile.NewView(cluster.Client, time.Now), query, func(cells []string) (*corev1.ConfigMap, error) {
			rows++
			return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: cells[1]}}, nil
		}) {
			if testbed.Must(t, err); c.Name != name(listed) {
				t.Fatalf("%s: object %d is %s", columns, listed, c.Name)
			}
			listed++
		}
		if listed != count || rows != wantRows {
			t.Errorf("%s: %d objects, %d of them from rows", columns, listed, rows)
		}
	}
}
