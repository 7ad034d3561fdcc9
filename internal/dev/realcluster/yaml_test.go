//go:build cluster

package realcluster

import (
	"os"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/clusterfn/clusterfn/functions"
)

// infra is where the Secret example finds its source.
const infra = "infra"

func (c cluster) inYAML() {
	c.newcomer()
	c.copyPullSecret()
}

// shell runs commands in the run's folder, with the clusterfn that was built, and a kubectl for the chosen context.
func (c cluster) shell(script string) {
	c.Helper()
	c.run("bash", "-euo", "pipefail", "-c", `cd "$1"; PATH=$1:$PATH context=$2 registry=$3 runtime=$4
kubectl() { command kubectl --context "$context" "$@"; }
`+script, "script", c.folder, *contextName, *registry, *runtime)
}

// removeAfterwards keeps a function out of the sight of later subjects.
func (c cluster) removeAfterwards(function string) {
	kinds := roleKinds + ",deployments,networkpolicies,serviceaccounts,configmaps"
	if !isStandalone() {
		kinds += ",services.serving.knative.dev,apiserversources,pingsources,triggers,brokers"
	}
	c.afterwards("delete", kinds, "-A", "-l", functionLabel+"="+function, "--cascade=foreground")
}

// newcomer runs the commands that clusterfn new prints.
func (c cluster) newcomer() {
	const deploy = `clusterfn manifests hello/hello.fn.yaml -o - --registry "$registry" --runtime "$runtime" | kubectl apply -f -
clusterfn doctor hello --wait --context "$context"`
	c.removeAfterwards("hello")
	start := time.Now()
	c.shell(`clusterfn new hello
clusterfn plan hello/hello.fn.yaml -f hello/objects.yaml || [ $? = 1 ]
clusterfn replay --faults hello/hello.case.yaml
clusterfn manifests hello/hello.fn.yaml -o - --shared | kubectl apply -f -
` + deploy)
	c.figure("From clusterfn new until the doctor passes", "%s", seconds(time.Since(start)))

	c.applyYAML(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: hello, labels: {example.com/hello: "true"}}, data: {b: "", a: ""}}`, work)
	keys := func() string {
		return get[corev1.ConfigMap](c, functions.ConfigMaps.Ref(work, "hello")).Annotations["example.com/keys"]
	}
	c.await("the annotation", func() bool { return keys() == "a,b" })

	text, err := os.ReadFile(c.path("hello", "hello.fn.yaml"))
	c.must(err)
	c.must(os.WriteFile(c.path("hello", "hello.fn.yaml"), []byte(strings.Replace(string(text), "join(',')", "join('+')", 1)), 0o600))
	c.shell(deploy)
	c.await("the edited file to be in use", func() bool { return keys() == "a+b" })
}

func (c cluster) copyPullSecret() {
	const function, label = "copy-pull-secret", "example.com/pull-secret"
	c.removeAfterwards(function)
	c.addNamespace(infra)
	c.run(c.path("clusterfn"), "manifests", "examples/yaml/"+function+"/"+function+".fn.yaml", "-o", c.path("deploy"), "--images", c.path("images.txt"), "--runtime", *runtime)
	c.kubectl("apply", "-k", c.path("deploy", function))
	c.awaitHealthy(function, "--probe")

	setToken := func(token string) {
		c.applyYAML(`{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: regcred}, stringData: {token: %s}}`, infra, token)
	}
	copied := func() string {
		if secret := get[corev1.Secret](c, functions.Secrets.Ref(work, "regcred")); secret != nil {
			return string(secret.Data["token"])
		}
		return ""
	}
	setToken("first-token")
	start := time.Now()
	c.kubectl("label", "namespace", work, label+"=true")
	c.await("the copy", func() bool { return copied() == "first-token" })
	c.figure("Labelled namespace to its copy of a Secret", "%s", seconds(time.Since(start)))

	c.kubectl("delete", "secret", "-n", infra, "regcred")
	if c.sleep(3 * time.Second); copied() != "first-token" {
		c.Error("the copy went with its source")
	}
	setToken("second-token")
	c.await("the rotation", func() bool { return copied() == "second-token" })
	c.kubectl("label", "namespace", work, label+"-")
	c.await("the copy to be pruned", func() bool { return copied() == "" })

	for _, request := range []string{"get secrets/other", "list secrets", "watch secrets", "delete secrets/other", "patch namespaces"} {
		if answer, _ := c.tryKubectl(append([]string{"auth", "can-i", "-n", infra, "--as=system:serviceaccount:" + home + ":" + function}, strings.Fields(request)...)...); answer != "no" {
			c.Errorf("may it %s? %s", request, answer)
		}
	}
	if isStandalone() {
		c.figure(function+", after that work", "%s", c.memory(c.podsOf(function)))
	}
}
