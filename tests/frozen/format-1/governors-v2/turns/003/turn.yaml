closed: v2-5bfa2763b02c96af0f0034ab
