revision: 2
closed: v2-7ccfdaf61891d528def41815
