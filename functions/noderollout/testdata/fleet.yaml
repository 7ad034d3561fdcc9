# By name n1 comes first, and by zone n2.
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {pool: gpu, topology.kubernetes.io/zone: b}}
status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: first}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {pool: gpu, topology.kubernetes.io/zone: a}}
status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: first}}
---
apiVersion: v1
kind: Node
metadata: {name: n3, labels: {pool: cpu}}
status: {conditions: [{type: Ready, status: "True"}], nodeInfo: {bootID: first}}
