revision: 2
closed: v2-10931ce56ebeb2f53026eb7f
