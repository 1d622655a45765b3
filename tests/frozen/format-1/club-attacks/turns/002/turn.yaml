closed: v2-2ab1c55337b887dffeac1ba2
