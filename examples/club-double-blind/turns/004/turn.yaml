revision: 2
closed: v2-ffc87b98632298913d16de1f
