package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/internal/maintenance/api"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/kube"
)

// holdResult says which request the requestor now holds, and whether it was found, joined or created.
type holdResult struct {
	verb    string
	request *api.NodeMaintenance
	// notJoined is an existing request for the node that does less than was asked, if there is one.
	notJoined *api.NodeMaintenance
}

// hold joins a request for the node that does all that is wanted, preferring the one nearest to Ready, or else
// creates one. The join has a resourceVersion precondition, so it fails if a release has begun.
func hold(ctx context.Context, cluster *deployed.Cluster, wanted *api.NodeMaintenance, nameIsChosen bool) (f holdResult, _ error) {
	found, err := requestsFor(ctx, cluster, wanted.Spec.NodeName)
	if err != nil {
		return f, err
	}
	id, open := wanted.Spec.RequestorID, slices.DeleteFunc(inOrder(found), (*api.NodeMaintenance).Ending)
	covering := slices.DeleteFunc(slices.Clone(open), func(r *api.NodeMaintenance) bool { return shortfall(r, wanted) != "" })
	held := func(r *api.NodeMaintenance) bool { return slices.Contains(r.Holders(), id) }
	if i := slices.IndexFunc(covering, held); i >= 0 {
		return renew(ctx, cluster, covering[i], wanted)
	}
	if i := slices.IndexFunc(open, held); i >= 0 {
		// A second request would queue behind the first, while their one holder waits for the second: a
		// deadlock.
		return f, fmt.Errorf("%s already holds %s, which %s; release the node first, or edit that request", id, nameOf(open[i]), shortfall(open[i], wanted))
	}

	var change functions.Change
	if len(covering) > 0 {
		f.verb, change = "Joined", functions.Patch(api.Requests, covering[0], "", func(r *api.NodeMaintenance) {
			r.Spec.AdditionalRequestors = append(r.Spec.AdditionalRequestors, id)
		})
	} else {
		own := *wanted
		if own.Name, err = freeName(wanted, open, nameIsChosen); err != nil {
			return f, err
		}
		if f.verb, change = "Created", functions.Create(api.Requests, &own, ""); len(open) > 0 {
			f.notJoined = open[0]
		}
	}
	stored, err := cluster.Write(ctx, kube.RequestFor(change))
	if kube.Conflicts(change.Verb, err) {
		err = explainConflict(ctx, cluster, change, wanted)
	}
	if err == nil {
		f.request, err = functions.Decode[api.NodeMaintenance](stored)
	}
	return f, err
}

// renew gives the requestor's own request the time that is now asked for, or takes its time away.
func renew(ctx context.Context, cluster *deployed.Cluster, r, wanted *api.NodeMaintenance) (holdResult, error) {
	change := functions.Patch(api.Requests, r, "", func(r *api.NodeMaintenance) {
		delete(r.Annotations, api.NeverExpires)
		delete(r.Annotations, api.ExpiresAfter)
		r.Annotations = labels.Merge(r.Annotations, wanted.Annotations)
	})
	if change.Empty() || r.Spec.RequestorID != wanted.Spec.RequestorID {
		return holdResult{verb: "Found", request: r}, nil
	}
	_, err := cluster.Write(ctx, kube.RequestFor(change))
	return holdResult{verb: "Changed the time of", request: r}, err
}

// shortfall says why a request must not be joined, or is empty.
func shortfall(r, wanted *api.NodeMaintenance) string {
	if _, invalid := r.Rules(); invalid != nil {
		return "is invalid"
	}
	if r.Annotations[api.Exclusive] == "true" && !slices.Contains(r.Holders(), wanted.Spec.RequestorID) {
		return "is closed to joiners"
	}
	if wanted.Annotations[api.ExpiresAfter] != "" && r.Spec.RequestorID != wanted.Spec.RequestorID {
		return "cannot end a joiner's hold after a time"
	}
	if !r.HoldsSlot() && r.TooLate(time.Now()) {
		return "is past its time for admission"
	}
	return r.Shortfall(wanted)
}

// freeName returns the name for a new request. If the default is taken by another request for the node, it
// appends the requestor's ID.
func freeName(wanted *api.NodeMaintenance, open []*api.NodeMaintenance, nameIsChosen bool) (string, error) {
	names := []string{wanted.Name}
	if suffix := "-" + strings.ToLower(wanted.Spec.RequestorID); !nameIsChosen {
		stem := wanted.Name[:min(len(wanted.Name), max(validation.DNS1123SubdomainMaxLength-len(suffix), 0))]
		names = append(names, strings.TrimRight(stem, ".")+suffix)
	}
	for _, name := range names {
		if !slices.ContainsFunc(open, func(r *api.NodeMaintenance) bool { return r.Namespace == wanted.Namespace && r.Name == name }) {
			return name, nil
		}
	}
	return "", fmt.Errorf("%s is a request that does less than you ask; choose another name with --name", nameOf(wanted))
}

// explainConflict returns errNameInUse, which is retried, unless the name belongs to a request for another
// node, which no retry can fix.
func explainConflict(ctx context.Context, cluster *deployed.Cluster, change functions.Change, wanted *api.NodeMaintenance) error {
	other, err := functions.Get[api.NodeMaintenance](ctx, cluster.View(), change.Target)
	if other != nil && other.Spec.NodeName != wanted.Spec.NodeName {
		return fmt.Errorf("%s is a request for node %s; choose another name with --name", nameOf(other), other.Spec.NodeName)
	}
	return cmp.Or(err, errNameInUse)
}
