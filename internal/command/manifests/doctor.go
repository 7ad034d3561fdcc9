package manifests

import (
	"errors"
	"fmt"
	"hash/crc32"
	"path"
	"slices"

	"github.com/clusterfn/clusterfn/functions"
	"github.com/clusterfn/clusterfn/internal/command/deployed"
	"github.com/clusterfn/clusterfn/internal/control/loaded"
)

const doctorFolder = "doctor"

// CommandLine is the program that the doctor's CronJob runs. It has only a name and an image.
var CommandLine = functions.Function{Name: "clusterfn", Image: "ko://github.com/clusterfn/clusterfn/cmd/clusterfn"}

var accessReviews = functions.Kind{APIVersion: "authorization.k8s.io/v1", Name: "SubjectAccessReview", Resource: "subjectaccessreviews"}

// DoctorName names a function's CronJob and its account. A CronJob's name may have 52 characters.
func DoctorName(function string) string { return fmt.Sprintf("%.45s-doctor", function) }

// DoctorName is for templates.
func (d deployment) DoctorName() string { return DoctorName(d.Name) }

// DoctorSchedule is every ten minutes, at a minute that the name sets.
func (d deployment) DoctorSchedule() string {
	return fmt.Sprintf("%d-59/10 * * * *", crc32.ChecksumIEEE([]byte(d.DoctorName()))%10)
}

// DoctorImage is the image of the command line.
func (d deployment) DoctorImage() string { return imageOf(CommandLine, d.Options) }

// Each function has a CronJob of its own, so that an alert names it, and no account can read more than one needs.
func (f Folder) addDoctor(d deployment) error {
	folder := path.Join(doctorFolder, d.Name)
	return errors.Join(
		f.render(folder+"/kustomization.yaml", "doctor-kustomization.yaml", d),
		f.render(folder+"/cronjob.yaml", "doctor.yaml", d),
		f.marshal(folder+"/roles.yaml", account(d.Namespace, d.DoctorName(), doctorRole(d.Function))...))
}

// doctorRole can read what the function reads, but for Secrets, and how it is installed. It can change nothing.
func doctorRole(f *loaded.Function) (role []functions.Permission) {
	for _, permission := range slices.Concat(f.Role(), f.CheckPermissions) {
		permission.Verbs = slices.DeleteFunc(slices.Clone(permission.Verbs), func(verb string) bool { return verb != "get" && verb != "list" })
		if kind := permission.Kind.GroupKind(); len(permission.Verbs) > 0 && kind != functions.Secrets.GroupKind() && kind != functions.Events.GroupKind() {
			role = append(role, permission)
		}
	}
	installation := []functions.Permission{functions.ConfigMaps.Allow("get"), functions.Deployments.Allow("get").Named(f.Name)}
	for _, kind := range []functions.Kind{deployed.Services, deployed.APIServerSources, deployed.PingSources, deployed.Triggers, deployed.Brokers} {
		installation = append(installation, kind.Allow("get", "list"))
	}
	if f.Runtime == loaded.Standalone {
		installation = append(installation, deployed.NetworkPolicies.Allow("get").Named(f.Name), functions.ServiceAccounts.Allow("get").Named(f.SourceAccount()))
	} else {
		installation = append(installation, functions.Pods.Allow("list"), functions.Pods.Allow("get").On("log"))
	}
	for _, permission := range installation {
		role = append(role, permission.In(f.Namespace))
	}
	return append(role, accessReviews.Allow("create"))
}
