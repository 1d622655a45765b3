closed: v2-7a6ddc587ea9a6bdd1ebd153
