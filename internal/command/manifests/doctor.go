package manifests

import (
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/knative"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const doctorFolder = "doctor"

var accessReviews = functions.Kind{APIVersion: "authorization.k8s.io/v1", Name: "SubjectAccessReview", Resource: "subjectaccessreviews"}

// DoctorName names a function's CronJob and its account. A CronJob's name may have 52 characters.
func DoctorName(function string) string { return fmt.Sprintf("%.45s-doctor", function) }

// cronJob runs the doctor for one function.
type cronJob struct{ Name, Schedule, Image string }

// doctorOf schedules a doctor for every ten minutes, at a minute that its name sets.
func doctorOf(function string, options Options) cronJob {
	name := DoctorName(function)
	return cronJob{
		Name:     name,
		Schedule: fmt.Sprintf("%d-59/10 * * * *", crc32.ChecksumIEEE([]byte(name))%10),
		Image:    imageOf(CommandLine, options),
	}
}

// Each function has a CronJob of its own, so that an alert names it, and no account can read more than one needs.
func (f Folder) addDoctor(m member) error {
	folder := path.Join(doctorFolder, m.Name)
	return errors.Join(
		f.render(folder+"/kustomization.yaml", "doctor-kustomization.yaml", m),
		f.render(folder+"/cronjob.yaml", "doctor.yaml", m),
		f.marshal(folder+"/roles.yaml", Roles(Account{Namespace: m.Namespace, Name: m.Doctor.Name, Role: doctorRole(m.Function)})...))
}

// doctorRole can read what the function reads, but for Secrets, and how it is installed. It can change nothing.
func doctorRole(f *loaded.Function) (role []functions.Permission) {
	for _, permission := range slices.Concat(f.Role(), f.CheckPermissions) {
		permission.Verbs = slices.DeleteFunc(slices.Clone(permission.Verbs), func(verb string) bool { return verb != "get" && verb != "list" })
		if kind := permission.Kind.GroupKind(); len(permission.Verbs) > 0 && kind != functions.Secrets.GroupKind() && kind != functions.Events.GroupKind() {
			role = append(role, permission)
		}
	}
	installation := []functions.Permission{functions.ConfigMaps.Allow("get"), functions.ServiceAccounts.Allow("get")}
	for _, kind := range []functions.Kind{functions.Deployments, knative.Services, knative.APIServerSources, knative.PingSources, knative.Triggers, knative.Brokers} {
		installation = append(installation, kind.Allow("get", "list"))
	}
	if f.Runtime == loaded.Standalone {
		installation = append(installation, deployed.NetworkPolicies.Allow("get"))
	} else {
		installation = append(installation, functions.Pods.Allow("list"), functions.Pods.Allow("get").On("log"))
		role = append(role, functions.CustomResourceDefinitions.Allow("get"))
	}
	for _, permission := range installation {
		role = append(role, permission.In(f.Namespace))
	}
	for _, kind := range []functions.Kind{functions.Roles, functions.RoleBindings, functions.ClusterRoles, functions.ClusterRoleBindings} {
		role = append(role, kind.Allow("get").Named(RoleNames(f.Namespace, f.Name)...))
	}
	return append(role, accessReviews.Allow("create"))
}
