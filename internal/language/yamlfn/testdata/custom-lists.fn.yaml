function: custom-lists
for: {apiVersion: example.com/v1, kind: Crate}
patch:
  spec: {parts: [{id: b, count: 2}], tags: [new], steps: [{run: only}]}
