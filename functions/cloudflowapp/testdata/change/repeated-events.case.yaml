function: cloudflow-app
reason: Events that come late, twice, or for what is gone cause no write, and neither does a sweep.
include: [../objects/running.yaml]
brief: true
---
deliver: add CloudflowApplication/default/shop
---
deliver: delete CloudflowApplication/default/shop
---
deliver: update Secret/default/cart
---
deliver: add Pod/default/cart-gone
---
deliver: delete Deployment/default/shop-cart
---
deliver: ping
expect: |
  swept 1
