// Command baseline is the least that Go needs for what the benchmarks measure. With a volume's
// name it makes one GET and one PATCH; with none it serves an empty CloudEvents handler.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	cloudevents "github.com/cloudevents/sdk-go/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"
)

func main() {
	ctx := context.Background()
	if len(os.Args) == 1 {
		listener := must(net.Listen("tcp", os.Getenv("LISTEN_ADDRESS")))
		handler := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { must(cloudevents.NewEventFromHTTPRequest(r)) })
		fmt.Fprintf(os.Stderr, "{\"msg\":\"listening\",\"address\":%q}\n", listener.Addr())
		log.Fatal(http.Serve(listener, handler))
	}
	client := must(dynamic.NewForConfig(must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG")))))
	volumes := client.Resource(schema.GroupVersionResource{Version: "v1", Resource: "persistentvolumes"})
	must(volumes.Get(ctx, os.Args[1], metav1.GetOptions{}))
	must(volumes.Patch(ctx, os.Args[1], types.MergePatchType, []byte(`{"metadata":{"labels":{"patched":"true"}}}`), metav1.PatchOptions{}))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
