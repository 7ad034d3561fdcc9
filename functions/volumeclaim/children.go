package volumeclaim

import (
	"context"
	"fmt"
	"net"
	"strconv"

	"github.com/cespare/xxhash/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/functions/volumeclaim/internal/cstor"
)

const (
	serviceLabel = "openebs.io/target-service"
	serviceRole  = "cstor-target-svc"
	iscsiPort    = 3260
	exporterPort = 9500
)

var engineLabels = labels.Set{"openebs.io/storage-engine-type": "cstor", "openebs.io/cas-type": "cstor"}

func (d *decision) childLabels(more ...labels.Set) labels.Set {
	all := labels.Set{cstor.VolumeLabel: d.claim.Name, cstor.VersionLabel: d.OpenebsVersion}
	for _, set := range more {
		all = labels.Merge(all, set)
	}
	return all
}

// pvcLabel is left out if the PersistentVolumeClaim's name is too long for a label.
func (d *decision) pvcLabel() labels.Set {
	if name := d.claim.Annotations[cstor.PVCKey]; len(validation.IsValidLabelValue(name)) == 0 {
		return labels.Set{cstor.PVCKey: name}
	}
	return nil
}

func (d *decision) childMeta(suffix string, owner *metav1.OwnerReference, more ...labels.Set) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: d.claim.Namespace, Name: d.claim.Name + suffix, Labels: d.childLabels(more...), OwnerReferences: []metav1.OwnerReference{*owner}}
}

// service asks for the volume's address if there is a volume, since its replicas have that address on disk.
func (d *decision) service() functions.Child {
	port := func(name string, number int32) corev1.ServicePort {
		return corev1.ServicePort{Name: name, Protocol: corev1.ProtocolTCP, Port: number, TargetPort: intstr.FromInt32(number)}
	}
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: d.claim.Name, Labels: d.childLabels(engineLabels, labels.Set{serviceLabel: serviceRole})},
		Spec: corev1.ServiceSpec{
			Selector: d.targetSelector(),
			Ports:    []corev1.ServicePort{port("cstor-iscsi", iscsiPort), port("cstor-grpc", 7777), port("mgmt", 6060), port("exporter", exporterPort)},
		},
	}
	if d.volume == nil {
		return functions.Want(functions.Services, service, "give the target an address")
	}
	service.Spec.ClusterIP = d.volume.Spec.TargetIP
	return functions.Want(functions.Services, service, "give the target its address "+service.Spec.ClusterIP+" again")
}

func (d *decision) createVolume(address string) functions.Change {
	count, port := d.claim.Spec.Provision.ReplicaCount, strconv.Itoa(iscsiPort)
	volume := &cstor.Volume{
		ObjectMeta: d.childMeta("", cstor.Claims.Controller(d.claim), d.pvcLabel()),
		Spec: cstor.VolumeSpec{
			Capacity: d.claim.Spec.Capacity.Storage,
			TargetIP: address, TargetPort: port, TargetPortal: net.JoinHostPort(address, port),
			IQN:               "iqn.2016-09.com.openebs.cstor:" + d.claim.Name,
			ReplicationFactor: count, DesiredReplicationFactor: count, ConsistencyFactor: count/2 + 1,
		},
		Version: cstor.At(d.OpenebsVersion),
	}
	if source, _ := sourceOf(d.claim); source != "" {
		volume.Labels[cstor.SourceVolumeKey] = source
	}
	return functions.Create(cstor.Volumes, volume, fmt.Sprintf("make a volume of %s with replication factor %d", &volume.Spec.Capacity, count))
}

func (d *decision) newReplica(pool *cstor.Pool, policy cstor.PolicySpec, size cstor.Quantity) *cstor.Replica {
	replica := &cstor.Replica{
		ObjectMeta: d.childMeta("-"+pool.Name, cstor.Volumes.Controller(d.volume), labels.Set{
			cstor.PoolNameLabel: pool.Name, "cstorpoolinstance.openebs.io/uid": string(pool.UID), "cstorvolume.openebs.io/name": d.volume.Name,
		}),
		Spec:    cstor.ReplicaSpec{TargetIP: d.volume.Spec.TargetIP, Capacity: size.String(), ZvolWorkers: policy.Replica.ZvolWorkers},
		Version: cstor.At(d.OpenebsVersion),
	}
	replica.Annotations = map[string]string{"cstorpoolinstance.openebs.io/hostname": pool.Labels[corev1.LabelHostname]}
	replica.Finalizers = []string{cstor.ReplicaFinalizer}
	return replica
}

// createFirstReplica makes a replica that starts empty, from a snapshot or from a backup.
func (d *decision) createFirstReplica(pool *cstor.Pool, policy cstor.PolicySpec) functions.Change {
	replica := d.newReplica(pool, policy, d.claim.Spec.Provision.Capacity.Storage)
	if source, snapshot := sourceOf(d.claim); source != "" {
		replica.Labels["openebs.io/cloned"] = "true"
		replica.Annotations[cstor.SourceVolumeKey], replica.Annotations["openebs.io/snapshot"] = source, snapshot
	}
	if d.claim.Annotations["openebs.io/created-through"] == "restore" {
		replica.Annotations["isRestoreVol"] = "true"
	}
	return functions.Create(cstor.Replicas, replica, "put a replica on "+pool.Name)
}

// createLaterReplica makes a replica that is rebuilt from the others, even if those began as a clone or a restore.
func (d *decision) createLaterReplica(pool *cstor.Pool) functions.Change {
	replica := d.newReplica(pool, d.claim.Spec.Policy, d.volume.Spec.Capacity)
	replica.Status.Phase = cstor.Recreate
	// The pool refuses such a replica without an ID. This is the one that cvc-operator would give it.
	replica.Spec.ID = cstor.ReplicaID(strconv.FormatUint(xxhash.Sum64String(strconv.Quote(replica.Name)), 10))
	return functions.Create(cstor.Replicas, replica, "put a replica on "+pool.Name+" to be rebuilt")
}

// listReplicas returns a volume's replicas by pool.
func listReplicas(ctx context.Context, view functions.View, namespace, volume string) (map[string]*cstor.Replica, error) {
	replicas, err := functions.List[cstor.Replica](ctx, view, labelled(cstor.Replicas, namespace, labels.Set{cstor.VolumeLabel: volume}))
	byPool := map[string]*cstor.Replica{}
	for _, replica := range replicas {
		byPool[replica.Labels[cstor.PoolNameLabel]] = replica
	}
	return byPool, err
}

func alive(replica *cstor.Replica) bool { return replica != nil && replica.DeletionTimestamp == nil }
