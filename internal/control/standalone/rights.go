package standalone

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/clusterfn/clusterfn/internal/control/dispatch"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

const rightsPoll = 5 * time.Second

// awaitRights sweeps when a right that the function was refused comes back. An open watch outlasts its right, so no gap
// tells of that.
func (r *Runtime) awaitRights(q *dispatch.Queue) {
	cluster, isREST := q.Cluster.(*kube.REST)
	if !isREST {
		return
	}
	wait.UntilWithContext(r.running, func(ctx context.Context) {
		if cluster.RightsCameBack(ctx) {
			q.Sweep(context.Background(), CauseRights)
		}
	}, rightsPoll)
}
