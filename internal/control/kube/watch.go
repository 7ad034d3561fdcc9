package kube

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/clusterfn/clusterfn/functions"
)

// watchSeconds ends a healthy watch too. One that has gone deaf is then found out, as it is opened again.
const watchSeconds = "300"

var actions = map[watch.EventType]functions.Action{
	watch.Added: functions.Added, watch.Modified: functions.Updated, watch.Deleted: functions.Deleted,
}

// Version implements Watcher.
func (r *REST) Version(ctx context.Context, query functions.Query) (string, error) {
	body, err := r.send(ctx, query.Kind, r.paging(query, "", 1))
	if err != nil {
		return "", err
	}
	page, err := decodeList(query.Kind, body)
	return page.Version, err
}

// Watch implements Watcher.
func (r *REST) Watch(ctx context.Context, query functions.Query, version string, notify func(functions.Hint)) (string, error) {
	stream, err := r.selecting(query).Param("watch", "true").Param("allowWatchBookmarks", "true").
		Param("timeoutSeconds", watchSeconds).Param("resourceVersion", version).Stream(ctx)
	if err != nil {
		return version, classify(query.Kind, err)
	}
	defer stream.Close()

	for decoder := json.NewDecoder(stream); ; {
		var change struct {
			Type   watch.EventType `json:"type"`
			Object json.RawMessage `json:"object"`
		}
		if err := decoder.Decode(&change); errors.Is(err, io.EOF) {
			return version, nil
		} else if err != nil {
			return version, fmt.Errorf("%w: %w", ErrUnreachable, err)
		}
		if change.Type == watch.Error {
			failure := &apierrors.StatusError{}
			return version, errors.Join(failure, json.Unmarshal(change.Object, &failure.ErrStatus))
		}
		object := functions.Object(change.Object)
		meta := MetaOf(object)
		version = meta.ResourceVersion
		if action, ok := actions[change.Type]; ok {
			notify(functions.Hint{Ref: query.Kind.Ref(meta.Namespace, meta.Name), Action: action, Object: object})
		}
	}
}
