{apiVersion: v1, kind: Node, metadata: {name: one, labels: {topology.kubernetes.io/zone: a, topology.kubernetes.io/region: north, cost-centre: "42"}}}
