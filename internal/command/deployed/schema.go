package deployed

import (
	"context"
	"path"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/control/kube"
	"github.com/clusterfn/clusterfn/internal/replay/schemas"
)

// Shape returns a kind's fields as the cluster has them, or nil if it does not describe that kind.
func (c *Cluster) Shape(ctx context.Context, kind functions.Kind) (*schemas.Shape, error) {
	root := "apis"
	if kind.Group() == "" {
		root = "api"
	}
	// Every account may read the OpenAPI document, but that follows a change to a CRD only after a moment.
	if crd, _ := c.Get(ctx, functions.CustomResourceDefinitions.Ref("", kube.Resource(kind))); crd != nil {
		return schemas.FromCRD(crd, kind)
	}
	document, err := c.Discovery.RESTClient().Get().AbsPath(path.Join("/openapi/v3", root, kind.APIVersion)).SetHeader("Accept", "application/json").DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return schemas.FromOpenAPI(document, kind)
}
