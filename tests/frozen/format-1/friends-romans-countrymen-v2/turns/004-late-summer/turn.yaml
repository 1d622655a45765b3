closed: v2-1b7006c651fda1ef28d385e1
