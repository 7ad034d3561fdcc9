function: custom-kind
for: {apiVersion: example.com/v1, kind: Gadget, namespaces: [a]}
patch:
  spec: {size: "${object.?spec.size.orValue(1)}", scratch: {}}
  status: {doubled: "${object.?spec.size.orValue(1) * 2}"}
