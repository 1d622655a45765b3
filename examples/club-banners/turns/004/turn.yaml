closed: v2-45ceadb8ea5ba086fcc33aac
