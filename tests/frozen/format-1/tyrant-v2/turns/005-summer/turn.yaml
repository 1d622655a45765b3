closed: v2-110b285decb80dcaac2eea49
